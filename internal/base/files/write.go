package files

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
)

// The ends of the name of a file that is being written.
const tempPrefix, tempSuffix = ".playfield-", ".tmp"

// Write replaces a file in one step, so that neither a reader nor a crash sees part of it.
// A device or a pipe, such as /dev/stdout, is written to in place.
func Write(path string, data []byte) error { return replace(path, data, true) }

// WriteQuickly is [Write] that does not wait for the disk, so a loss of power may leave the file short.
func WriteQuickly(path string, data []byte) error { return replace(path, data, false) }

func replace(path string, data []byte, durable bool) error {
	target, mode := path, fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return withPathOrNil(path, os.WriteFile(path, data, mode))
		}
		target, err = filepath.EvalSymlinks(path)
		if err != nil {
			return withPath(path, err)
		}
		mode = info.Mode().Perm()
	}
	return withPathOrNil(path, writeAtomically(target, data, mode, durable, os.Rename))
}

// Copy copies a plain file to a new one that only its owner may read. It does not wait for the disk.
func Copy(from, to string) error {
	if err := checkPlain(from, math.MaxInt64); err != nil {
		return err
	}
	source, err := os.Open(from)
	if err != nil {
		return withPath(from, err)
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return withPath(to, err)
	}
	_, err = io.Copy(target, source)
	return withPathOrNil(to, errors.Join(err, target.Close()))
}

// CreateSecret writes a new file, in one step, that only its owner may read. If the file exists,
// the error is [fs.ErrExist] and the file is untouched, however many processes try at once.
func CreateSecret(path string, data []byte) error {
	return withPathOrNil(path, writeAtomically(path, data, 0o600, true, os.Link))
}

// writeAtomically writes a temporary file beside the path. Once that is whole, commit renames or links it
// to the path.
func writeAtomically(
	path string, data []byte, mode fs.FileMode, durable bool, commit func(temp, path string) error,
) error {
	temp := filepath.Join(filepath.Dir(path), tempPrefix+rand.Text()+tempSuffix)
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(temp)
	_, err = file.Write(data)
	if err == nil && durable {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return commit(temp, path)
}

func withPathOrNil(path string, err error) error {
	if err == nil {
		return nil
	}
	return withPath(path, err)
}
