package generate

import (
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/search"
)

// slack multiplies the grade's limit on states for a lock with pieces taken out, whose tools have more room.
const slack = 4

// anyLength is more moves than any search gets to.
const anyLength = 1 << 20

// finish takes out what plays no part, and reports whether what is left is a lock worth having. If
// it is not, it returns a draft to go on from, or nil.
func (m *maker) finish(now *solved) (*solved, bool) {
	now = m.pruneParts(now)
	if now == nil || !m.worthy(now) {
		return now, false
	}
	for tight := now; m.going(); {
		bare := m.pruneWalls(now)
		if bare == nil || bare == now {
			return bare, bare != nil
		}
		now = m.pruneParts(bare)
		if now == nil || !m.worthy(now) {
			return tight, false
		}
	}
	return nil, false
}

// worthy reports that a lock has parts enough, and cannot be opened by moving the bolt alone.
func (m *maker) worthy(now *solved) bool {
	if len(now.parts) < m.Grade.parts {
		return false
	}
	l := now.lock
	bolt := slices.IndexFunc(l.Pieces, func(p lock.Piece) bool { return slices.Contains(p.Cells, lock.BoltHole(l.Size)) })
	onlyTheBolt := func(s lock.State) bool {
		for i := lock.Tools; i < len(s); i++ {
			if i != bolt && s[i] != l.Start[i] {
				return false
			}
		}
		return true
	}
	question := search.Question{Lock: l, Allow: onlyTheBolt, Moves: anyLength, States: slack * m.Grade.states}
	return m.ask(question).Status == search.Exhausted
}

// retry solves a lock with a piece taken out. The piece played no part if the shortest solution is
// as long as before and still needs the extra rules; then the lock without it is returned.
func (m *maker) retry(now *solved, without *draft) (idle *solved, decided bool) {
	l, err := without.build(m.frame)
	if err != nil {
		return nil, true
	}
	answer := m.ask(search.Question{Lock: l, Moves: len(now.solution), States: slack * m.Grade.states})
	idle = &solved{without, l, answer.Solution}
	if len(idle.solution) == len(now.solution) && m.needs(idle) {
		return idle, true
	}
	return nil, answer.Status != search.Unfinished || answer.TooLong
}

// pruneParts takes out moving parts until each is shown to matter. It gives nil if that cannot be shown,
// unless the lock has extra rules: without its striker, a ball often has too many places to roll to.
func (m *maker) pruneParts(now *solved) *solved {
	for i := 1; i < len(now.parts); i++ {
		without := now.clone()
		without.parts = slices.Delete(without.parts, i, i+1)
		idle, decided := m.retry(now, without)
		if !decided && !m.hasExtras() || !m.going() {
			return nil
		}
		if idle != nil {
			now, i = idle, 0
		}
	}
	return now
}

// pruneWalls takes out each wall that is shown not to matter, or gives nil if the work runs out. A wall stays if it
// holds a spring, or if the tools would have so much room without it that the search cannot tell.
func (m *maker) pruneWalls(now *solved) *solved {
	for _, wall := range now.walls() {
		if !m.going() {
			return nil
		}
		if slices.ContainsFunc(wall, func(c hex.Cell) bool { return !now.free(c) }) {
			continue
		}
		without := now.clone()
		without.carve(wall...)
		if idle, _ := m.retry(now, without); idle != nil {
			now = idle
		}
	}
	return now
}
