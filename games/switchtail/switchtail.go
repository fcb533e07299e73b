// Package switchtail is Switchtail: pass pieces of metal round a network of meshed wheels, to heat
// them on the forge, square them on the anvil and sell them to the orders on the shoppe.
package switchtail

import (
	"context"
	"embed"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/players"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
	"github.com/playfield/playfield/internal/rules/spec"
	"github.com/playfield/playfield/internal/rules/wire"
)

// TopRank gives the largest value of the option rank.
func TopRank() int { return rules.Ranks }

// Ranks counts the ranks of the first release, by which features scale a rank. [TopRank] gives the highest.
const Ranks = 5

//go:embed spec
var specFolder embed.FS

// Game is Switchtail under the current rules.
func Game() game.Game {
	return game.Game{
		Name:        "switchtail",
		Title:       "Switchtail",
		Description: "Swap metal between meshed wheels to heat it, hammer it and fill a smithy's orders.",
		Version:     1,
		MaxSeats:    1,
		Spec:        spec.Read(specFolder),
		Start:       start,
		Load:        load,
		Greedy:      func() game.Player { return &player{choose: new(players.Greedy).Choose} },
		Best:        func() game.Player { return &player{choose: new(players.Best).Choose} },
	}
}

func start(_ context.Context, setup game.Setup) (game.State, error) {
	options := wire.Parse(setup.Options, "options").Object("rank", "exact", "pieces")
	rank := options.Field("rank").Or(1).Int(1, rules.Ranks)
	exact := options.Field("exact").Or(false).Bool()
	pieces := options.Field("pieces").Or(rules.Pieces).Int(1, rules.Pieces)
	if err := options.Err(); err != nil {
		return nil, err
	}
	return &state{rules.New(setup.Seed, rank, pieces, exact)}, nil
}

func load(snapshot []byte) (game.State, error) {
	s, err := rules.Load(snapshot)
	if err != nil {
		return nil, err
	}
	return &state{s}, nil
}
