// Package wispbind is the Go side of Wispbind's page.
package wispbind

import (
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/wispbind"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
)

func init() {
	pages.Register("wispbind", page.Page{
		Options: []string{"lesson"}, Setup: setup, CutOff: cutOff, Label: label,
		Pace: pace, MaxSpeed: maxSpeed,
		Lost: func(s game.State) bool { return s.Observe(0).(wispbind.Observation).Sparks == 0 },
		Idle: func(s game.State) string {
			if s.Legal(nil)[0] == wispbind.Start {
				return ""
			}
			return `{"type":"tick","dir":0}`
		},
		Poster: page.Poster{Seed: 7, Player: "best", Actions: 7162},
	})
}

func cutOff(options json.RawMessage, usual bool) json.RawMessage {
	given, changed := wire.Parse(options, ""), map[string]json.RawMessage{}
	if given.Field("stages").Or(0).Int(0, wispbind.MaxStages) > 0 {
		return options
	}
	for _, name := range given.Names() {
		changed[name] = given.Field(name).JSON()
	}
	changed["cutOff"] = json.RawMessage("0")
	if usual {
		delete(changed, "cutOff")
	}
	return wire.Marshal(changed)
}

func label(options json.RawMessage) string {
	given := wire.Parse(options, "")
	if n := lessonOf(given); n > 0 {
		return fmt.Sprint("Lesson ", n)
	}
	first := given.Field("firstStage").Or(1).Int(1, wispbind.MaxStages)
	words := "Endless"
	if last := given.Field("stages").Or(0).Int(0, wispbind.MaxStages); last == first {
		words = "1 stage"
	} else if last > 0 {
		words = fmt.Sprint(last-first+1, " stages")
	}
	if first > 1 {
		words += fmt.Sprint(", from stage ", first)
	}
	return words
}
