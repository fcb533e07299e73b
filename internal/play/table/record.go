package table

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

// recorded is how many actions the Record holds.
func (t *Table) recorded() int {
	if t.Record == nil {
		return 0
	}
	return len(t.Record.Actions)
}

// record takes a move, and adds it to the Record.
func (t *Table) record(move game.Move) error {
	action := t.Run.State.FormatMove(move) // first, since a move may name what its step takes away
	if err := t.step(move); err != nil {
		return err
	}
	t.Record.Actions = append(t.Record.Actions, t.history.pool.Share(action))
	t.history.repeated = game.Move{}
	return nil
}

func (t *Table) step(move game.Move) error {
	before := t.Run.Steps
	if err := t.Run.Apply(move); err != nil {
		return err
	}
	t.history.undone = nil
	if t.Stepped != nil {
		t.Stepped(move.Action, t.Run.Steps-before)
	}
	return nil
}

// Repeat is [Table.Play] for a clock, on a table with a Record. In a game of one seat, a move like the
// clock's last raises that action's count, as far as the wire allows, in place of adding an action.
// That keeps a replay small, and a long game clear of its cut-off.
func (t *Table) Repeat(move game.Move) error {
	longer, action := t.lengthened(move)
	if action == nil {
		err := t.record(move)
		if err == nil && t.Seats() == 1 {
			t.history.repeated = move
		}
		return err
	}
	t.Run.Actions-- // the step counts the action again
	if err := t.step(move); err != nil {
		t.Run.Actions++
		return err
	}
	t.Record.Actions[t.recorded()-1], t.history.repeated = t.history.pool.Share(action), longer
	return nil
}

// lengthened joins a move to the clock's last. The action is nil if they cannot be written as one.
func (t *Table) lengthened(move game.Move) (game.Move, json.RawMessage) {
	last := t.history.repeated
	if last.Count == 0 || last.Action != move.Action {
		return move, nil
	}
	longer := game.Move{Action: move.Action, Count: last.Count + move.Count}
	action := t.Run.State.FormatMove(longer)
	if read, err := t.Run.State.ParseMove(action); err != nil || read != longer {
		return move, nil
	}
	return longer, action
}

// Finish completes the Record where the game stands, with nobody at fault, and gives it.
func (t *Table) Finish() *replay.Replay { return t.FinishAs(replay.EndOf(&t.Run)) }

// FinishAs is [Table.Finish] for a driver that knows better how the game ended.
func (t *Table) FinishAs(end replay.End) *replay.Replay {
	t.Record.Finish(&t.Run, end)
	return t.Record
}

// Load opens a table at the start of a replay's game: under its rules, on its level and with its
// agents' names. None of its actions is played.
func Load(ctx context.Context, r *replay.Replay) (*Table, error) {
	g, err := games.Version(r.Game, r.Version)
	if err != nil {
		return nil, err
	}
	t, err := Open(ctx, g, game.Setup{Seed: r.Seed, Options: r.Options, Level: r.Level})
	if err != nil {
		return nil, err
	}
	t.Record = new(*r)
	t.Record.Actions = make([]json.RawMessage, 0, len(r.Actions))
	return t, nil
}

// Follow plays wire actions, of whichever seats, and records them as they are written. It stops at
// the first that is refused, or when the context ends.
func (t *Table) Follow(ctx context.Context, actions []json.RawMessage) error {
	state := t.Run.State
	t.Run.State = stoppable{state, ctx}
	defer func() { t.Run.State = state }()
	t.history.repeated = game.Move{}
	for _, action := range actions {
		move, err := state.ParseMove(action)
		if err == nil {
			err = t.Run.Apply(move)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			return fmt.Errorf("actions[%d]: %.200s is refused: %w", t.recorded(), wire.Canonical(action), err)
		}
		t.Record.Actions = append(t.Record.Actions, action)
	}
	return nil
}

// stoppable is a state that takes no step once its context has ended, so that a long repeat ends too.
type stoppable struct {
	game.State
	ctx context.Context
}

func (s stoppable) Step(a game.Action) error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	return s.State.Step(a)
}

// Verify plays a replay again, and lists each way in which it differs from what it claims.
// The error is the context's, or is for a replay that this release cannot play at all.
func Verify(ctx context.Context, r *replay.Replay) (differences []string, err error) {
	t, err := Load(ctx, r)
	if err != nil {
		return nil, err
	}
	if !levelHolds(ctx, *t.Game, r) {
		differences = append(differences, fmt.Sprintf("level: seed %d with these options gives another", r.Seed))
	}
	refusal := t.Follow(ctx, r.Actions)
	return append(differences, r.Differences(&t.Run, refusal)...), ctx.Err()
}

// levelHolds reports that a replay's level is the one that its seed and options give. Only a level of an earlier
// generator is taken on trust, since that generator is gone. A replay with no level is played on its seed's.
func levelHolds(ctx context.Context, g game.Game, r *replay.Replay) bool {
	if r.Level == nil || 0 < r.Generator && r.Generator < g.Generator {
		return true
	}
	made, err := Open(ctx, g, game.Setup{Seed: r.Seed, Options: r.Options})
	return err == nil && bytes.Equal(wire.Canonical(made.Record.Level), wire.Canonical(r.Level))
}

// Trace is a record that costs no JSON and no allocation a step, for drivers that take millions of
// single steps and seldom want a replay.
type Trace struct {
	Seed  uint64
	Steps []game.Action // of every seat
}

// Replay plays the traced game again, to write it as a replay.
func (tr Trace) Replay(ctx context.Context, g game.Game, options json.RawMessage) (*replay.Replay, error) {
	t, err := Open(ctx, g, game.Setup{Seed: tr.Seed, Options: options})
	if err != nil {
		return nil, err
	}
	for _, a := range tr.Steps {
		if err := t.Play(game.Move{Action: a, Count: 1}); err != nil {
			return nil, fmt.Errorf("playing the episode again: %w", err)
		}
	}
	return t.Finish(), nil
}
