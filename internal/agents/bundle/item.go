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

// item is a file or a folder: on disk, in a zip or in memory. Nothing of it is read until it is asked for.
type item struct {
	name   string // in composed UTF-8, as a program's text would spell it
	parent *item
	mode   fs.FileMode
	size   int64 // bytes, unpacked
	budget *budget

	disk   string    // its path, if it is on disk
	zipped *zip.File // if it is a file in a zip
	data   []byte    // if it is a file in memory

	children map[string]*item // nil until a folder is listed
	code     *code            // nil until a Python file is scanned
}

// onDisk makes an item of a path. It follows a symbolic link, since the user named it.
func onDisk(place string) (*item, error) {
	info, err := os.Stat(place)
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(place)
	return &item{
		name:   normalizeName(filepath.Base(absolute)),
		mode:   info.Mode(),
		size:   info.Size(),
		budget: &budget{limit: math.MaxInt64},
		disk:   place,
	}, err
}

// normalizeName gives a file's name in composed UTF-8 (NFC). macOS stores accents apart from their letters.
func normalizeName(name string) string { return norm.NFC.String(CodePage{}.decode(name)) }

// path names an item in messages: its path on disk, followed by its path within any zips.
func (it *item) path() string {
	switch {
	case it.disk != "":
		return strings.ToValidUTF8(filepath.ToSlash(it.disk), "?")
	case it.data != nil:
		return it.name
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

// clutterNames are files and folders that archivers, file managers and package managers leave behind.
var clutterNames = []string{
	"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv", "site-packages", "node_modules",
}

// isClutter reports that a name is hidden or one of clutterNames. Such files are never read.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains(clutterNames, name)
}

// isGenerated reports that a folder is a virtual environment or holds Playfield's results. It goes by the
// files inside, since the folder may have any name.
func (it *item) isGenerated() bool {
	marks := []string{"pyvenv.cfg", "conda-meta", "tournament.db", "episodes.jsonl"}
	return it.mode.IsDir() && slices.ContainsFunc(marks, func(mark string) bool {
		if it.disk == "" {
			return it.children[mark] != nil
		}
		_, err := os.Lstat(filepath.Join(it.disk, mark))
		return err == nil
	})
}

// list gives a folder's children, sorted by name, without clutter and generated folders. It follows no
// symbolic link, which could lead to a file that is not the author's.
func (it *item) list() ([]*item, error) {
	if it.children == nil {
		if err := it.readDir(); err != nil {
			return nil, err
		}
	}
	var own []*item
	for _, child := range it.children {
		if !child.isGenerated() {
			own = append(own, child)
		}
	}
	slices.SortFunc(own, func(a, b *item) int { return strings.Compare(a.name, b.name) })
	return own, nil
}

func (it *item) readDir() error {
	entries, err := os.ReadDir(it.disk)
	if err == nil {
		err = it.budget.charge(len(entries), 0)
	}
	if err != nil {
		return err
	}
	it.children = map[string]*item{}
	for _, entry := range entries {
		info, err := entry.Info() // fails if the file was deleted after the listing
		if err != nil || isClutter(entry.Name()) {
			continue
		}
		child := &item{
			name:   normalizeName(entry.Name()),
			parent: it,
			mode:   info.Mode(),
			size:   info.Size(),
			budget: it.budget,
			disk:   filepath.Join(it.disk, entry.Name()),
		}
		it.children[child.name] = child
	}
	return nil
}

func (it *item) read(limit int64) ([]byte, error) {
	if it.disk != "" {
		return files.Read(it.disk, nil, limit)
	}
	if it.data != nil {
		return it.data, nil
	}
	if it.size > limit {
		return nil, fmt.Errorf("%s unpacks past the limit of %d MiB", it.name, limit>>20)
	}
	if err := it.budget.charge(0, max(it.size, sizeOf(it.zipped.CompressedSize64))); err != nil {
		return nil, err
	}
	data, err := unzip(it.zipped)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", it.name, err)
	}
	return data, nil
}

// budget bounds the work on one folder or zip. Work on a zip within a zip counts against both budgets.
type budget struct {
	listed          int   // files and folders
	unpacked, limit int64 // bytes
	outer           *budget
}

// charge counts files listed and bytes unpacked. Once a limit is passed every call fails, so charge(0, 0)
// tells whether an earlier one did.
func (b *budget) charge(listed int, unpacked int64) error {
	b.listed, b.unpacked = b.listed+listed, b.unpacked+unpacked
	switch {
	case b.listed > maxListed:
		return fmt.Errorf("it is past the limit of %d files and folders", maxListed)
	case b.unpacked > b.limit:
		return fmt.Errorf("it unpacks past the limit of %d MiB", b.limit>>20)
	case b.outer != nil:
		return b.outer.charge(listed, unpacked)
	}
	return nil
}
