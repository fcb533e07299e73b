// Package match drives a table with an agent in each seat, and notes the agents' faults.
package match

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
)

// ErrFault stops a strict match. The fault is the first of those given.
var ErrFault = errors.New("stopped at the first fault")

// Match is who plays a game, and how.
type Match struct {
	Agents []Agent // by seat
	Number int     // its place in a series, from 0
	Strict bool    // stop at the first fault

	// Past is the actions that begin the game, in place of the agents' own. Faults count their turns too.
	Past []json.RawMessage
	// Reminded is the seats whose agents are asked on each of their turns of the Past, so that they remember it.
	// Their answers are not played.
	Reminded map[int]bool
	// Turns, if not 0, leaves the game unfinished rather than give any seat more turns than this after the Past.
	Turns int

	// Asking, if set, is called before an agent chooses, and Answered after. The action is nil if it gave none.
	Asking   func(seat, turn int)
	Answered func(seat, turn int, action json.RawMessage)
	// Moved, if set, is called after each move.
	Moved func(run *game.Run) error
}

// Play takes a table's game to its end, and finishes its Record if it has one. The faults are in the
// order that they first happened, and are given even with an error.
func (m Match) Play(ctx context.Context, t *table.Table) ([]Fault, error) {
	r := &runner{Match: m, table: t, turns: make([]int, len(m.Agents))}
	end, err := r.play(ctx)
	if err == nil && t.Record != nil {
		t.FinishAs(end)
	}
	return r.faults, err
}

// runner is a match in play.
type runner struct {
	Match
	table  *table.Table
	turns  []int // taken, by seat
	faults []Fault
}

func (r *runner) play(ctx context.Context) (replay.End, error) {
	run := &r.table.Run
	for seat, a := range r.Agents {
		err := a.Join(ctx, Seat{
			Game: *r.table.Game, Number: seat, Serial: r.Number*len(r.Agents) + seat + 1,
			Report: func(fault Fault) { r.note(seat, fault) },
		})
		if err != nil {
			return "", err
		}
		defer a.Leave(run)
		if r.stopped() {
			return "", ErrFault
		}
	}
	if err := r.followPast(ctx); err != nil {
		return "", err
	}
	past := slices.Clone(r.turns)
	for !run.Over() {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		if seat := run.State.Turn(); r.Turns > 0 && r.turns[seat]-past[seat] == r.Turns {
			return replay.Unfinished, nil
		}
		if run.Actions == replay.MaxActions { // only a game with no cut-off gets this far
			return replay.Unfinished, nil
		}
		err := r.takeTurn(ctx)
		switch {
		case r.stopped():
			return "", ErrFault
		case errors.Is(err, ErrNoMove), errors.Is(err, ErrForfeit):
			return replay.Forfeit, nil
		case errors.Is(err, ErrOutOfMoves):
			return replay.Unfinished, nil
		case err != nil:
			return "", err
		}
	}
	return replay.EndOf(run), nil
}

func (r *runner) takeTurn(ctx context.Context) error {
	run := &r.table.Run
	seat := run.State.Turn()
	r.turns[seat]++
	move, err := r.ask(ctx, seat)
	if err == nil {
		err = r.take(seat, move)
	}
	if fallback := r.table.Game.Fallback; errors.Is(err, ErrNoMove) && fallback != nil {
		move, err = run.State.ParseMove(fallback)
		if err == nil {
			err = r.take(seat, move)
		}
	}
	return err
}

func (r *runner) ask(ctx context.Context, seat int) (game.Move, error) {
	run := &r.table.Run
	if r.Asking != nil {
		r.Asking(seat, r.turns[seat])
	}
	move, err := r.Agents[seat].Move(ctx, run)
	if r.Answered != nil {
		var action json.RawMessage
		if err == nil {
			action = run.State.FormatMove(move)
		}
		r.Answered(seat, r.turns[seat], action)
	}
	return move, err
}

func (r *runner) take(seat int, move game.Move) error {
	if err := r.table.Play(move); err != nil {
		r.note(seat, Refused(r.table.Run.State.FormatMove(move), err))
		return ErrNoMove
	}
	if r.Moved == nil {
		return nil
	}
	return r.Moved(&r.table.Run)
}

func (r *runner) note(seat int, fault Fault) {
	if i := slices.IndexFunc(r.faults, func(f Fault) bool { return f.Seat == seat && f.Kind == fault.Kind }); i >= 0 {
		r.faults[i].Times++
		return
	}
	fault.Seat, fault.Turn, fault.Times = seat, r.turns[seat], 1
	r.faults = append(r.faults, fault)
}

func (r *runner) stopped() bool { return r.Strict && len(r.faults) > 0 }
