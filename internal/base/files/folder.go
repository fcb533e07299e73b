package files

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

// LockName is the file that [Lock] leaves in a folder.
const LockName = ".lock"

// Lock makes a folder and keeps it for this process until unlock is called or the process dies.
func Lock(dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, LockName))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, withPath(dir, err)
	}
	if !locked {
		return nil, fmt.Errorf("%s: another run is using this folder; wait for it, or choose another", dir)
	}
	return func() { _ = lock.Close() }, nil
}

// Sweep removes what a killed run leaves below a folder: files that were being written, and the drafts of copies in
// its subfolder of those. The caller must hold the folder's lock.
func Sweep(dir, copies string) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil // a folder that cannot be read was not written by us
		}
		isCopy := path.Dir(name) == copies
		isTemp := strings.HasPrefix(entry.Name(), tempPrefix) && strings.HasSuffix(name, tempSuffix)
		if isTemp && !entry.IsDir() || isCopy && strings.HasPrefix(entry.Name(), ".draft-") {
			err = os.RemoveAll(filepath.Join(dir, name))
		}
		if err == nil && entry.IsDir() && name != "." && (isCopy || exists(filepath.Join(dir, name, LockName))) {
			return fs.SkipDir // what is inside is a bot's own, or another run's
		}
		return err
	})
}

// WriteIn is [Write] for a path, with forward slashes, inside a folder. It makes the folders between.
func WriteIn(dir, name string, data []byte) error {
	path := filepath.Join(dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return Write(path, data)
}

// WriteAll is [WriteIn] for several files. It passes over any that would be empty.
func WriteAll(dir string, contents map[string][]byte) error {
	for name, data := range contents {
		if len(data) == 0 {
			continue
		}
		if err := WriteIn(dir, name, data); err != nil {
			return err
		}
	}
	return nil
}

// Name makes a file's name from a user's text, safe on any system and in a URL. Different texts
// get different names, even where case is ignored.
func Name(text string) string {
	unsafe := func(r rune) bool { return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789_-", r) }
	name := strings.Trim(strings.Join(strings.FieldsFunc(strings.ToLower(text), unsafe), "-"), "-")
	name = name[:min(len(name), 40)]
	if name == text && !isReserved(name) {
		return name
	}
	return strings.TrimPrefix(fmt.Sprintf("%s~%.4x", name, sha256.Sum256([]byte(text))), "~")
}

// isReserved reports a name that no file may have on Windows.
func isReserved(name string) bool {
	isPort, _ := filepath.Match("com[0-9]", name)
	isPrinter, _ := filepath.Match("lpt[0-9]", name)
	return isPort || isPrinter || slices.Contains([]string{"", "con", "prn", "aux", "nul"}, name)
}
