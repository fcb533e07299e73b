package agent

import (
	"encoding/json"

	"github.com/playfield/playfield/game"
)

// Placed reports that the exchange has its Seat, After and Action, which the first release did not keep.
func (e Exchange) Placed() bool { return e.Position != "" }

// Actions gives the wire actions that were taken from the answer to be played. The state is that in which it was asked.
func (e Exchange) Actions(g game.Game, state game.State) (list []json.RawMessage) {
	if !e.Placed() && !e.CutOff {
		e.Action = newReader(g, state, false).readAsFirstReleased(e.Text)
	}
	if json.Unmarshal(e.Action, &list) != nil && e.Action != nil {
		return []json.RawMessage{e.Action}
	}
	return list[:min(len(list), maxList)]
}
