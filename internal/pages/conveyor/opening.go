//go:build !noeditors

package conveyor

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio/pixelart"
)

// openedFile is what the editor makes of a file. A picture has no columns.
type openedFile struct {
	Config conveyor.Config   `json:"config"`
	Proof  *proof            `json:"proof,omitempty"`
	Paints map[string]string `json:"paints"`
	Notes  []string          `json:"notes"`
}

// open reads a level, a config, a picture in JSON or an image, which is made to fit a side and some colours.
func open(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	given, err := decode[struct {
		Data []byte `json:"data"`
	}](input)
	side, colors := input.Field("side").Int(1, 64), input.Field("colors").Int(1, 12)
	if err != nil {
		return nil, err
	} else if input.Err() != nil {
		return nil, input.Err()
	}
	var file openedFile
	if text, isLevel := levelText(given.Data); isLevel {
		level, err := readUnfinished(text)
		if err != nil {
			return nil, err
		}
		file.Config, file.Proof = level.Config, prove(ctx, level)
		if file.Proof == nil && len(level.Solution) > 0 {
			file.Notes = []string{"its solution was left out, as it could not be played to a win"}
		}
	} else {
		art, err := pixelart.Read(given.Data, pixelart.Options{Width: side, Height: side, Colors: colors})
		if err != nil {
			return nil, err
		}
		file.Config = conveyor.Config{Width: art.Picture.Width, Height: art.Picture.Height, Cells: art.Picture.Cells}
		file.Notes = art.Notes
	}
	file.Paints = paintsOf(file.Config)
	return file, ctx.Err()
}

// levelText gives a file's text, if it is a level or a config.
func levelText(data []byte) (text []byte, isLevel bool) {
	text, err := files.DecodeText(data)
	if err != nil || !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return nil, false
	}
	doc := wire.Parse(text, "")
	return text, doc.Field("config").Present() || doc.Field("columns").Present()
}

// readUnfinished reads a level that may lack cubes, shooters or ammo, or have links that the rules refuse.
// Each field must still be in its range, and each shooter have an id of its own.
func readUnfinished(text []byte) (conveyor.Level, error) {
	var level conveyor.Level
	if level.UnmarshalJSON(text) == nil {
		return level, nil
	}
	doc := wire.Parse(text, "")
	doc.Format(1)
	given := doc
	if doc.Field("config").Present() {
		given = doc.Object("config", "solution", "benchPeak", "difficulty").Field("config")
		_ = json.Unmarshal(doc.Field("solution").JSON(), &level.Solution) // it is only counted
	}
	c := &level.Config
	c.Width, c.Height = given.Field("width").Int(1, 64), given.Field("height").Int(1, 64)
	c.Cells, c.Columns = []conveyor.Cell{}, readColumns(given.Field("columns"))
	hasCubes := len(given.Field("cells").List(0, 64*64)) > 0
	picture, rules := map[string]json.RawMessage{}, map[string]json.RawMessage{}
	for _, name := range given.Names() {
		switch name {
		case "width", "height", "cells":
			picture[name] = given.Field(name).JSON()
		case "columns":
		default:
			rules[name] = given.Field(name).JSON()
		}
	}
	if err := doc.Err(); err != nil {
		return level, err
	}
	if hasCubes {
		var p conveyor.Picture
		if err := p.UnmarshalJSON(wire.Marshal(picture)); err != nil {
			return level, err
		}
		c.Cells = p.Cells
	}
	return level, c.Rules.UnmarshalJSON(wire.Marshal(rules))
}

func readColumns(given wire.Value) [][]conveyor.Shooter {
	const maxColumns, maxShooters, maxText, maxAmmo = 12, 10_000, 100, 9999 // as [conveyor.Config] says
	columns, ids := [][]conveyor.Shooter{}, map[string]bool{}
	for _, column := range given.List(0, maxColumns) {
		shooters := []conveyor.Shooter{}
		for _, item := range column.List(0, maxShooters) {
			item.Object("id", "color", "ammo", "link")
			s := conveyor.Shooter{
				ID:    item.Field("id").Text(1, maxText),
				Color: item.Field("color").Text(1, maxText),
				Ammo:  item.Field("ammo").Int(1, maxAmmo),
			}
			if link := item.Field("link"); !link.IsNull() {
				s.Link = link.Text(1, maxText)
			}
			if ids[s.ID] {
				item.Field("id").Failf("found %s again, want an id that no other shooter has", wire.Quote(s.ID))
			}
			ids[s.ID] = true
			shooters = append(shooters, s)
		}
		columns = append(columns, shooters)
	}
	if len(ids) > maxShooters {
		given.Failf("found %d shooters, want at most %d", len(ids), maxShooters)
	}
	return columns
}
