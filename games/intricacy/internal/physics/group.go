package physics

import (
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// group is the forces that one source needs, none of which is resisted.
type group struct {
	from, to int      // its part of grower.forces; the source's own force is first
	spring   int      // its source, or NoSpring
	ways     forceSet // the directions and senses of all its forces
	onWrench forceSet
	blocked  bool
	reported int // its place in the report, if there is one
}

// grower is the scratch storage for growing a phase's groups.
//
// The rules try every demand of a force, in a set order, even once one has failed. That shows only
// in what a resisted group is left holding, which matters only to a moving wrench. So meet gives
// up at the first failure, and exhaust grows a resisted group again when its contents are needed.
type grower struct {
	groups           []group
	forces           []Force    // of every group so far, then of the one being grown
	held             []forceSet // by piece, the forces of the group in hand; all empty between uses
	demands          []demand   // a stack
	resistedOnWrench forceSet   // in all the resisted groups

	// A force that has failed would fail again, and remembering so keeps a train of gears, each with
	// a claw to fall back on, from taking exponential time.
	failedIn []uint64 // by force, the last era in which it failed
	era      uint64
}

func (g *grower) reserve(pieces int) {
	g.groups = slices.Grow(g.groups[:0], pieces)
	g.forces = slices.Grow(g.forces[:0], 8*pieces)
	g.demands = slices.Grow(g.demands[:0], 16*pieces)
	g.held, g.failedIn = zeroed(g.held, pieces), zeroed(g.failedIn, 8*pieces)
}

func (g *grower) dropGroups() {
	g.groups, g.forces, g.resistedOnWrench = g.groups[:0], g.forces[:0], 0
	g.forget()
}

// forget drops the memory of failures, which holds only while the same forces are taken as given.
func (g *grower) forget() { g.era++ }

func (g *grower) forcesOf(group *group) []Force { return g.forces[group.from:group.to] }

func (g *grower) holds(f Force) bool { return g.held[f.Piece()]&f.bit() != 0 }

func (g *grower) add(f Force) {
	g.held[f.Piece()] |= f.bit()
	g.forces = append(g.forces, f)
}

// rollBack takes out the forces that were added since there were n.
func (g *grower) rollBack(n int) {
	for _, f := range g.forces[n:] {
		g.held[f.Piece()] &^= f.bit()
	}
	g.forces = g.forces[:n]
}

// release empties held, given forces that name every piece for which it holds any.
func (g *grower) release(forces []Force) {
	for _, f := range forces {
		g.held[f.Piece()] = 0
	}
}

// grow grows a source's group. It reports false if the group is resisted.
func (e *Engine) grow(s source) bool {
	base, f := len(e.forces), s.first
	ok := e.meetSource(f)
	if !ok && s.second != noForce && s.second != f {
		f = s.second
		ok = e.meetSource(f)
	}
	if !ok {
		e.resisted(f, int(s.spring))
		return false
	}
	g := group{from: base, to: len(e.forces), spring: int(s.spring), onWrench: e.held[lock.TheWrench]}
	for _, member := range e.forces[base:] {
		g.ways |= member.bit()
		e.held[member.Piece()] = 0
	}
	if e.report != nil {
		g.reported = e.report.add(Group{Phase: e.phase, Spring: g.spring, Forces: slices.Clone(e.forces[base:])})
	}
	e.groups = append(e.groups, g)
	return true
}

// meetSource is meet, except that the player's own forces are never resisted.
func (e *Engine) meetSource(f Force) bool {
	if e.phase != Player {
		return e.meet(f)
	}
	e.forget()
	return e.meetDemands(f)
}

// meet adds a force to the group with all that it needs, or fails and leaves the group as it was.
func (e *Engine) meet(f Force) bool {
	if e.holds(f) {
		return true
	}
	if piece := f.Piece(); (e.resists[piece]|e.jammed[piece])&f.bit() != 0 || e.failedIn[f] == e.era {
		return false
	}
	return e.meetDemands(f)
}

func (e *Engine) meetDemands(f Force) bool {
	forces, demands := len(e.forces), len(e.demands)
	e.add(f)
	ok := true
	for _, d := range e.demandsOf(f) {
		ok = e.meet(d.first) || d.second != noForce && e.meet(d.second)
		if !ok {
			e.failedIn[f] = e.era
			e.rollBack(forces)
			break
		}
	}
	e.demands = e.demands[:demands]
	return ok
}

// resisted takes note of a group whose source's last alternative, f, has failed. Only a spring's
// group can stop the wrench by what it holds: in the player phase a moving wrench either takes the
// same step by itself, or is stopped in any case.
func (e *Engine) resisted(f Force, spring int) {
	if e.report == nil && (e.phase != Environment || !e.wrenchExposed()) {
		if f.Piece() == lock.TheWrench {
			e.resistedOnWrench |= f.bit()
		}
		return
	}
	base := len(e.forces)
	if e.report != nil {
		e.report.add(Group{Phase: e.phase, Spring: spring, Outcome: Resisted})
	}
	e.exhaust(f)
	e.resistedOnWrench |= e.held[lock.TheWrench]
	if e.report != nil {
		e.report.last().Forces = slices.Clone(e.forces[base:])
	}
	e.rollBack(base)
	e.forget()
}

// wrenchExposed reports that a force might push the wrench along its way: something that can move
// is right behind it, or something with arms is beside it.
func (e *Engine) wrenchExposed() bool {
	wrench := e.pose[lock.TheWrench]
	if wrench.Aim == 0 {
		return false
	}
	behind := wrench.Aim.First().Opposite()
	for d := range hex.Dirs {
		switch o := e.board.At(wrench.At.Next(d)); {
		case o == 0 || int(o) > e.movers:
		case d == behind, o > 0 && e.pieces[o-1].Arms != 0:
			return true
		}
	}
	return false
}

// exhaust adds a force to the group and tries all its demands in the original's order, keeping
// whatever is added on the way to a failure.
func (e *Engine) exhaust(f Force) {
	base := len(e.demands)
	e.add(f)
	demands := e.demandsOf(f)
	slices.SortFunc(demands, e.originalOrder)
	for _, d := range demands {
		last := d.first
		if d.second != noForce {
			// A first alternative leaves no trace if it fails, so meet can try it in place of exhaust.
			e.forget()
			met := e.meet(d.first)
			if met {
				continue
			}
			last = d.second
		}
		switch {
		case e.holds(last):
		case e.resists[last.Piece()]&last.bit() == 0:
			e.exhaust(last)
		case e.report != nil:
			e.report.last().addObstacle(last, e.contact(d))
		}
	}
	e.demands = e.demands[:base]
}

// contact is the cell at which a demand is made on its piece.
func (e *Engine) contact(d demand) hex.Cell {
	if d.at != 0 {
		return d.at.Cell()
	}
	s := &e.springs[d.via]
	if d.first.Piece() == s.Root {
		return e.spans[d.via].root.Cell()
	}
	return (e.pose[s.End].At + s.EndSpot).Cell()
}
