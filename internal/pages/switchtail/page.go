// Package switchtail is the Go side of Switchtail's page.
package switchtail

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	maxPieces    = 20
	lessonPieces = 2   // as in static/lesson.js
	maxForeseen  = 200 // moves in one preview; no gesture makes as many
)

// guide is what a state tells a person. It goes by the observation alone.
type guide interface {
	game.State
	Ways(piece int) (any, error)
	Foresee(actions []game.Action) (any, error)
	Advise() (any, error)
	Standings() any
}

func init() {
	pages.Register("switchtail", page.Page{
		Label: label,
		Lost:  func(s game.State) bool { return !s.Over() }, // the hour was ended early
		Undo:  true,
		Scene: func(s game.State) any { return map[string]any{"standings": s.(guide).Standings()} },
		Calls: map[string]page.Call{
			"hint":    {Run: guiding(func(g guide, _ wire.Value) (any, error) { return g.Advise() }), Assists: true},
			"ways":    {Run: guiding(ways)},
			"foresee": {Run: guiding(foresee)},
		},
		Poster: page.Poster{Seed: 7, Player: "random", Actions: 33},
	})
}

func label(options json.RawMessage) string {
	given := wire.Parse(options, "")
	words := fmt.Sprint("Rank ", given.Field("rank").Or(1).Int(1, switchtail.TopRank()))
	if given.Field("exact").Or(false).Bool() {
		words += ", exact readings"
	}
	switch pieces := given.Field("pieces").Or(0).Int(0, maxPieces); {
	case pieces == lessonPieces && words == "Rank 1":
		words = "Lesson"
	case pieces == 1:
		words += ", 1 piece"
	case pieces > 1:
		words += fmt.Sprintf(", %d pieces", pieces)
	}
	return words
}

// guiding makes a call that needs an hour in play.
func guiding(run func(guide, wire.Value) (any, error)) func(context.Context, game.State, wire.Value) (any, error) {
	return func(_ context.Context, s game.State, input wire.Value) (any, error) {
		if s == nil || s.Over() {
			return nil, game.GameOver
		}
		return run(s.(guide), input)
	}
}

func ways(g guide, input wire.Value) (any, error) {
	piece := input.Field("piece").Int(1, maxPieces)
	if err := input.Err(); err != nil {
		return nil, err
	}
	return g.Ways(piece)
}

func foresee(g guide, input wire.Value) (any, error) {
	var actions []game.Action
	for _, action := range input.Field("actions").List(1, maxForeseen) {
		move, err := g.ParseMove(action.JSON())
		if err != nil {
			return nil, err
		}
		actions = append(actions, move.Action)
	}
	if err := input.Err(); err != nil {
		return nil, err
	}
	return g.Foresee(actions)
}
