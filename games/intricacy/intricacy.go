// Package intricacy is Martin Bays' Intricacy: pick a lock of blocks, springs, pivots and balls on a
// grid of hexagons, with a hook and a wrench.
//
// [Game] is the game for agents. [ReadLock], [NewLock], [BuiltIn], [Generate] and [GenerateWith]
// give locks, and a [Position] plays, explains and solves one.
package intricacy

import (
	"context"
	"embed"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/generate"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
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
	options := wire.Parse(setup.Options, "options").Object("lock", "name", "difficulty", "with")
	text, name, difficulty := options.Field("lock"), options.Field("name"), options.Field("difficulty")
	grade := Difficulties()[difficulty.Or("easy").OneOf(Difficulties()...)]
	with := extrasIn(options.Field("with"))
	var chosen *Lock
	switch {
	case text.Present() && name.Present():
		options.Failf("found both lock and name, want at most one")
	case with != lock.Extras{} && (text.Present() || name.Present()):
		options.Field("with").Failf("it is for the lock that a seed gives, and cannot go with lock or name; " +
			"a lock file names its own rules in a With line")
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
		chosen, err = generateLock(ctx, setup.Seed, grade, 0, with)
	}
	if err != nil {
		return nil, err
	}
	return newState(chosen), nil
}

// extrasIn reads a list of the names of extra rules, which may be absent.
func extrasIn(field wire.Value) lock.Extras {
	const longest = 100 // repeats are allowed
	var extras lock.Extras
	if field.IsString() {
		field.Wantf(`a list, as in ["rolling", "gaps"]`)
	} else if field.Present() {
		for _, item := range field.List(0, longest) {
			extras.TurnOn(extraNames()[item.OneOf(extraNames()...)])
		}
	}
	return extras
}

// lockIn reads the lock file that a field holds. It is nil after a fault.
func lockIn(field wire.Value) *Lock {
	l, err := ReadLock(field.Text(1, lockfile.MaxBytes))
	if err != nil {
		field.Failf("%w", err)
	}
	return l
}
