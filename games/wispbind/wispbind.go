// Package wispbind is Wispbind: turn a rigid set of lights, the wisps, so that every one of them
// passes through a seam of each closing ring of glass, a shade.
//
// Angles are in AU, 3600 to the turn, and radii in RU. All arithmetic is on integers.
package wispbind

import (
	"cmp"
	"context"
	"embed"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/spec"
	"github.com/playfield/playfield/internal/rules/wire"
)

// MaxStages is the largest value of the option stages.
const MaxStages = 1000

//go:embed spec
var specFolder embed.FS

// Game is Wispbind under the current rules.
func Game() game.Game {
	return game.Game{
		Name:        "wispbind",
		Title:       "Wispbind",
		Description: "Thread a set of bound lights through closing rings of glass.",
		Version:     1,
		TickRate:    30,
		MaxSeats:    1,
		Spec:        spec.Read(specFolder),
		Start:       start,
		Load:        load,
		Greedy:      func() game.Player { return greedy{} },
		Best:        func() game.Player { return &best{} },
	}
}

func start(_ context.Context, setup game.Setup) (game.State, error) {
	if string(setup.Options) == "{}" { // a learner starts tens of thousands of short runs a second
		return newState(setup.Seed, 0), nil
	}
	options := wire.Parse(setup.Options, "options").Object("stages", "firstStage", "cutOff")
	stages := options.Field("stages").Or(0).Int(0, MaxStages)
	first := options.Field("firstStage").Or(1).Int(1, cmp.Or(stages, MaxStages))
	cutOff := options.Field("cutOff").Or(defaultCutOff).Int(0, maxCutOff)
	if err := options.Err(); err != nil {
		return nil, err
	}
	s := newState(setup.Seed, stages)
	s.cutOff = cutOff
	s.stage, s.binding = first, bindingOf(setup.Seed, first)
	return s, nil
}
