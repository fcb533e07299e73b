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

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/grade"
	"github.com/playfield/playfield/internal/studio/render"
)

const recordsFolder = "records"

// Entry is one level of a pack, or its failure.
type Entry struct {
	Number   int    // from 1
	Picture  string // its file's name, with control characters escaped, or its style
	Options  conveyor.GenerateOptions
	Grade    grade.Report
	Kept     bool     // from an earlier run
	Notes    []string // what was done to its image
	Warnings []string
	Err      error

	thumbnail []byte
}

// File is the level's path within the pack, with forward slashes.
func (e Entry) File() string { return path.Join(LevelsFolder, fileName(e.Number)) }

// InBand reports that the level is as hard as was asked.
func (e Entry) InBand() bool { return e.Err == nil && e.Grade.Difficulty == e.Options.Difficulty }

// record lets a later run keep a level. Each string is a hash.
type record struct {
	Recipe string       `json:"recipe"` // of the options that the level was generated from
	Made   string       `json:"made"`   // of the level as generated, to tell if it has been edited
	Graded string       `json:"graded"` // of the level and the options that Grade is for
	Grade  grade.Report `json:"grade"`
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

func (p *Pack) entry(ctx context.Context, n int) Entry {
	e := Entry{Number: n, Options: p.Settings.options(n, p.Count, p.Rolls[n])}
	e.Picture = string(e.Options.Style)
	options := e.Options
	if len(p.pictures) > 0 {
		source := p.pictures[(n-1)%len(p.pictures)]
		imported, err := source.read()
		e.Picture, e.Notes, e.Warnings = terminal.Line(source.name), imported.Notes, imported.Warnings
		if err != nil {
			e.Err = err
			return e
		}
		options.Picture = &imported.Picture
	}
	e.Err = p.complete(ctx, &e, options)
	return e
}

// complete generates and grades a level, skipping either step if the folder holds its result. A level that
// has been edited is kept and graded again, or reported if it cannot be read.
func (p *Pack) complete(ctx context.Context, e *Entry, options conveyor.GenerateOptions) error {
	r, recipe := p.readRecord(e.Number), hash(options)
	level, err := studio.ReadLevel(p.levelPath(e.Number), nil)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && r.Recipe == recipe {
		return fmt.Errorf("%w; mend the file, or delete it to have it made again", err)
	}
	e.Kept = err == nil && r.Recipe == recipe
	if !e.Kept {
		level, err = p.generate(ctx, e.Number, options)
		if err != nil {
			return err
		}
		r = record{Recipe: recipe, Made: hash(level)}
	}
	if graded := hash(level, p.Settings.Grade); r.Graded != graded {
		r.Grade, err = grade.Measure(ctx, level, p.Settings.Grade)
		if err != nil {
			return err
		}
		r.Graded = graded
		if err := files.Write(p.recordPath(e.Number), append(wire.Marshal(r), '\n')); err != nil {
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

func (p *Pack) generate(ctx context.Context, n int, options conveyor.GenerateOptions) (conveyor.Level, error) {
	level, err := conveyor.Generate(ctx, options)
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
