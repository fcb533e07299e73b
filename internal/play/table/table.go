// Package table is one game in progress: its seats, its built-in opponent, its cut-off, its undo and
// its record. It is the only code that steps a game for someone and writes down what happened. The
// command line, HTTP, MCP, the page and Python are all drivers of it.
package table

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/replay"
)

// Table is one game. It is not safe for concurrent use.
//
// [Open] and [Load] make one that keeps a replay. One that is given only a Game and a Run keeps
// none, and has no undo.
type Table struct {
	Game *game.Game
	Run  game.Run // for drivers to read; only the table steps it

	// Opponent plays every seat but 0. It is nil if the driver holds every seat.
	Opponent *Opponent
	// Record is the replay so far. Its driver names the agents; [Table.Finish] fills in the rest.
	Record *replay.Replay
	// Trace, if set, is kept in place of a Record. It takes single steps only.
	Trace *Trace
	// Stepped, if set, is told of each move that goes into the Record, and of how many steps it took.
	Stepped func(a game.Action, steps int)

	history *history // nil without a Record
}

// DrawSeed draws a seed that nobody can foresee.
func DrawSeed() uint64 {
	var bits [8]byte
	_, _ = rand.Read(bits[:]) // it never fails
	return binary.LittleEndian.Uint64(bits[:]) & game.MaxSeed
}

// Open starts a game. Any error but the context's own names what is wrong with the setup.
func Open(ctx context.Context, g game.Game, setup game.Setup) (*Table, error) {
	state, err := g.Start(ctx, setup)
	if err != nil {
		return nil, err
	}
	return &Table{
		Game: &g, Run: game.Run{State: state, Seed: setup.Seed},
		Record: replay.New(g, setup, state), history: &history{first: state.Clone(nil), pool: replay.Pool{}},
	}, nil
}

// Seats is how many seats the game has.
func (t *Table) Seats() int { return t.Run.State.Shape().Seats }

// Play takes a move for the seat to act. The error is a [game.Refusal], and then nothing has changed.
func (t *Table) Play(move game.Move) error {
	if t.Record != nil {
		return t.record(move)
	}
	err := t.Run.Apply(move)
	if err == nil && t.Trace != nil {
		t.Trace.Steps = append(t.Trace.Steps, move.Action)
	}
	return err
}

// Step is a quicker [Table.Play] of one step, for a table with no Record whose run takes no repeats and is not cut off.
func (t *Table) Step(a game.Action) error {
	if err := t.Run.State.Step(a); err != nil {
		return err
	}
	t.Run.Actions++
	t.Run.Steps++
	if t.Trace != nil {
		t.Trace.Steps = append(t.Trace.Steps, a)
	}
	return nil
}

// OpponentsTurn reports that the table's own opponent is to act.
func (t *Table) OpponentsTurn() bool {
	return t.Opponent != nil && t.Run.State.Turn() != 0 && !t.Run.Over()
}

// PlayOpponents plays the opponent's seats until it is the driver's turn or the game is over.
func (t *Table) PlayOpponents(ctx context.Context) error {
	for t.OpponentsTurn() {
		err := ctx.Err()
		if err == nil {
			err = t.Play(t.Run.Ask(t.Opponent.player))
		}
		if err != nil {
			return fmt.Errorf("playing the other seats: %w", err)
		}
	}
	return nil
}

// Act takes the driver's move and the opponent's answers, as one turn that [Table.Undo] can take back.
// After any error the game and its Record are as they were, even if the context ended among the opponent's
// moves. Stepped and a Trace are not taken back, so a driver that has either gives a context that does not end.
func (t *Table) Act(ctx context.Context, move game.Move) error {
	// A run owes no repeats between the driver's turns, so these four fields are all of it.
	before := game.Run{Seed: t.Run.Seed, Actions: t.Run.Actions, Steps: t.Run.Steps}
	if t.Opponent != nil {
		before.State = t.Run.State.Clone(nil)
	}
	mark := t.recorded()
	var past history
	if t.Record != nil {
		past = *t.history
	}
	if err := t.Play(move); err != nil {
		return err
	}
	err := t.PlayOpponents(ctx)
	if err != nil {
		t.Run = before
	}
	switch {
	case t.Record == nil:
	case err != nil:
		t.Record.Actions, *t.history = t.Record.Actions[:mark], past
	default:
		t.history.marks = append(t.history.marks, mark)
	}
	return err
}
