// Package pack makes a folder of graded Conveyor levels along a difficulty curve.
//
// The folder holds pack.json (the settings), levels/0001.json…, records/0001.json… (what each level
// was made from, and its grade), grades.csv and index.html. Every file is written whole, and a level
// before its record, so a run that is stopped at any point can be resumed.
package pack

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/parallel"
	"github.com/playfield/playfield/internal/studio/pixelart"
	"github.com/playfield/playfield/internal/wire"
)

const (
	format       = 1
	manifestFile = "pack.json"
	gradesFile   = "grades.csv"
	sheetFile    = "index.html"
	maxManifest  = 1 << 20
	defaultCount = 100
)

// LevelsFolder is where a pack keeps its levels.
const LevelsFolder = "levels"

// ErrOtherSettings says that the folder holds a pack that was made otherwise.
var ErrOtherSettings = errors.New("it holds a pack with other settings")

type manifest struct {
	Format   int         `json:"format"`
	Settings Settings    `json:"settings"`
	Rolls    map[int]int `json:"rolls"` // by level number, the times that it has been rolled again
}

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
	Count    int // of levels
	folder   string
	pictures []picture
}

type picture struct {
	name string
	read func() (pixelart.Import, error) // once, however many levels use it
}

// Open checks a request against the folder, and writes nothing.
func Open(request Request) (*Pack, error) {
	stored, found, err := readManifest(filepath.Join(request.Folder, manifestFile))
	if err != nil {
		return nil, err
	}
	p := &Pack{manifest: stored, folder: request.Folder}
	if request.Settings != nil {
		p.Settings = *request.Settings
	}
	if err := p.Settings.check(); err != nil {
		return nil, err
	}
	if found && !request.Replace && !p.Settings.same(stored.Settings) {
		return nil, fmt.Errorf("%s: %w", request.Folder, ErrOtherSettings)
	}
	for _, name := range []string{gradesFile, sheetFile} {
		if path := filepath.Join(p.folder, name); !found && exists(path) {
			return nil, fmt.Errorf("%s: found it in a folder that is not a pack, and would overwrite it; want another folder", path)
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

func readManifest(path string) (m manifest, found bool, err error) {
	m = manifest{Format: format, Settings: DefaultSettings(), Rolls: map[int]int{}}
	data, err := files.ReadText(path, nil, maxManifest)
	if errors.Is(err, fs.ErrNotExist) {
		return m, false, nil
	} else if err != nil {
		return m, false, err
	}
	doc := wire.Parse(data, "")
	if version := doc.Field("format").Int(1, 1<<30); version > format {
		doc.Field("format").Failf("found %d, from a later release; this one reads format %d", version, format)
	}
	if err = doc.Err(); err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&m)
	}
	if err != nil {
		return m, false, fmt.Errorf("%s: %w", path, err)
	}
	if m.Rolls == nil {
		m.Rolls = map[int]int{}
	}
	return m, true, nil
}

func (p *Pack) findPictures() error {
	s := p.Settings
	if s.Pictures == "" {
		return nil
	}
	names, err := listPictures(s.Pictures)
	options := pixelart.Options{Width: s.Generate.Width, Height: s.Generate.Height, Colors: s.Generate.Colors, Pixel: s.Pixel}
	decoders := make(chan struct{}, 2) // a large image takes 200 MB to decode, however many cores there are
	for _, name := range names {
		p.pictures = append(p.pictures, picture{name, sync.OnceValues(func() (pixelart.Import, error) {
			decoders <- struct{}{}
			defer func() { <-decoders }()
			return pixelart.ReadFile(filepath.Join(s.Pictures, name), nil, options)
		})})
	}
	return err
}

// Run makes the levels that the folder lacks, and then the CSV and the contact sheet. It calls
// done with each entry in order. A level that fails is an entry like the rest, and not an error.
func (p *Pack) Run(ctx context.Context, workers int, done func(Entry)) ([]Entry, error) {
	for _, name := range []string{LevelsFolder, recordsFolder} {
		if err := os.MkdirAll(filepath.Join(p.folder, name), 0o777); err != nil {
			return nil, err
		}
	}
	settings, err := json.MarshalIndent(p.manifest, "", "  ")
	if err == nil {
		err = files.Write(filepath.Join(p.folder, manifestFile), append(settings, '\n'))
	}
	if err != nil {
		return nil, err
	}
	var entries []Entry
	err = parallel.Ordered(ctx, p.Count, workers,
		func(ctx context.Context, _, job int) (Entry, error) { return p.entry(ctx, job+1), ctx.Err() },
		func(_ int, e Entry) error {
			entries = append(entries, e)
			done(e)
			return nil
		})
	for n := p.Count + 1; err == nil && n <= MaxLevels; n++ {
		if exists(p.recordPath(n)) { // left by a longer pack
			err = p.retire(n)
		}
	}
	if err != nil {
		return nil, err
	}
	return entries, errors.Join(writeCSV(filepath.Join(p.folder, gradesFile), entries), p.writeSheet(entries))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
