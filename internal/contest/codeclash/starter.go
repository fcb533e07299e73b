package codeclash

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/playfield/playfield/internal/base/files"
)

//go:embed starter/main.py
var starter []byte

// WriteStarter puts a commented bot in a folder, and gives its path. It replaces nothing: if there
// is a main.py, the error is [fs.ErrExist].
func WriteStarter(dir string) (string, error) {
	path := filepath.Join(dir, "main.py")
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		if err == nil {
			err = fmt.Errorf("%s: %w; choose another folder", path, fs.ErrExist)
		}
		return "", err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	return path, files.Write(path, starter)
}
