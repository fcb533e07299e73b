package files

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// SizeWithin gives the size of a plain file in a folder that may be a stranger's. The name has forward slashes. It
// refuses a link, a pipe, and any path that leads out of the folder.
func SizeWithin(root *os.Root, name string) (int64, error) {
	info, err := root.Lstat(name)
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("not a plain file")
	}
	if err != nil {
		return 0, withPath(filepath.Join(root.Name(), name), err)
	}
	return info.Size(), nil
}

// ReadWithin returns the bytes of such a file, of at most limit bytes.
func ReadWithin(root *os.Root, name string, limit int64) ([]byte, error) {
	whole := filepath.Join(root.Name(), name)
	size, err := SizeWithin(root, name)
	if err != nil {
		return nil, err
	} else if size > limit {
		return nil, tooLarge(whole, limit)
	}
	data, err := root.ReadFile(name)
	return data, withPathOrNil(whole, err)
}

// WriteWithin writes a file inside such a folder, and makes the folders between. It does not wait for the disk, so it
// is for files that can be made again.
func WriteWithin(root *os.Root, name string, data []byte) error {
	err := root.MkdirAll(path.Dir(name), 0o777)
	if err == nil {
		err = root.Remove(name) // it may be a link or a pipe
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = root.WriteFile(name, data, 0o666)
	}
	return withPathOrNil(filepath.Join(root.Name(), name), err)
}

// Within reports that a path, which need not exist, is a folder or lies below it, whatever links lead there.
func Within(path, dir string) bool {
	outer, err := os.Stat(dir)
	if err != nil {
		return false
	}
	for !exists(path) && path != filepath.Dir(path) {
		path = filepath.Dir(path)
	}
	// The system resolves "..", so that it leads up from a link's target and not from the link.
	var last fs.FileInfo
	for ; ; path += string(filepath.Separator) + ".." {
		info, err := os.Stat(path)
		if err != nil || last != nil && os.SameFile(info, last) {
			return false
		} else if os.SameFile(info, outer) {
			return true
		}
		last = info
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
