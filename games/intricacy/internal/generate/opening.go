package generate

import (
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// roomy is the least size at which a mechanism could lie too far from the entrance for a short solution.
const roomy = 9

// opening makes a draft to grow from: a bolt, a mechanism for each extra rule, and passages to them. It gives nil
// if that does not fit, does not open or does not need the rules.
func (m *maker) opening() *solved {
	first, door := &draft{size: m.Size, extras: m.With}, lock.Entrance(m.Size)
	rooms := m.addMechanisms(first)
	if rooms == nil {
		return nil
	}
	for _, room := range rooms {
		reached := first.addAccess(&m.rng, room[0])
		if !reached {
			return nil
		}
	}
	first.carve(door.Go(hex.NE, 1), door.Go(hex.E, 1))
	now := m.solve(first, nil)
	if now == nil || !m.needs(now) {
		return nil
	}
	return now
}

// addMechanisms puts in the bolt and the latches that hold it. It gives their approaches, or nil if something
// did not fit.
func (m *maker) addMechanisms(d *draft) []approach {
	latches := m.drawLatches()
	var pull stride
	var room approach
	var fitted bool
	// A gap is in the bolt or in a pin, and a ball's alley leaves no room for a pin.
	if m.With.Gaps && (m.With.Rolling || m.rng.IntN(3) > 0) {
		pull.dir = boltWay(&m.rng)
		room, fitted = d.addGappedBolt(&m.rng, pull.dir, m.Grade.reach)
		fitted = fitted && d.free(room...)
	} else {
		pull, fitted = d.addBolt(&m.rng, m.Grade.reach)
		room = approach{pull.from()}
		if m.With.Gaps {
			latches = append(latches, (*draft).addGappedPin)
		}
	}
	if !fitted {
		return nil
	}
	rooms := []approach{room}
	for _, add := range latches {
		room = m.addLatch(d, add, pull.dir, slices.Concat(rooms...))
		if room == nil {
			return nil
		}
		rooms = append(rooms, room)
	}
	return rooms
}

// drawLatches chooses what is to make the lock need rolling balls and tracks. One latch serves for both.
func (m *maker) drawLatches() []latch {
	if !m.With.Rolling {
		if m.With.Tracks {
			return []latch{handSlider}
		}
		return nil
	}
	strike := pick(&m.rng, []striker{(*draft).addFlipper, (*draft).addPlunger})
	choices := []latch{struck((*draft).addCatch, strike), jamming(strike)}
	if m.With.Tracks {
		choices = []latch{struck((*draft).addSlidingLatch, strike), struck((*draft).addCatch, (*draft).addShunter)}
	}
	return []latch{pick(&m.rng, choices)}
}

// addLatch tries a latch in front of the bolt until it fits and leaves some cells free. It gives nil if it never does.
func (m *maker) addLatch(d *draft, add latch, back hex.Dir, spared []hex.Cell) approach {
	const tries = 100
	var ahead []stride
	for _, c := range d.parts[0].Cells {
		near := m.Size < roomy || hex.Distance(c, lock.Entrance(m.Size)) <= 2*m.Grade.reach
		if next := c.Go(back, 1); near && d.free(next) && !slices.Contains(spared, next) {
			ahead = append(ahead, stride{next, back})
		}
	}
	before := *d // a latch only appends to the parts, so they need no copy
	for try := 0; try < tries && len(ahead) > 0; try++ {
		m.worked++
		room, fitted := add(d, &m.rng, pick(&m.rng, ahead))
		if fitted && d.free(room...) && d.free(spared...) {
			return room
		}
		*d = before
	}
	return nil
}
