package match

import (
	"context"
	"encoding/json"

	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
)

// Turns is a replay as its seats took it. Each turn left one action in it, but for one on which a seat forfeited.
// So a fault's Turn finds the position at which it happened.
type Turns struct {
	// Of lists, for each seat, where each of its turns begins among the actions. If the game is not over, the turn that
	// was not taken is there too, and begins after the last action.
	Of [][]int
	// Next is the seat whose turn was not taken, or -1 if the game is over.
	Next int
}

// TurnsOf plays a replay through. The error says why it cannot be.
func TurnsOf(ctx context.Context, r *replay.Replay) (Turns, error) {
	t, err := table.Load(ctx, r)
	if err != nil {
		return Turns{}, err
	}
	turns := Turns{Of: make([][]int, t.Seats()), Next: -1}
	for i := range r.Actions {
		seat := t.Run.State.Turn()
		if err := t.Follow(ctx, r.Actions[i:i+1]); err != nil {
			return Turns{}, err
		}
		turns.Of[seat] = append(turns.Of[seat], i)
	}
	if !t.Run.Over() {
		turns.Next = t.Run.State.Turn()
		turns.Of[turns.Next] = append(turns.Of[turns.Next], len(r.Actions))
	}
	return turns, nil
}

// followPast plays the match's Past, and counts its turns.
func (r *runner) followPast(ctx context.Context) error {
	run := &r.table.Run
	for _, action := range r.Past {
		seat := run.State.Turn()
		r.turns[seat]++
		if r.Reminded[seat] {
			_, _ = r.Agents[seat].Move(ctx, run) // it has reported any fault, and Follow sees a context that has ended
		}
		if r.stopped() {
			return ErrFault
		}
		if err := r.table.Follow(ctx, []json.RawMessage{action}); err != nil {
			return err
		}
	}
	return nil
}
