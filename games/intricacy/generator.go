package intricacy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/games/intricacy/internal/generate"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Difficulties lists the grades of generated locks, easiest first.
func Difficulties() []string {
	var names []string
	for _, grade := range generate.Grades() {
		names = append(names, grade.Name)
	}
	return names
}

// The states that the generator may search. An agent waits for a lock, so the limit is low where a built-in one
// can stand in.
const (
	standInWork = 1_500_000
	mostWork    = 40_000_000
)

// ErrNoLock says that [Generate] or [GenerateWith] ran out of work at a size that does not suit the difficulty.
var ErrNoLock = generate.ErrNoLock

// Generate makes a seed's lock, with its shortest solution. Size 0 is the difficulty's usual size.
//
// At that size it always gives a lock: on the rare seed for which the generator's work runs out, one
// of the built-in locks of that difficulty stands in.
func Generate(ctx context.Context, seed uint64, difficulty string, size int) (*Lock, error) {
	return generateLock(ctx, seed, difficulty, size, lock.Extras{})
}

// GenerateWith is [Generate] for a lock that turns on some extra rules, and is proved not to open without any one
// of them. They are "rolling", "tracks" and "gaps", and their order and repeats make no difference. With any of
// them, no built-in lock stands in.
func GenerateWith(ctx context.Context, seed uint64, difficulty string, size int, with []string) (*Lock, error) {
	var extras lock.Extras
	for _, name := range with {
		known := extras.TurnOn(name)
		if !known {
			return nil, fmt.Errorf("with: found %s, want any of %s", wire.Quote(name), strings.Join(extraNames(), ", "))
		}
	}
	return generateLock(ctx, seed, difficulty, size, extras)
}

func extraNames() []string { return lock.Extras{Rolling: true, Tracks: true, Gaps: true}.Names() }

func generateLock(ctx context.Context, seed uint64, difficulty string, size int, with lock.Extras) (*Lock, error) {
	i := slices.Index(Difficulties(), difficulty)
	if i < 0 {
		return nil, fmt.Errorf("difficulty: found %s, want one of %s",
			wire.Quote(difficulty), strings.Join(Difficulties(), ", "))
	}
	grade := generate.Grades()[i]
	order := generate.Order{Seed: seed, Grade: grade, Size: cmp.Or(size, grade.Size), With: with, Work: mostWork}
	if err := lock.CheckSize(order.Size); err != nil {
		return nil, err
	}
	if order.Size == lock.MinSize && with.Rolling && with.Tracks {
		return nil, fmt.Errorf("size: found %d, want at least %d to make room for both rolling and tracks",
			order.Size, lock.MinSize+1)
	}
	if hasStandIn(order) {
		order.Work = standInWork
	}
	return fulfil(ctx, order)
}

// hasStandIn reports that a built-in lock would fill an order. None of the graded ones has extra rules.
func hasStandIn(order generate.Order) bool {
	return order.Size == order.Grade.Size && order.With == lock.Extras{}
}

func fulfil(ctx context.Context, order generate.Order) (*Lock, error) {
	grade := order.Grade
	made, err := generate.Make(ctx, order)
	switch {
	case errors.Is(err, generate.ErrNoLock) && hasStandIn(order):
		return standIn(order.Seed, grade.Name)
	case errors.Is(err, generate.ErrNoLock) && order.Size == grade.Size:
		return nil, fmt.Errorf("%w; try another seed", err)
	case errors.Is(err, generate.ErrNoLock):
		return nil, fmt.Errorf("%w; try another seed, or a size nearer %d", err, grade.Size)
	case err != nil:
		return nil, err
	}
	return &Lock{&lockfile.File{Lock: made.Lock, Solution: made.Solution}}, nil
}

// standIn picks one of the first four built-in locks of a difficulty, which have its usual size.
func standIn(seed uint64, difficulty string) (*Lock, error) {
	return BuiltIn(fmt.Sprintf("%s-%d", difficulty, 1+seed%4))
}
