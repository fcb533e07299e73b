// Package paintvolley is PaintVolley, a bot arena from CodeClash: players head balls, and a ball
// paints the tiles it crosses in the colour of whoever touched it last.
//
// The physics match the original engine to the bit. Every operation is rounded on its own, in the
// order that the brackets show, and a product that is added to is wrapped in float64 so that Go
// cannot fuse the two.
package paintvolley

import (
	"context"
	"embed"
	"encoding/json"
	"math/big"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/spec"
	"github.com/playfield/playfield/internal/rules/wire"
)

//go:embed spec
var specFolder embed.FS

// Game is PaintVolley under the current rules.
func Game() game.Game {
	return game.Game{
		Name:        "paintvolley",
		Title:       "PaintVolley",
		Description: "Head bouncing balls so that they paint the field in your colour.",
		Version:     1,
		TickRate:    30,
		MaxSeats:    maxPlayers,
		Spec:        spec.Read(specFolder),
		MoveMillis:  100,
		Fallback:    json.RawMessage(`{"type":"NONE"}`),
		Start: func(_ context.Context, setup game.Setup) (game.State, error) {
			return Start(new(big.Int).SetUint64(setup.Seed), setup.Options)
		},
		Load:   load,
		Greedy: func() game.Player { return greedy{} },
		Best:   func() game.Player { return &best{} },
	}
}

// Start begins a game from a seed of any sign and size, as the original engine can.
func Start(seed *big.Int, options json.RawMessage) (game.State, error) {
	given := wire.Parse(options, "options").Object("players", "rules", "ticks")
	players := given.Field("players").Or(2).Int(1, maxPlayers)
	rules := ruleSet(given.Field("rules").Or("contest").OneOf("contest", "wide"))
	ticks := given.Field("ticks").Or(maxTicks).Int(1, maxTicks)
	if err := given.Err(); err != nil {
		return nil, err
	}
	s := newState(chanceOf(seed), players, rules)
	s.lastTick = ticks
	return s, nil
}
