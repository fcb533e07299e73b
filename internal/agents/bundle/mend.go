package bundle

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
)

// Mend makes a bundle's unpacked copy what its hash says, from the packed one. It reads the files only if their names,
// sizes or times have changed since it last did. The stamp is another one each time that they have.
func (f Folder) Mend(hash string) (stamp string, err error) {
	f.memory.mending.Lock()
	defer f.memory.mending.Unlock()
	stamp = stampOf(f.Dir(hash))
	if known, ok := f.memory.stamps[hash]; ok && known == stamp {
		return stamp, nil
	}
	packed, err := f.Packed(hash)
	var b Bundle
	if err == nil {
		err = json.Unmarshal(packed, &b)
	}
	if err != nil {
		_ = os.RemoveAll(f.Dir(hash)) // so that Has is false, and a worker fetches it again
		return "", err
	}
	err = f.ensureUnpacked(hash, b)
	return f.memory.stamps[hash], err
}

// Checked reports that a copy has been found whole, or made so, since the folder was opened.
func (f Folder) Checked(hash string) bool {
	f.memory.mending.Lock()
	defer f.memory.mending.Unlock()
	return f.memory.stamps[hash] != ""
}

// stampOf sums up a folder without reading its files.
func stampOf(dir string) string {
	var listing []byte
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			listing = fmt.Appendln(listing, path, info.Mode(), info.Size(), info.ModTime().UnixNano())
		}
		return err
	})
	return hashOf(fmt.Append(listing, err))
}

// ensureUnpacked unpacks a bundle, whole or not at all, unless its folder holds just that. The caller holds mending.
func (f Folder) ensureUnpacked(hash string, b Bundle) error {
	dir := f.Dir(hash)
	if !b.isAt(dir) {
		temp, err := os.MkdirTemp(f.dir, ".draft-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(temp)
		if err := b.unpack(temp); err != nil {
			return err
		}
		if !b.isAt(dir) { // another process may have stored the same bundle meanwhile
			err = errors.Join(os.RemoveAll(dir), os.Rename(temp, dir))
		}
		if err != nil && !b.isAt(dir) {
			return err
		}
	}
	f.memory.stamps[hash] = stampOf(dir)
	return nil
}

// isAt reports that a folder holds the bundle's files with their rights, and nothing else.
func (b Bundle) isAt(dir string) bool {
	folders := map[string]bool{".": true}
	for name := range b {
		for i := strings.LastIndex(name, "/"); i >= 0; i = strings.LastIndex(name[:i], "/") {
			folders[name[:i]] = true
		}
	}
	found := 0
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil || info.Mode().Perm() != b.rights(name, entry) && runtime.GOOS != "windows" {
			return fs.ErrInvalid
		}
		if entry.IsDir() && folders[name] {
			return nil
		}
		file, ours := b[name]
		if !ours || !info.Mode().IsRegular() {
			return fs.ErrInvalid
		}
		data, err := files.Read(filepath.Join(dir, name), nil, agent.MaxBytes)
		if err != nil || !bytes.Equal(data, file.Data) {
			return fs.ErrInvalid
		}
		found++
		return nil
	})
	return err == nil && found == len(b)
}
