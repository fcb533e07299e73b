// Package pack makes a folder of graded Conveyor levels along a difficulty curve.
//
// The folder holds pack.json (the settings), levels/0001.json…, records/0001.json… (what each level
// was made from, and its grade), grades.csv and index.html. Every file is written whole, and a level
// before its record, so a run that is stopped at any point can be resumed.
package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	gradesFile   = "grades.csv"
	sheetFile    = "index.html"
	defaultCount = 100
)

// LevelsFolder is where a pack keeps its levels.
const LevelsFolder = "levels"

// ErrOtherSettings says that the folder holds a pack that was made with other settings.
var ErrOtherSettings = errors.New("it holds a pack with other settings")

// Request says what to make of a folder.
type Request struct {
	Folder   string
	Settings *Settings // nil for those that the folder has, or else the defaults
	Replace  bool      // change the folder's settings, and with them its levels
	Reroll   []int     // level numbers, from 1, to give a new seed
}

// Pack is a request that has been checked.
type Pack struct {
	manifest
	Count      int      // of levels
	PassedOver []string // the files among the pictures whose names are of no format that is read
	folder     string
	pictures   []picture
}

// Open checks a request against the folder, and writes nothing.
func Open(request Request) (*Pack, error) {
	stored, found, err := readManifest(request.Folder)
	if err != nil {
		return nil, err
	}
	p := &Pack{manifest: stored, folder: request.Folder}
	if request.Settings != nil {
		p.Settings = *request.Settings
		p.Settings.Pictures, err = relativeTo(p.folder, p.Settings.Pictures)
		if err != nil {
			return nil, err
		}
	}
	if err := p.Settings.check(); err != nil {
		return nil, err
	}
	if changes := stored.Settings.changes(p.Settings); found && !request.Replace && changes != nil {
		return nil, fmt.Errorf("%s: %w (%s)", request.Folder, ErrOtherSettings, strings.Join(changes, ", "))
	}
	for _, name := range []string{gradesFile, sheetFile} {
		if path := filepath.Join(p.folder, name); !found && exists(path) {
			return nil, fmt.Errorf("%s: found it in a folder that is not a pack, and would overwrite it; "+
				"want another folder", path)
		}
	}
	if err := p.findPictures(); err != nil {
		return nil, err
	}
	p.Count = cmp.Or(p.Settings.Count, len(p.pictures), defaultCount)
	for _, n := range slices.Compact(slices.Sorted(slices.Values(request.Reroll))) {
		if n < 1 || n > p.Count {
			return nil, fmt.Errorf("reroll: found %d, want a level from 1 to %d", n, p.Count)
		}
		p.Rolls[n]++
	}
	return p, nil
}

// Run makes the levels that the folder lacks, and then the CSV and the contact sheet. It calls
// done with each entry in order. A level that fails is an entry like the rest, and not an error.
func (p *Pack) Run(ctx context.Context, workers int, done func(Entry)) ([]Entry, error) {
	for _, name := range []string{LevelsFolder, recordsFolder} {
		if err := os.MkdirAll(filepath.Join(p.folder, name), 0o777); err != nil {
			return nil, err
		}
	}
	if err := files.Write(filepath.Join(p.folder, manifestFile), wire.Indented(p.manifest)); err != nil {
		return nil, err
	}
	var entries []Entry
	err := parallel.Ordered(ctx, p.Count, workers,
		func(ctx context.Context, _, job int) (Entry, error) { return p.entry(ctx, job+1), ctx.Err() },
		func(_ int, e Entry) error {
			entries = append(entries, e)
			done(e)
			return nil
		})
	for n := p.Count + 1; err == nil && n <= MaxLevels; n++ {
		if exists(p.recordPath(n)) { // left by a longer pack
			err = p.removeLevel(n)
		}
	}
	if err != nil {
		return nil, err
	}
	sheet, err := p.contactSheet(entries)
	if err != nil {
		return nil, err
	}
	return entries, files.WriteAll(p.folder, map[string][]byte{gradesFile: gradesCSV(entries), sheetFile: sheet})
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
