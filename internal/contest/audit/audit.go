// Package audit holds a folder of results to its replays. An evaluation or a tournament says which games its plan
// calls for and what its files should hold, and this package names each difference. It writes nothing.
package audit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/play/replay"
)

// Audit is what has been found in one folder.
type Audit struct {
	Dir string
	// Held, if set, is told of each replay that holds, by its path within the folder.
	Held func(name string, r *replay.Replay) error

	Differences []Difference
	Notes       []string // what was seen and is no difference, such as what could not be checked
	Games       int      // those that count and hold
	Unfinished  bool     // the run was broken off before it stated any result
}

// Difference is a claim that does not hold.
type Difference struct {
	File string // within the folder, with forward slashes
	What string
}

// Differf adds a difference.
func (a *Audit) Differf(file, format string, args ...any) {
	a.Differences = append(a.Differences, Difference{file, fmt.Sprintf(format, args...)})
}

// Notef adds a note.
func (a *Audit) Notef(format string, args ...any) {
	a.Notes = append(a.Notes, fmt.Sprintf(format, args...))
}

// Unreadable adds the difference that a file could not be read.
func (a *Audit) Unreadable(file string, err error) {
	a.Differf(file, "%s", a.reason(file, err))
}

func (a *Audit) reason(file string, err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "it is missing"
	}
	return strings.TrimPrefix(err.Error(), a.path(file)+": ")
}

func (a *Audit) path(name string) string { return filepath.Join(a.Dir, filepath.FromSlash(name)) }

// Has reports that the folder has any of some files.
func (a *Audit) Has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Lstat(a.path(name))
		return err == nil
	})
}

// Below lists the files below some of the folder's subfolders, but for those that a run has yet to finish writing.
func (a *Audit) Below(subfolders ...string) (names []string) {
	for _, subfolder := range subfolders {
		_ = fs.WalkDir(os.DirFS(a.Dir), subfolder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				a.Unreadable(name, err)
			}
			if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				names = append(names, name)
			}
			return nil
		})
	}
	return names
}

// Plain reports that none of some files is a pipe or a device, which would hold a reader up.
func (a *Audit) Plain(names ...string) bool {
	before := len(a.Differences)
	for _, name := range names {
		if info, err := os.Stat(a.path(name)); err == nil && !info.Mode().IsRegular() {
			a.Differf(name, "not a plain file")
		}
	}
	return len(a.Differences) == before
}
