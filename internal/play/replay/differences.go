package replay

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield/game"
)

// ActionsHold reports that the actions are those that ActionsDigest records, if there is one.
func (r *Replay) ActionsHold() bool {
	return r.ActionsDigest == "" || r.ActionsDigest == actionsDigest(r.Actions)
}

// Differences lists each of the replay's claims that does not hold. The run has played the replay's
// actions, up to the one that it refused if refusal is not nil.
func (r *Replay) Differences(run *game.Run, refusal error) (differences []string) {
	differs := func(format string, args ...any) { differences = append(differences, fmt.Sprintf(format, args...)) }

	actionsHold := r.ActionsHold()
	if !actionsHold {
		differs("actions: they are not the ones that actionsDigest records")
	}
	if refusal != nil {
		differs("%v", refusal)
	}
	if scores := Scores(run.State); !slices.Equal(scores, r.Scores) {
		differs("scores: it claims %v, and playing it gives %v", r.Scores, scores)
	}
	if end := EndOf(run); end != r.End && (end != Unfinished || r.End != Forfeit) {
		differs("end: it claims %s, and playing it gives %s", r.End, end)
	}
	if seats := run.State.Shape().Seats; seats != len(r.Agents) {
		differs("agents: it names %d, and the game seats %d", len(r.Agents), seats)
	}
	if digestHolds := digestOf(run) == r.Digest; !digestHolds && actionsHold {
		differs("digest: seed %d with these options and actions does not end in the state that it records", r.Seed)
	} else if !digestHolds {
		differs("digest: the game does not end in the state that it records")
	}
	return differences
}
