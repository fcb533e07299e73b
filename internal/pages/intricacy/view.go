package intricacy

import (
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/play/page"
)

const (
	wrench             = 0 // its place among the pieces
	wait   game.Action = 0
)

// view is the observation, with the last move and the forces that it gave rise to.
type view struct {
	intricacy.Observation
	Action *game.Action      `json:"action"` // nil after a jump
	Groups []intricacy.Group `json:"groups"`
	Trail  []game.Action     `json:"trail,omitempty"` // after a jump in live play, every move so far
	// Running says that the wrench has a free way ahead, and so would ignore an order.
	Running bool `json:"running"`
}

func viewOf(m page.Moment) view {
	v := view{Observation: m.State.Observe(0).(intricacy.Observation), Groups: []intricacy.Group{}}
	v.Picture = ""
	v.Running = v.Pieces[wrench].Momentum != "" && runsOn(intricacy.PositionOf(m.State))
	if m.Before == nil {
		for _, action := range m.Played {
			move, _ := m.State.ParseMove(action) // it has been played
			v.Trail = append(v.Trail, move.Action)
		}
		return v
	}
	position := intricacy.PositionOf(m.Before)
	for _, a := range m.Steps {
		v.Action, v.Groups = &a, position.Tick(a).Groups
	}
	return v
}

// runsOn waits for one move, in which only the wrench can be a source of the player's phase.
func runsOn(position *intricacy.Position) bool {
	return slices.ContainsFunc(position.Tick(wait).Groups, func(g intricacy.Group) bool {
		return g.Phase == "player" && g.Outcome != "resisted"
	})
}
