package pack

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/aim"
	"github.com/playfield/playfield/internal/studio/grade"
	"github.com/playfield/playfield/internal/studio/render"
)

const recordsFolder = "records"

// Entry is one level of a pack, or its failure.
type Entry struct {
	Number   int    // from 1
	Picture  string // its file's name, with control characters escaped, or its style
	Options  conveyor.GenerateOptions
	Target   float64 // a win rate, or 0 if Options has a difficulty
	Grade    grade.Report
	Kept     bool     // from an earlier run
	Notes    []string // what was done to its image
	Warnings []string
	Err      error

	thumbnail []byte
}

// File is the level's path within the pack, with forward slashes.
func (e Entry) File() string { return path.Join(LevelsFolder, fileName(e.Number)) }

// InBand reports that the level is as hard as was asked. A win rate misses only if its games are enough to tell.
func (e Entry) InBand() bool {
	if rate := e.Grade.Overall; e.Err == nil && e.Target > 0 {
		return !aim.Missed(e.Target, rate.WinRate) || rate.Low <= e.Target && e.Target <= rate.High
	}
	return e.Err == nil && e.Grade.Difficulty == e.Options.Difficulty
}

// Asked is the difficulty or the win rate that the level was to have.
func (e Entry) Asked() any {
	if e.Target > 0 {
		return e.Target
	}
	return e.Options.Difficulty
}

// record lets a later run keep a level. Each string is a hash.
type record struct {
	Recipe string       `json:"recipe"` // of the options that the level was generated from
	Made   string       `json:"made"`   // of the level as generated, to tell if it has been edited
	Graded string       `json:"graded"` // of the level and the options that Grade is for
	Grade  grade.Report `json:"grade"`
	Source string       `json:"source,omitempty"` // of its picture's file
}

func hash(values ...any) string { return fmt.Sprintf("%x", sha256.Sum256(wire.Marshal(values))) }

func fileName(n int) string { return fmt.Sprintf("%04d.json", n) }

func (p *Pack) levelPath(n int) string  { return filepath.Join(p.folder, LevelsFolder, fileName(n)) }
func (p *Pack) recordPath(n int) string { return filepath.Join(p.folder, recordsFolder, fileName(n)) }

// readRecord gives an empty record if the file is missing or damaged, since a record can be worked out again.
func (p *Pack) readRecord(n int) (r record) {
	data, err := files.ReadText(p.recordPath(n), nil, studio.MaxLevelFile)
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err != nil {
		return record{}
	}
	return r
}

func (p *Pack) writeRecord(n int, r record) error {
	return files.Write(p.recordPath(n), append(wire.Marshal(r), '\n'))
}

// planned is level n before it is made.
func (p *Pack) planned(n int) Entry {
	options := p.Settings.options(n, p.plan.Rise, p.Rolls[n])
	return Entry{Number: n, Picture: string(options.Style), Options: options, Target: p.Settings.winRate(n-1, p.plan.Rise)}
}

// source is a hash of level n's picture file and of how it is to be read. It is empty in a pack from seeds.
func (p *Pack) source(n int) string {
	if p.pictures == nil {
		return ""
	}
	return hash(p.pictures[p.plan.Pictures[n-1]].hash, p.Settings.Pixel)
}

func (p *Pack) entry(ctx context.Context, n int) Entry {
	e := p.planned(n)
	var picture *conveyor.Picture
	if p.pictures != nil {
		name := p.plan.Pictures[n-1]
		imported, err := p.pictures[name].read()
		e.Picture, e.Notes, e.Warnings, e.Err = terminal.Line(name), imported.Notes, imported.Warnings, err
		picture = &imported.Picture
	}
	if e.Err == nil {
		e.Err = p.complete(ctx, &e, picture)
	}
	return e
}

// recipe is a hash of all that the entry's level is made from.
func (e Entry) recipe(picture *conveyor.Picture) string {
	e.Options.Picture = picture
	if e.Target > 0 {
		return hash(e.Options, e.Target)
	}
	return hash(e.Options)
}

// complete generates and grades a level, skipping either step if the folder holds its result. A level that
// has been edited is kept and graded again, or reported if it cannot be read. So is one whose picture's file is
// unchanged, however that is read today.
func (p *Pack) complete(ctx context.Context, e *Entry, picture *conveyor.Picture) error {
	r, recipe := p.readRecord(e.Number), e.recipe(picture)
	level, err := studio.ReadLevel(p.levelPath(e.Number), nil)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && r.Recipe == recipe {
		return fmt.Errorf("%w; mend the file, or delete it to have it made again", err)
	}
	e.Kept = err == nil && r.Recipe == recipe
	own := conveyor.Picture{Width: level.Config.Width, Height: level.Config.Height, Cells: level.Config.Cells}
	if !e.Kept && err == nil && r.Source == p.source(e.Number) && r.Recipe == e.recipe(&own) {
		e.Kept = true
		e.Warnings = append(slices.Clip(e.Warnings), fmt.Sprintf(
			"%s is kept, though this picture now gives other cubes; delete it to have it made again", e.File()))
	}
	if !e.Kept {
		level, err = p.generate(ctx, e, picture)
		if err != nil {
			return err
		}
		r = record{Recipe: recipe, Made: hash(level), Source: p.source(e.Number)}
	}
	if graded := hash(level, p.Settings.Grade); r.Graded != graded {
		r.Grade, err = grade.Measure(ctx, level, p.Settings.Grade)
		if err != nil {
			return err
		}
		r.Graded = graded
		if err := p.writeRecord(e.Number, r); err != nil {
			return err
		}
	}
	if err := studio.Check(level); err != nil {
		return fmt.Errorf("%s has been edited, and %w", e.File(), err)
	}
	e.Grade = r.Grade
	e.thumbnail, err = render.Thumbnail(level.Config)
	return err
}

func (p *Pack) generate(ctx context.Context, e *Entry, picture *conveyor.Picture) (level conveyor.Level, err error) {
	n, options := e.Number, e.Options
	options.Picture = picture
	if e.Target > 0 {
		level, _, err = aim.Generate(ctx, options, e.Target)
	} else {
		level, err = conveyor.Generate(ctx, options)
	}
	if ctx.Err() != nil {
		return level, ctx.Err()
	}
	old, readErr := studio.ReadLevel(p.levelPath(n), nil)
	if err == nil && readErr == nil && hash(old) == hash(level) {
		return level, nil // a run was stopped before it could write the record
	}
	removeErr := p.removeLevel(n) // even if generating failed, since the old level is of other options
	if err := errors.Join(err, removeErr); err != nil {
		return level, err
	}
	return level, files.Write(p.levelPath(n), append(wire.Marshal(level), '\n'))
}

// removeLevel removes a level and its record. A file that is not as it was generated holds somebody's
// work, and is set aside as 0001.json.bak, or the like.
func (p *Pack) removeLevel(n int) error {
	file := p.levelPath(n)
	level, err := studio.ReadLevel(file, nil)
	if err == nil && hash(level) == p.readRecord(n).Made {
		err = os.Remove(file)
	} else {
		aside := file + ".bak"
		for i := 2; exists(aside); i++ {
			aside = fmt.Sprintf("%s.%d.bak", file, i)
		}
		err = os.Rename(file, aside)
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return os.RemoveAll(p.recordPath(n))
	}
	return err
}

// Reached names the difficulty that a level was measured at.
func (e Entry) Reached() string {
	if e.Err != nil {
		return "failed"
	}
	return cmp.Or(string(e.Grade.Difficulty), "hint loses")
}
