// Package pack makes a folder of graded Conveyor levels along a difficulty curve.
//
// The folder holds pack.json (the settings), plan.json, levels/0001.json…, records/0001.json… (what
// each level was made from, and its grade), grades.csv and index.html. Every file is written whole, and a
// level before its record, so a run that is stopped at any point can be resumed.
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
	// OnlyCount says that the count is all that was given of the settings. Unless it is lower, a pack keeps the rest.
	OnlyCount bool
	Replace   bool  // change the folder's settings, and with them its levels
	Reroll    []int // level numbers, from 1, to give a new seed
}

// Pack is a request that has been checked, and whose folder is held until [Pack.Close].
type Pack struct {
	manifest
	Count         int      // of levels
	PassedOver    []string // the files among the pictures whose names are of no format that is read
	Unused        []string // pictures that a count leaves without a level
	Close         func()
	folder        string
	replacing     bool
	plan          plan
	pictures      map[string]picture
	pictureFolder string
}

// Open checks a request against the folder, and keeps other runs out of it. A bad request writes nothing.
func Open(request Request) (*Pack, error) {
	if _, err := prepare(request); err != nil {
		return nil, err
	}
	unlock, err := files.Lock(request.Folder)
	if err != nil {
		return nil, err
	}
	p, err := prepare(request) // again, since another run may have come and gone
	if err != nil {
		unlock()
		return nil, err
	}
	p.Close = unlock
	return p, nil
}

func prepare(request Request) (*Pack, error) {
	stored, found, err := readManifest(request.Folder)
	if err != nil {
		return nil, err
	}
	p := &Pack{manifest: stored, folder: request.Folder, replacing: request.Replace}
	if found && !request.Replace {
		p.plan, err = readPlan(p.folder, stored.Settings)
		if err != nil {
			return nil, err
		}
	}
	if err := p.takeSettings(request, found); err != nil {
		return nil, err
	}
	for _, name := range []string{gradesFile, sheetFile, planFile} {
		if path := filepath.Join(p.folder, name); !found && exists(path) {
			return nil, fmt.Errorf("%s: found it in a folder that is not a pack, and would overwrite it; "+
				"want another folder", path)
		}
	}
	if err := p.findPictures(); err != nil {
		return nil, err
	}
	p.Count = cmp.Or(p.Settings.Count, len(p.plan.Pictures), defaultCount)
	p.plan.Rise = cmp.Or(p.plan.Rise, p.Count)
	for _, n := range slices.Compact(slices.Sorted(slices.Values(request.Reroll))) {
		if n < 1 || n > p.Count {
			return nil, fmt.Errorf("reroll: found %d, want a level from 1 to %d", n, p.Count)
		}
		p.Rolls[n]++
	}
	return p, nil
}

// takeSettings refuses to change those of a pack that was found, but for a count that makes it grow.
func (p *Pack) takeSettings(request Request, found bool) (err error) {
	if request.Settings == nil {
		return nil
	}
	fixed := found && !request.Replace
	levels := cmp.Or(p.Settings.Count, len(p.plan.Pictures), p.plan.Rise) // 0 if that is not known
	if fixed && levels > 0 && request.Settings.Count >= levels {
		p.Settings.Count = request.Settings.Count
		if request.OnlyCount {
			return p.Settings.check()
		}
	}
	given := *request.Settings
	given.Pictures, err = relativeTo(p.folder, given.Pictures)
	if err := cmp.Or(err, given.check()); err != nil {
		return err
	}
	if changes := p.Settings.changes(given); fixed && changes != nil {
		return fmt.Errorf("%s: %w (%s)", p.folder, ErrOtherSettings, strings.Join(changes, ", "))
	}
	p.Settings = given
	return nil
}

// Run makes the levels that the folder lacks, and then the CSV and the contact sheet. It calls
// done with each entry in order. A level that fails is an entry like the rest, and not an error.
func (p *Pack) Run(ctx context.Context, workers int, done func(Entry)) ([]Entry, error) {
	for _, name := range []string{LevelsFolder, recordsFolder} {
		if err := os.MkdirAll(filepath.Join(p.folder, name), 0o777); err != nil {
			return nil, err
		}
	}
	if err := p.begin(); err != nil {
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

// begin writes the settings and the plan. A pack that has settings gets its plan first, since one
// that is missing is worked out from the count before it grows.
func (p *Pack) begin() error {
	if !p.replacing && !exists(filepath.Join(p.folder, planFile)) {
		if err := p.adopt(); err != nil {
			return err
		}
	}
	names, values := []string{manifestFile, planFile}, map[string]any{manifestFile: p.manifest, planFile: p.plan}
	if exists(filepath.Join(p.folder, manifestFile)) {
		slices.Reverse(names)
	}
	for _, name := range names {
		if err := files.Write(filepath.Join(p.folder, name), wire.Indented(values[name])); err != nil {
			return err
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
