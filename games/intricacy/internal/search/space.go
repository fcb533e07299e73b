package search

import (
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

// space is the states that a search has seen.
type space struct {
	codec
	stateSet
	engine physics.Engine
	state  lock.State // scratch
	packed []uint64   // scratch
}

// begin empties the space of all but one state, which is number 0 and is left in the engine.
func (s *space) begin(l *lock.Lock, from lock.State) {
	s.load(l, from)
	s.reset(s.words)
	s.engine.Load(l)
	s.engine.Set(from)
	s.state = append(s.state[:0], from...)
	s.addCurrent(0)
}

// addCurrent adds the engine's state.
func (s *space) addCurrent(parent int) (id int, added bool) {
	s.packed = s.pack(s.packed[:0], s.engine.State())
	return s.add(s.packed, hashOf(s.packed), parent)
}

// stateOf unpacks a state. The result is good until the next call.
func (s *space) stateOf(id int) lock.State {
	s.unpack(s.state, s.key(id))
	return s.state
}

// path finds the moves from state 0 to another, taking the lowest move wherever two do the same.
func (s *space) path(id int) []lock.Move {
	moves := []lock.Move{}
	for ; id != 0; id = s.parent(id) {
		for m := range s.engine.Successors(s.stateOf(s.parent(id))) {
			s.packed = s.pack(s.packed[:0], s.engine.State())
			if slices.Equal(s.packed, s.key(id)) {
				moves = append(moves, m)
				break
			}
		}
	}
	slices.Reverse(moves)
	return moves
}

// States is how many different states have been seen.
func (s *space) States() int { return s.n }

// Status is how a search stands.
type Status uint8

// The statuses.
const (
	Unfinished Status = iota
	Solved
	Exhausted // every reachable state has been seen, and none is open
)
