package game

import "encoding/json"

// Run drives a state with moves: it expands repeats, letting other seats act in between, and
// counts actions against the game's cut-off. Set State and Seed to begin one.
type Run struct {
	State   State
	Seed    uint64 // names the built-in players' streams
	Actions int    // moves applied; a repeat counts once
	Steps   int    // single steps taken

	owed []Move // by seat, the steps that its last move has yet to take
	rng  Rand
}

// Truncated reports that the run was cut off before its rules ended it.
func (r *Run) Truncated() bool { return r.State.CutOff(r.Actions) && !r.State.Over() }

// Over reports that the run takes no more moves, for either reason.
func (r *Run) Over() bool { return r.State.Over() || r.State.CutOff(r.Actions) }

// LegalActions lists the wire actions that the run accepts, as single steps. It is never nil.
func (r *Run) LegalActions() []json.RawMessage {
	if r.Over() {
		return []json.RawMessage{}
	}
	legal := r.State.Legal(make([]Action, 0, 16))
	actions := make([]json.RawMessage, len(legal))
	for i, a := range legal {
		actions[i] = r.State.FormatMove(Move{Action: a, Count: 1})
	}
	return actions
}

// Apply takes a move for the seat to act, then plays on until a seat needs a new move. The error
// is the [Refusal] of the move's first step; a later step that is refused just ends the repeat.
func (r *Run) Apply(m Move) error {
	if r.State.CutOff(r.Actions) && !r.State.Over() { // Truncated, which is too long to be inlined
		return GameOver
	}
	var seat int
	if m.Count > 1 {
		seat = r.State.Turn()
	}
	if err := r.State.Step(m.Action); err != nil {
		return err
	}
	r.Actions++
	r.Steps++
	if m.Count > 1 {
		if r.owed == nil {
			r.owed = make([]Move, r.State.Shape().Seats)
		}
		r.owed[seat] = Move{Action: m.Action, Count: m.Count - 1}
	}
	if r.owed != nil {
		r.repeat()
	}
	return nil
}

func (r *Run) repeat() {
	for !r.State.Over() {
		owed := &r.owed[r.State.Turn()]
		if owed.Count == 0 {
			return
		}
		if err := r.State.Step(owed.Action); err != nil {
			owed.Count = 0
			return
		}
		owed.Count--
		r.Steps++
	}
}

// Ask gives a built-in player's move for the seat to act. The player draws from a stream of its
// own, named by the seed and the step, so a run resumed with those two gets the same moves.
func (r *Run) Ask(p Player) Move {
	r.rng = NewRand(r.Seed, "player", r.Steps)
	return Move{Action: p.Choose(r.State, &r.rng), Count: 1}
}
