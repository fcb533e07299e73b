// Package paintvolley is the Go side of PaintVolley's page.
package paintvolley

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
)

func init() {
	pages.Register("paintvolley", page.Page{
		Setup:  setup,
		Pace:   pace,
		Label:  label,
		Idle:   func(game.State) string { return `"NONE"` },
		Scene:  courtOf,
		View:   rallyOf,
		Import: importSim,
		Poster: page.Poster{Seed: 7, Actions: 1200},
	})
}

// owners has a character for each seat, after the one for a tile that is no one's.
const owners = ".0123456789abcdefghijklmnopqrstuvwxyz"

// court is PaintVolley's scene.
type court struct {
	Cols      int     `json:"cols"`
	Rows      int     `json:"rows"`
	MaxTicks  int     `json:"max_ticks"`
	HalfWidth float64 `json:"halfWidth"`
}

// rally is PaintVolley's view. It is a frame of a CodeClash sim_N.json, so that one board draws both.
type rally struct {
	Tick    int      `json:"tick"`
	Grid    []string `json:"grid"`
	Balls   []ball   `json:"balls"`
	Players []spot   `json:"players"`
}

type spot struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

type ball struct {
	spot
	Seat int `json:"c"` // -1 for no one's
	// VX and VY are in tiles a tick. A sim_N.json has neither.
	VX float64 `json:"vx,omitempty"`
	VY float64 `json:"vy,omitempty"`
}

func spotAt(x, y float64) spot { return spot{math.Round(1000*x) / 1000, math.Round(1000*y) / 1000} }

// playerNames are what a person is told that the built-in players are called.
var playerNames = map[string]string{"random": "Rookie", "greedy": "Regular", "best@1": "Veteran", "best": "Expert"}

// nameOf words a built-in player's name, which has a version only if there is a newer one.
func nameOf(player string) string {
	base, version, _ := strings.Cut(player, "@")
	return cmp.Or(playerNames[player], strings.TrimSpace(cmp.Or(playerNames[base], base)+" "+version))
}

func label(options json.RawMessage) string {
	given := wire.Parse(options, "")
	opponent := given.Field("opponent").Or("greedy").Text(1, 100)
	words := "Against " + nameOf(opponent)
	if opponent == live.Person {
		words = "Two people"
	}
	if players := given.Field("players").Or(2).Int(1, len(owners)); players == 1 {
		words = "Alone"
	} else if players > 2 {
		words += fmt.Sprintf(", %d players", players)
	}
	if given.Field("rules").Or("").Text(0, 100) == "wide" {
		words += ", wide helmets"
	}
	if given.Field("ticks").Present() {
		words += fmt.Sprintf(", to tick %s", given.Field("ticks").JSON())
	}
	if isLesson(given) {
		return "Lesson, " + strings.ToLower(words[:1]) + words[1:]
	}
	return words
}

func courtOf(s game.State) any {
	var o paintvolley.Observation
	o.Read(s, 0)
	return court{o.Field.Cols, o.Field.Rows, o.MaxTicks, o.Rules.PlayerHalfWidth}
}

func rallyOf(m page.Moment) any {
	var o paintvolley.Observation
	o.Read(m.State, 0)
	r := rally{Tick: o.Tick - 1, Grid: make([]string, len(o.Tiles))}
	if m.State.Over() {
		r.Tick = o.MaxTicks
	}
	for i := range o.Tiles {
		var row [len(o.Tiles[i])]byte
		for col, owner := range &o.Tiles[i] {
			row[col] = owners[owner+1]
		}
		r.Grid[i] = string(row[:])
	}
	for i, b := range o.Balls {
		speed := spotAt(b.VX, b.VY)
		r.Balls = append(r.Balls, ball{spotAt(b.X, b.Y), b.Color, speed.X, speed.Y})
		r.Players = append(r.Players, spotAt(o.Players[i].X, o.Players[i].Y))
	}
	return r
}
