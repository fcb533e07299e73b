package pack

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/studio/pixelart"
)

type picture struct {
	hash string                          // of its file; empty if that cannot be read
	read func() (pixelart.Import, error) // decodes only once, however many levels use the picture
}

func hashFile(path string) string {
	data, err := files.Read(path, nil, pixelart.MaxFile)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// relativeTo rewrites a path from the working directory as one from a folder. An absolute or empty one stays.
func relativeTo(folder, path string) (string, error) {
	if path == "" || filepath.IsAbs(path) {
		return path, nil
	}
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here) // the system resolves ".." from the real folder, not from a link to it
	}
	if err != nil {
		return "", err
	}
	path = filepath.Join(here, path)
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(here, folder)
	}
	if relative, err := filepath.Rel(folder, path); err == nil { // it fails across Windows drives
		return filepath.ToSlash(relative), nil
	}
	return path, nil
}

func (p *Pack) findPictures() error {
	s := p.Settings
	if s.Pictures == "" {
		return nil
	}
	folder := filepath.FromSlash(s.Pictures)
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(p.folder, folder)
	}
	names, others, err := listPictures(folder)
	if err != nil {
		return err
	}
	p.PassedOver, p.pictures, p.pictureFolder = others, map[string]picture{}, folder
	options := pixelart.Options{
		Width:  s.Generate.Width,
		Height: s.Generate.Height,
		Colors: s.Generate.Colors,
		Pixel:  s.Pixel,
	}
	decoders := make(chan struct{}, 2) // two at once, however many cores: a large image takes 200 MB to decode
	hashes := map[string]string{}
	for _, name := range names {
		path := filepath.Join(folder, name)
		hashes[name] = hashFile(path)
		p.pictures[name] = picture{hashes[name], sync.OnceValues(func() (pixelart.Import, error) {
			decoders <- struct{}{}
			defer func() { <-decoders }()
			return pixelart.ReadFile(path, nil, options)
		})}
	}
	p.Unused = p.plan.assign(names, hashes, s.Count)
	return nil
}

// listPictures names a folder's images and JSON files, with 2 before 10, and its other files.
func listPictures(folder string) (names, others []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, nil, fmt.Errorf("pictures: %w", err)
	}
	extensions := []string{".png", ".gif", ".jpg", ".jpeg", ".json"}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir() || strings.HasPrefix(name, "."):
		case slices.Contains(extensions, strings.ToLower(filepath.Ext(name))):
			names = append(names, name)
		default:
			others = append(others, name)
		}
	}
	if len(names) == 0 || len(names) > MaxLevels {
		return nil, nil, fmt.Errorf("%s: found %d files named .png, .gif, .jpg, .jpeg or .json, want 1 to %d",
			folder, len(names), MaxLevels)
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(sortKey(a), sortKey(b)) })
	return names, others, nil
}

// sortKey prefixes each run of digits with its length, so that numbers in names sort by value.
func sortKey(name string) string {
	var key strings.Builder
	for rest := strings.ToLower(name); rest != ""; {
		tail := strings.TrimLeftFunc(rest, unicode.IsDigit)
		if tail == rest {
			key.WriteByte(rest[0])
			rest = rest[1:]
			continue
		}
		digits := strings.TrimLeft(rest[:len(rest)-len(tail)], "0")
		fmt.Fprintf(&key, "%03d%s", len(digits), digits)
		rest = tail
	}
	return key.String()
}
