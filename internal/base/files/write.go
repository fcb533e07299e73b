package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces a file in one step, so that neither a reader nor a crash sees part of it.
// A device or a pipe, such as /dev/stdout, is written to in place.
func Write(path string, data []byte) error {
	target, mode := path, fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return namedOrNil(path, os.WriteFile(path, data, mode))
		}
		target, err = filepath.EvalSymlinks(path)
		if err != nil {
			return named(path, err)
		}
		mode = info.Mode().Perm()
	}
	return namedOrNil(path, publish(target, data, mode, os.Rename))
}

// CreateSecret writes a new file, in one step, that only its owner may read. If the file exists,
// the error is [fs.ErrExist] and the file is untouched, however many processes try at once.
func CreateSecret(path string, data []byte) error {
	return namedOrNil(path, publish(path, data, 0o600, os.Link))
}

// publish writes a draft beside the path, and gives it the path's name once it is on disk.
func publish(path string, data []byte, mode fs.FileMode, name func(draft, path string) error) error {
	draft := filepath.Join(filepath.Dir(path), ".playfield-"+rand.Text()+".tmp")
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	_, err = file.Write(data)
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err != nil || closeErr != nil {
		return errors.Join(err, closeErr)
	}
	return name(draft, path)
}

func namedOrNil(path string, err error) error {
	if err == nil {
		return nil
	}
	return named(path, err)
}
