package bundle

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Limits for a zip, with any zips inside it.
const (
	maxUnpacked = 128 << 20 // bytes
	maxZipped   = 20000     // files
)

// readZip unpacks into memory, so nothing is written under a name that the zip chose. It adds to a
// count of bytes unpacked, and lists the names that it met more than once.
func readZip(data *bytes.Reader, unpacked *int64) (inside fs.FS, twice []string, err error) {
	archive, err := zip.NewReader(data, data.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, nil, err
	}
	contents := fstest.MapFS{}
	for _, file := range archive.File {
		name, err := nameOf(file)
		if err != nil {
			return nil, nil, err
		}
		if !file.Mode().IsRegular() || name == "" || slices.ContainsFunc(strings.Split(name, "/"), clutter) {
			continue
		}
		// The reader fails on a file that is longer than it claims.
		if *unpacked += int64(min(file.UncompressedSize64, maxUnpacked+1)); *unpacked > maxUnpacked || len(contents) == maxZipped {
			return nil, nil, fmt.Errorf("it unpacks past the limit of %d MiB in %d files", maxUnpacked>>20, maxZipped)
		}
		if contents[name] != nil {
			twice = append(twice, name)
		}
		contents[name] = &fstest.MapFile{Data: make([]byte, file.UncompressedSize64), Mode: file.Mode().Perm()}
		if err := unzip(file, contents[name].Data); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return contents, twice, nil
}

// nameOf is empty for a folder. Windows may write backslashes, and names in its old code page.
func nameOf(file *zip.File) (string, error) {
	name := file.Name
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a meaning in it
	}
	if name = strings.ReplaceAll(name, `\`, "/"); strings.HasSuffix(name, "/") {
		return "", nil
	}
	tooLong := func(part string) bool { return len(part) > 255 }
	if name = path.Clean(name); !fs.ValidPath(name) || strings.ContainsRune(name, 0) || slices.ContainsFunc(strings.Split(name, "/"), tooLong) {
		return "", fmt.Errorf("%.200q is no path inside the zip's own folder", file.Name)
	}
	return name, nil
}

func unzip(file *zip.File, data []byte) error {
	if file.Flags&1 != 0 {
		return errors.New("it needs a password")
	}
	source, err := file.Open()
	if err != nil {
		return err
	}
	defer source.Close()
	if _, err = io.ReadFull(source, data); err == nil {
		_, err = io.Copy(io.Discard, source) // the checksum is tested at the end
	}
	return err
}
