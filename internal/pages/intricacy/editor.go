package intricacy

import (
	"cmp"
	"context"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
)

func solve(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	l, err := lockIn(input)
	if err != nil {
		return nil, err
	}
	return pickLock(ctx, l.Begin(), page.SearchTime)
}

// check gives a valid file as we would write it, without its solution lines.
func check(_ context.Context, _ game.State, input wire.Value) (any, error) {
	l, err := lockIn(input)
	if err != nil {
		return nil, err
	}
	text, _, _ := strings.Cut(l.String(), "\nSolution:\n")
	return map[string]any{"lock": strings.TrimSuffix(text, "\n") + "\n", "open": l.Begin().Open(), "solution": ownSolution(l)}, nil
}

// film gives a view for each move of a file's own solution.
func film(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	l, err := lockIn(input)
	if err != nil {
		return nil, err
	}
	s, err := intricacy.Game().Start(ctx, game.Setup{Options: wire.Marshal(map[string]string{"lock": l.String()})})
	if err != nil {
		return nil, err
	}
	views := []view{viewOf(page.Moment{State: s})}
	for _, a := range ownSolution(l) {
		before := s.Clone(nil)
		if err := cmp.Or(ctx.Err(), s.Step(a)); err != nil {
			return nil, err
		}
		views = append(views, viewOf(page.Moment{State: s, Before: before, Steps: []game.Action{a}}))
	}
	return views, nil
}
