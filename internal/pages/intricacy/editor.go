package intricacy

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	maxOpened    = 1 << 20 // bytes that the editor may open. A file that is too large to play can still be mended
	maxSolutions = 100     // that a draft remembers
	lastMove     = 14      // the number of the last of the fifteen
)

// drafter is what the game's states, and the errors of [intricacy.ReadLock], have for the editor.
type drafter interface {
	// Draft is what the lock's file shows, for encoding/json, or nil if its picture cannot be made out.
	Draft() any
}

// openedFile is a file as the editor opens it.
type openedFile struct {
	Draft     any           `json:"draft"`
	Solution  []game.Action `json:"solution,omitempty"`  // the file's own, if it opens the lock
	Fault     string        `json:"fault,omitempty"`     // why the file is invalid
	SkipsLine bool          `json:"skipsLine,omitempty"` // a line above the picture is passed over
}

// open reads a file for the editor. An invalid one is an error only if its picture cannot be made out.
func open(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	text := input.Field("lock").Text(0, maxOpened)
	if err := input.Err(); err != nil {
		return nil, err
	}
	l, err := intricacy.ReadLock(text)
	if err != nil {
		var refused drafter
		if errors.As(err, &refused) {
			if draft := refused.Draft(); draft != nil {
				return openedFile{Draft: draft, Fault: err.Error()}, nil
			}
		}
		return nil, err
	}
	s, err := start(ctx, l)
	if err != nil {
		return nil, err
	}
	skips := slices.ContainsFunc(l.Warnings(), func(w error) bool { return strings.Contains(w.Error(), ": this line ") })
	return openedFile{Draft: s.(drafter).Draft(), Solution: ownSolution(l), SkipsLine: skips}, nil
}

func start(ctx context.Context, l *intricacy.Lock) (game.State, error) {
	return intricacy.Game().Start(ctx, game.Setup{Options: wire.Marshal(map[string]string{"lock": l.String()})})
}

func solve(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	l, err := lockIn(input)
	if err != nil {
		return nil, err
	}
	return pickLock(ctx, l.Begin(), page.SearchTime)
}

// check gives a valid file as we would write it, without its solution lines, and the shortest of some solutions that
// opens it. They are those that a draft has had, so one outlives any edit that does not get in its way.
func check(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	l, err := lockIn(input)
	if err != nil {
		return nil, err
	}
	var best []game.Action
	if tried := input.Field("solutions"); !tried.IsNull() {
		for _, solution := range tried.List(0, maxSolutions) {
			var moves []game.Action
			for _, move := range solution.List(0, maxMoves) {
				moves = append(moves, game.Action(move.Int(0, lastMove)))
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if own := ownSolution(l.WithSolution(moves)); own != nil && (best == nil || len(own) < len(best)) {
				best = own
			}
		}
	}
	return map[string]any{"lock": l.WithSolution(nil).String(), "open": l.Begin().Open(), "solution": best}, input.Err()
}

// solutionViews gives a view for each move of a file's own solution.
func solutionViews(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	l, err := lockIn(input)
	if err != nil {
		return nil, err
	}
	s, err := start(ctx, l)
	if err != nil {
		return nil, err
	}
	views := []view{viewOf(page.Moment{State: s})}
	for _, a := range ownSolution(l) {
		before := s.Clone(nil)
		err := cmp.Or(ctx.Err(), s.Step(a))
		if err != nil {
			return nil, err
		}
		views = append(views, viewOf(page.Moment{State: s, Before: before, Steps: []game.Action{a}}))
	}
	return views, nil
}
