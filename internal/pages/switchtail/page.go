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

func init() {
	pages.Register("switchtail", page.Page{
		Label: func(options json.RawMessage) string {
			given := wire.Parse(options, "")
			words := fmt.Sprint("Rank ", given.Field("rank").Or(1).Int(1, switchtail.TopRank()))
			if given.Field("exact").Or(false).Bool() {
				words += ", exact readings"
			}
			if given.Field("pieces").Present() {
				words += fmt.Sprintf(", %s of the pieces", given.Field("pieces").JSON())
			}
			return words
		},
		Undo:   true,
		Calls:  map[string]page.Call{"hint": {Run: hint, Assists: true}},
		Poster: page.Poster{Seed: 7, Player: "random", Actions: 33},
	})
}

// hint is the wire action that best would take.
func hint(_ context.Context, s game.State, _ wire.Value) (any, error) {
	run := game.Run{State: s}
	return s.FormatMove(run.Ask(switchtail.Game().Best())), nil
}
