package task

import (
	"context"
	"errors"
	"slices"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/contest/outcome"
)

// Erasable is the journal of a game in which a model may meet a program.
type Erasable interface {
	agent.Journal
	// Erase drops all that has been added.
	Erase(ctx context.Context) error
}

// HasProgram reports that a seat is run in a process of its own, against the clock.
func (t Task) HasProgram() bool {
	return slices.ContainsFunc(t.Seats, func(seat Seat) bool { return seat.IsProgram() })
}

// Resume is [Machine.Play] for a game that may have been broken off. A program need not play as it did before.
// If it does not, the model's answers no longer fit, and the game begins again.
func (m Machine) Resume(ctx context.Context, t Task, journal agent.Journal) (outcome.Outcome, error) {
	o, err := m.Play(ctx, t, journal)
	erasable, ok := journal.(Erasable)
	if !ok || !t.HasProgram() || !errors.Is(err, agent.ErrOtherGame) {
		return o, err
	}
	if err := erasable.Erase(ctx); err != nil {
		return o, err
	}
	return m.Play(ctx, t, journal)
}
