// Package intricacy is Martin Bays' Intricacy: pick a lock of blocks, springs, pivots and balls on a
// grid of hexagons, with a hook and a wrench.
//
// [Game] is the game for agents. [ReadLock], [NewLock], [BuiltIn] and [Generate] give locks, and a
// [Position] plays, explains and solves one.
package intricacy

import (
	"context"
	"embed"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/generate"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/internal/rules/spec"
	"github.com/playfield/playfield/internal/rules/wire"
)

//go:embed spec
var specFolder embed.FS

// Game is Intricacy under the current rules.
func Game() game.Game {
	return game.Game{
		Name:        "intricacy",
		Title:       "Intricacy",
		Description: "Pick a lock of springs and pivots with a hook and a wrench.",
		Version:     1,
		Generator:   generate.Version,
		MaxSeats:    1,
		Spec:        spec.Read(specFolder),
		Start:       start,
		Load:        load,
		Greedy:      func() game.Player { return &greedy{} },
		Best:        func() game.Player { return &best{} },
	}
}

func start(ctx context.Context, setup game.Setup) (game.State, error) {
	options := wire.Parse(setup.Options, "options").Object("lock", "name", "difficulty")
	text, name, difficulty := options.Field("lock"), options.Field("name"), options.Field("difficulty")
	grade := Difficulties()[difficulty.Or("easy").OneOf(Difficulties()...)]
	var chosen *Lock
	switch {
	case text.Present() && name.Present():
		options.Failf("found both lock and name, want at most one")
	case text.Present():
		chosen = lockIn(text)
	case name.Present():
		var err error
		chosen, err = BuiltIn(name.Text(1, 100))
		if err != nil {
			name.Failf("%w", err)
		}
	}
	err := options.Err()
	switch {
	case err != nil:
	case setup.Level != nil:
		level := wire.Parse(setup.Level, "level").Object("lock")
		chosen = lockIn(level.Field("lock"))
		err = level.Err()
	case chosen == nil:
		chosen, err = Generate(ctx, setup.Seed, grade, 0)
	}
	if err != nil {
		return nil, err
	}
	return newState(chosen), nil
}

// lockIn reads the lock file that a field holds. It is nil after a fault.
func lockIn(field wire.Value) *Lock {
	l, err := ReadLock(field.Text(1, lockfile.MaxBytes))
	if err != nil {
		field.Failf("%w", err)
	}
	return l
}
