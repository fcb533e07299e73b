// Package files reads text as people really save it, and writes files whole or not at all.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/playfield/playfield/internal/base/terminal"
)

// Read returns the bytes of a file of at most limit bytes. The path "-" is stdin, if one is given.
func Read(path string, stdin io.Reader, limit int64) ([]byte, error) {
	source := stdin
	if path != "-" || stdin == nil {
		if err := Check(path, limit); err != nil {
			return nil, err
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, withPath(path, err)
		}
		defer file.Close()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, limit+1))
	if err != nil {
		return nil, withPath(path, err)
	}
	if int64(len(data)) > limit {
		return nil, tooLarge(path, limit)
	}
	return data, nil
}

// ReadPlain is [Read] for a folder that may be a stranger's, where a pipe or a device could hold the reader up.
func ReadPlain(path string, limit int64) ([]byte, error) {
	if err := checkPlain(path, limit); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	return data, withPathOrNil(path, err)
}

func checkPlain(path string, limit int64) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return withPath(path, err)
	case !info.Mode().IsRegular():
		return withPath(path, errors.New("not a plain file"))
	case info.Size() > limit:
		return tooLarge(path, limit)
	}
	return nil
}

// Check says, without reading it, if a file is missing or is known to hold more than limit bytes.
func Check(path string, limit int64) error {
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() && info.Size() > limit {
		return tooLarge(path, limit)
	}
	return withPathOrNil(path, err)
}

func tooLarge(path string, limit int64) error {
	return withPath(path, fmt.Errorf("larger than the limit of %s", size(limit)))
}

// ReadText is [Read] followed by [DecodeText].
func ReadText(path string, stdin io.Reader, limit int64) ([]byte, error) {
	data, err := Read(path, stdin, limit)
	if err != nil {
		return nil, err
	}
	data, err = DecodeText(data)
	if err != nil {
		return nil, withPath(path, err)
	}
	return data, nil
}

// withPath words an error as "PATH: reason". It drops the name of the system call and that call's own path,
// which may be a temporary file's.
func withPath(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("%s: %w", terminal.Line(path), err)
}

func size(n int64) string {
	switch {
	case n%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", n>>20)
	case n%(1<<10) == 0:
		return fmt.Sprintf("%d KiB", n>>10)
	}
	return fmt.Sprintf("%d bytes", n)
}
