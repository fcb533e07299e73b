package switchtail

import (
	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

// state fits the rules to the contract. It shows the board only as it is served.
type state struct{ rules.State }

func (s *state) Shape() game.Shape {
	return game.Shape{Seats: 1, Actions: rules.Actions, Features: featureCount}
}

func (s *state) Turn() int               { return 0 }
func (s *state) Score(int) int           { return s.State.Score() }
func (s *state) CutOff(actions int) bool { return actions >= rules.MaxMoves }

func (s *state) Clone(into game.State) game.State {
	clone, ok := into.(*state)
	if !ok {
		clone = new(state)
	}
	*clone = *s
	return clone
}

func (s *state) served() (b rules.Board) {
	s.Serve(&b)
	return b
}
