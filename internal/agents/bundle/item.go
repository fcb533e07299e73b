package bundle

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/playfield/playfield/internal/base/files"
)

// maxListed is how many files and folders are looked through, in a folder or in a zip with all its zips.
const maxListed = 200_000

// item is a file or a folder, on disk or in a zip. Nothing of it is read until it is asked for.
type item struct {
	name   string // in composed UTF-8, as a program's text would spell it
	parent *item
	mode   fs.FileMode
	size   int64
	meter  *meter

	disk   string    // its path, if it is on disk
	zipped *zip.File // if it is a file in a zip

	children map[string]*item // nil until a folder is listed
	code     *code            // nil until a Python file is scanned
}

// onDisk follows a link, since the user named it.
func onDisk(place string) (*item, error) {
	info, err := os.Stat(place)
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(place)
	return &item{name: tidy(filepath.Base(absolute)), mode: info.Mode(), size: info.Size(), meter: &meter{limit: math.MaxInt64}, disk: place}, err
}

// tidy composes accents, which macOS keeps apart from their letters.
func tidy(name string) string { return norm.NFC.String(fromCodePage(name)) }

// path is where the host would find it.
func (it *item) path() string {
	switch {
	case it.disk != "":
		return strings.ToValidUTF8(filepath.ToSlash(it.disk), "?")
	case it.name == "": // the top of a zip
		return it.parent.path()
	}
	return it.parent.path() + "/" + it.name
}

// is reports that it is a file with one of some extensions, in any case.
func (it *item) is(extensions ...string) bool {
	return it.mode.IsRegular() && slices.Contains(extensions, strings.ToLower(path.Ext(it.name)))
}

// stem is a file's name without its extension, or a folder's name.
func (it *item) stem() string {
	if it.mode.IsDir() {
		return it.name
	}
	return strings.TrimSuffix(it.name, path.Ext(it.name))
}

// clutter is what editors, archivers and Python leave about.
func clutter(name string) bool {
	return strings.HasPrefix(name, ".") ||
		slices.Contains([]string{"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv", "site-packages", "node_modules"}, name)
}

// isForeign knows a virtual environment by any name, and a folder of our own results.
func (it *item) isForeign() bool {
	return it.mode.IsDir() && slices.ContainsFunc([]string{"pyvenv.cfg", "conda-meta", "tournament.db", "episodes.jsonl"}, func(mark string) bool {
		if it.disk == "" {
			return it.children[mark] != nil
		}
		_, err := os.Lstat(filepath.Join(it.disk, mark))
		return err == nil
	})
}

// list gives what a folder holds of an author's own, by name. It follows no link, which could lead
// to a file that is not theirs.
func (it *item) list() ([]*item, error) {
	if it.children == nil {
		if err := it.readDir(); err != nil {
			return nil, err
		}
	}
	var own []*item
	for _, child := range it.children {
		if !child.isForeign() {
			own = append(own, child)
		}
	}
	slices.SortFunc(own, func(a, b *item) int { return strings.Compare(a.name, b.name) })
	return own, nil
}

func (it *item) readDir() error {
	entries, err := os.ReadDir(it.disk)
	if err == nil {
		err = it.meter.charge(len(entries), 0)
	}
	if err != nil {
		return err
	}
	it.children = map[string]*item{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !clutter(entry.Name()) { // it may have just gone
			child := &item{name: tidy(entry.Name()), parent: it, mode: info.Mode(), size: info.Size(), meter: it.meter, disk: filepath.Join(it.disk, entry.Name())}
			it.children[child.name] = child
		}
	}
	return nil
}

func (it *item) read(limit int64) ([]byte, error) {
	if it.disk != "" {
		return files.Read(it.disk, nil, limit)
	}
	if it.size > limit {
		return nil, fmt.Errorf("%s unpacks past the limit of %d MiB", it.name, limit>>20)
	}
	if err := it.meter.charge(0, max(it.size, sizeOf(it.zipped.CompressedSize64))); err != nil {
		return nil, err
	}
	data, err := unzip(it.zipped)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", it.name, err)
	}
	return data, nil
}

// meter bounds the work on one folder or zip. That on a zip within it counts against both.
type meter struct {
	listed          int
	unpacked, limit int64 // bytes
	outer           *meter
}

// charge fails for good once a limit is passed.
func (m *meter) charge(listed int, unpacked int64) error {
	m.listed, m.unpacked = m.listed+listed, m.unpacked+unpacked
	switch {
	case m.listed > maxListed:
		return fmt.Errorf("it is past the limit of %d files and folders", maxListed)
	case m.unpacked > m.limit:
		return fmt.Errorf("it unpacks past the limit of %d MiB", m.limit>>20)
	case m.outer != nil:
		return m.outer.charge(listed, unpacked)
	}
	return nil
}
