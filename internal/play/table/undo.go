package table

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/replay"
)

// history is what a table needs, beside its Record, to go back and forth.
type history struct {
	first    game.State
	marks    []int               // where in the Record's actions each of the driver's turns begins
	undone   [][]json.RawMessage // the turns that can be taken again, the next one last
	repeated game.Move           // the last action, if [Table.Repeat] took it and may lengthen it
	pool     replay.Pool         // of the Record's actions
}

// Restore takes up a game from its replay so far and its [Table.Marks].
func Restore(ctx context.Context, r *replay.Replay, marks []int) (*Table, error) {
	if !slices.IsSorted(marks) || len(marks) > 0 && (marks[0] < 0 || marks[len(marks)-1] >= len(r.Actions)) {
		return nil, errors.New("marks: want places among the actions, in order")
	}
	t, err := Load(ctx, r)
	if err != nil {
		return nil, err
	}
	t.history.marks = marks
	return t, t.Follow(ctx, r.Actions)
}

// First is the state in which the game began. The caller must not change it.
func (t *Table) First() game.State { return t.history.first }

// Marks says where in the Record's actions each of the driver's turns begins.
func (t *Table) Marks() []int { return t.history.marks }

// CanUndo reports that there is a turn to take back.
func (t *Table) CanUndo() bool { return t.history != nil && len(t.history.marks) > 0 }

// CanRedo reports that a turn was taken back, and nothing has been played since.
func (t *Table) CanRedo() bool { return t.history != nil && len(t.history.undone) > 0 }

// Join makes the driver's last two turns into one, which is taken back as a whole.
func (t *Table) Join() {
	if h := t.history; len(h.marks) > 1 {
		h.marks = h.marks[:len(h.marks)-1]
	}
}

// Undo goes back to just before the driver's last turn, even from the end of the game.
func (t *Table) Undo() error {
	if !t.CanUndo() {
		return game.Refusal("nothing_to_undo")
	}
	h, actions := t.history, t.Record.Actions
	mark := h.marks[len(h.marks)-1]
	h.marks, h.undone = h.marks[:len(h.marks)-1], append(h.undone, slices.Clone(actions[mark:]))
	t.Run = game.Run{State: h.first.Clone(t.Run.State), Seed: t.Run.Seed}
	t.Record.Actions = actions[:0]
	return t.Follow(context.Background(), actions[:mark])
}

// Redo takes again the turn that was last taken back.
func (t *Table) Redo() error {
	if !t.CanRedo() {
		return game.Refusal("nothing_to_redo")
	}
	h := t.history
	turn := h.undone[len(h.undone)-1]
	h.marks, h.undone = append(h.marks, t.recorded()), h.undone[:len(h.undone)-1]
	return t.Follow(context.Background(), turn)
}

// Retrace puts a game of one seat where some wire actions lead from its start, with each as a turn. If that is on the
// way that the game has taken, the turns beyond it can be taken again by [Table.Redo].
// After an error nothing has changed.
func (t *Table) Retrace(actions []json.RawMessage) error {
	again := Table{
		Game: t.Game, Run: game.Run{State: t.First().Clone(nil), Seed: t.Run.Seed},
		Record: &replay.Replay{Actions: []json.RawMessage{}}, history: &history{first: t.First(), pool: t.history.pool},
	}
	for i, action := range actions {
		move, err := again.Run.State.ParseMove(action)
		if err == nil {
			err = again.Act(context.Background(), move)
		}
		if err != nil {
			return fmt.Errorf("actions[%d]: %w", i, err)
		}
	}
	turns := t.turns()
	shared := min(len(actions), len(turns))
	same := func(turn []json.RawMessage, a json.RawMessage) bool { return len(turn) == 1 && bytes.Equal(turn[0], a) }
	if slices.EqualFunc(turns[:shared], again.Record.Actions, same) {
		again.history.undone = turns[shared:]
		slices.Reverse(again.history.undone)
	}
	t.Run, t.Record.Actions, t.history = again.Run, again.Record.Actions, again.history
	return nil
}

// turns lists the driver's turns so far, and then those that can be taken again.
func (t *Table) turns() [][]json.RawMessage {
	turns, actions := slices.Clone(t.history.undone), t.Record.Actions
	for _, mark := range slices.Backward(t.history.marks) {
		turns, actions = append(turns, actions[mark:]), actions[:mark]
	}
	slices.Reverse(turns)
	return turns
}
