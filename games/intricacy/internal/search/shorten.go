package search

import (
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

// shortener looks for shorter forms of a solution.
type shortener struct {
	space
	from  lock.State
	moves []lock.Move
	// stop is asked from time to time, with the best so far and the bytes in use, whether to give up.
	stop func(sofar []lock.Move, bytes int64) bool

	known  stateSet // the states that the solution passes through
	detour []uint8  // by state, the fewest moves since one of those
}

// Shorten drops moves that are not needed and looks for short cuts of ever greater width, until a
// search for them has more than so many states or stop says so. The result is still a solution.
func Shorten(
	l *lock.Lock, from lock.State, moves []lock.Move, states int, stop func(sofar []lock.Move, bytes int64) bool,
) []lock.Move {
	s := shortener{from: from, moves: moves, stop: stop}
	s.begin(l, from)
	s.prune()
	for width := 2; width < min(len(s.moves), 255); width++ {
		before := len(s.moves)
		finished := s.shortCut(uint8(width), states)
		if !finished {
			break
		}
		s.prune()
		if len(s.moves) < before {
			width = max(1, width-3) // the new way has new neighbours, and narrow searches are cheap
		}
	}
	return s.moves
}

// trace lists the states before each move of the solution.
func trace(e *physics.Engine, from lock.State, moves []lock.Move) []lock.State {
	states := make([]lock.State, len(moves))
	e.Set(from)
	for i, m := range moves {
		states[i] = slices.Clone(e.State())
		e.Tick(m)
	}
	return states
}

// prune cuts out runs of moves, or replaces them with one move, wherever the rest still opens the lock.
func (s *shortener) prune() {
	const longestRun = 12
	states := trace(&s.engine, s.from, s.moves)
	var rest []lock.Move
	try := func(at int, stand []lock.Move, run int) bool {
		rest = append(append(rest[:0], stand...), s.moves[at+run:]...)
		after, ok := s.engine.OpensFrom(states[at], rest)
		if ok {
			s.moves = slices.Concat(s.moves[:at], rest[:after])
		}
		return ok
	}
	for at := len(s.moves) - 1; at >= 0 && !s.stop(s.moves, 0); at-- {
		for run := min(longestRun, len(s.moves)-at); run > 0; run = min(run-1, len(s.moves)-at) {
			cut := try(at, nil, run)
			for m := lock.Wait; !cut && run > 1 && m < lock.Moves; m++ {
				cut = try(at, []lock.Move{m}, run)
			}
		}
	}
}

// shortCut searches breadth first among the states that are at most width moves off the solution's
// way. It reports whether it finished.
func (s *shortener) shortCut(width uint8, states int) bool {
	way := trace(&s.engine, s.from, s.moves)
	s.begin(s.engine.Lock(), s.from)
	s.known.reset(s.words)
	for _, state := range way {
		s.packed = s.pack(s.packed[:0], state)
		s.known.add(s.packed, hashOf(s.packed), 0)
	}
	s.detour = append(s.detour[:0], 0)
	for parent := 0; parent < s.n; parent++ {
		if parent%checkEvery == 0 {
			bytes := s.bytesFor(s.n+checkEvery*int(lock.Moves)) + 5*int64(s.n)
			if s.n > states || s.stop(s.moves, bytes) {
				return false
			}
		}
		if s.detour[parent] >= width {
			continue
		}
		opened := s.expand(parent)
		if opened {
			s.moves = s.path(s.n - 1)
			break
		}
	}
	return true
}

const checkEvery = 256 // states expanded between calls of stop

// expand adds a state's successors, up to the first that is open, and reports whether one is.
func (s *shortener) expand(parent int) bool {
	for range s.engine.Successors(s.stateOf(parent)) {
		detour := s.detour[parent] + 1
		id, added := s.addCurrent(parent)
		if !added {
			s.detour[id] = min(s.detour[id], detour)
			continue
		}
		if s.engine.Open() {
			return true
		}
		if onWay, _ := s.known.find(s.packed, hashOf(s.packed)); onWay >= 0 {
			detour = 0
		}
		s.detour = append(s.detour, detour)
	}
	return false
}
