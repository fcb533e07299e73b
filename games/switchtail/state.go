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

// Glance answers all of a batch's questions in one call.
func (s *state) Glance(mask []int8, actions int) (score int, over, cutOff bool) {
	set := s.LegalSet()
	*(*[8]int8)(mask), *(*[rules.Actions - 8]int8)(mask[8:]) = spread[uint8(set)], spread[uint8(set>>8)]
	return s.Score(0), set == 0, s.CutOff(actions)
}

// spread gives a byte's bits, lowest first. It is never written to.
var spread = func() (t [256][8]int8) {
	for set := range t {
		for i := range t[set] {
			t[set][i] = int8(set >> i & 1)
		}
	}
	return t
}()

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
