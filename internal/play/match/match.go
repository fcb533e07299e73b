// Package match plays one game between agents.
package match

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/play/replay"
)

// ErrFault stops a strict match. The fault is the result's first.
var ErrFault = errors.New("stopped at the first fault")

// Match is a game and who plays it.
type Match struct {
	Game   game.Game
	Agents []agent.Agent // by seat
	Number int           // its place in a series, from 0
	Strict bool          // stop at the first fault

	// Moved, if set, is called after each move with its wire action.
	Moved func(run *game.Run, action json.RawMessage) error
}

// Result is how a match went.
type Result struct {
	End    replay.End
	Faults []Fault // in the order they first happened
}

// Fault is the first fault of one kind by one seat.
type Fault struct {
	agent.Fault
	Seat  int `json:"seat"`
	Turn  int `json:"turn"`  // the seat's own, from 1; 0 while it was loading
	Times int `json:"times"` // that the kind came up in this game
}

// table is a match in play.
type table struct {
	Match
	run    *game.Run
	turns  []int
	result Result
}

// Play takes a run to its end. The faults are given even with an error.
func (m Match) Play(ctx context.Context, run *game.Run) (Result, error) {
	t := &table{Match: m, run: run, turns: make([]int, len(m.Agents))}
	err := t.play(ctx)
	return t.result, err
}

// Record is [Match.Play], and fills in the replay that was begun with the run.
func (m Match) Record(ctx context.Context, record *replay.Replay, run *game.Run) (Result, error) {
	moved := m.Moved
	m.Moved = func(run *game.Run, action json.RawMessage) error {
		record.Actions = append(record.Actions, action)
		if moved == nil {
			return nil
		}
		return moved(run, action)
	}
	result, err := m.Play(ctx, run)
	if err == nil {
		record.Finish(run, result.End)
	}
	return result, err
}

func (t *table) play(ctx context.Context) error {
	for seat, a := range t.Agents {
		err := a.Join(ctx, agent.Seat{
			Game: t.Game, Number: seat, Serial: t.Number*len(t.Agents) + seat + 1,
			Report: func(fault agent.Fault) { t.note(seat, fault) },
		})
		if err != nil {
			return err
		}
		defer a.Leave(t.run)
		if t.stopped() {
			return ErrFault
		}
	}
	for !t.run.Over() {
		if err := ctx.Err(); err != nil {
			return err
		}
		switch err := t.takeTurn(ctx); {
		case t.stopped():
			return ErrFault
		case errors.Is(err, agent.ErrNoMove), errors.Is(err, agent.ErrForfeit):
			t.result.End = replay.Forfeit
			return nil
		case errors.Is(err, agent.ErrOutOfMoves):
			t.result.End = replay.Unfinished
			return nil
		case err != nil:
			return err
		}
	}
	t.result.End = replay.EndOf(t.run)
	return nil
}

func (t *table) takeTurn(ctx context.Context) error {
	seat := t.run.State.Turn()
	t.turns[seat]++
	move, err := t.Agents[seat].Move(ctx, t.run)
	if err == nil {
		err = t.apply(seat, move)
	}
	if errors.Is(err, agent.ErrNoMove) && t.Game.Fallback != nil {
		move, err = t.run.State.ParseMove(t.Game.Fallback)
		if err == nil {
			err = t.apply(seat, move)
		}
	}
	return err
}

func (t *table) apply(seat int, move game.Move) error {
	action := t.run.State.FormatMove(move) // first, since a move may name what its step takes away
	if err := t.run.Apply(move); err != nil {
		t.note(seat, agent.Refused(action, err))
		return agent.ErrNoMove
	}
	if t.Moved == nil {
		return nil
	}
	return t.Moved(t.run, action)
}

func (t *table) note(seat int, fault agent.Fault) {
	faults := t.result.Faults
	if i := slices.IndexFunc(faults, func(f Fault) bool { return f.Seat == seat && f.Kind == fault.Kind }); i >= 0 {
		faults[i].Times++
		return
	}
	t.result.Faults = append(t.result.Faults, Fault{Fault: fault, Seat: seat, Turn: t.turns[seat], Times: 1})
}

func (t *table) stopped() bool { return t.Strict && len(t.result.Faults) > 0 }
