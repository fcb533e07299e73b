// Package physics plays a lock, tick by tick. It follows the rules in order: tick.go has the
// phases, demand.go what a force demands, group.go how a group grows, and clash.go how groups settle.
// successors.go tries every move at once, for the searches.
package physics

import (
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// Engine holds one state of a lock, and the storage to work out its ticks without allocating. The zero
// value is ready for [Engine.Load]. An engine is not safe for concurrent use.
type Engine struct {
	lock    *lock.Lock
	pieces  []lock.Piece
	springs []lock.Spring
	movers  int         // how many pieces can move; they come first
	pose    []lock.Pose // by piece, fixed ones included

	// The board is brought up to date only when it is needed. All through a phase it shows the
	// state at the start of that phase.
	board  hex.Board[occupant]
	shown  []lock.Pose // by piece, the pose that the board shows
	spans  []span      // by spring, what the board shows
	stale  bool        // pose may differ from shown
	redraw []int       // scratch for refresh

	phase   Phase
	turning bool       // this is the player phase of a turn move
	resists []forceSet // by piece, in this phase
	jammed  []forceSet // by piece, pushes across a spring whose root can never be pushed
	noted   []source   // the spring sources of this tick
	pushed  []bool     // by piece, the rolling balls that have moved in this tick

	grower
	trial
	report *Report // nil unless the tick is being explained
}

// occupant is what lies on a cell: nothing (0), a piece (its place + 1) or a spring (^its place).
type occupant int16

type span struct {
	root   hex.Spot
	length int
}

// New makes an engine in a lock's starting state.
func New(l *lock.Lock) *Engine {
	e := &Engine{}
	e.Load(l)
	return e
}

// Load puts the engine in a lock's starting state, reusing its storage.
func (e *Engine) Load(l *lock.Lock) {
	n := len(l.Pieces)
	e.lock, e.pieces, e.springs, e.movers = l, l.Pieces, l.Springs, len(l.Start)
	e.pose, e.shown = zeroed(e.pose, n), zeroed(e.shown, n)
	e.resists, e.jammed, e.pushed = zeroed(e.resists, n), zeroed(e.jammed, n), zeroed(e.pushed, n)
	e.spans, e.noted = zeroed(e.spans, len(l.Springs)), zeroed(e.noted, len(l.Springs))
	e.redraw = zeroed(e.redraw, n)
	e.grower.reserve(n)
	e.trial.reserve(n)

	clear(e.board[:])
	for i := range l.Pieces {
		p := &l.Pieces[i]
		e.pose[i] = l.Pose(l.Start, i)
		for _, c := range p.Cells {
			e.board.Set(c.Spot(), occupant(i+1))
		}
		e.shown[i] = e.pose[i]
		e.drawPiece(i, occupant(i+1))
		if p.Fixed {
			e.resists[i] = allForces
		} else if p.Kind == lock.Pivot {
			e.resists[i] = allPushes
		}
	}
	for i := range l.Springs {
		e.restring(i)
		if s := &l.Springs[i]; e.resists[s.Root] != 0 {
			e.jammed[s.End] |= allPushes &^ forceSet(hex.Only(s.Dir)|hex.Only(s.Dir.Opposite()))
		}
	}
	e.stale = false
}

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// Lock is the lock that was loaded.
func (e *Engine) Lock() *lock.Lock { return e.lock }

// State is the engine's own state, good until its next change.
func (e *Engine) State() lock.State { return e.pose[:e.movers:e.movers] }

// Set puts the engine in a state of its lock that passes [lock.Lock.CheckState].
func (e *Engine) Set(s lock.State) {
	copy(e.pose, s)
	e.stale = true
}

// Open reports that the bolt area is empty.
func (e *Engine) Open() bool {
	for _, spot := range e.lock.BoltArea {
		if o := e.board.At(spot); o > 0 && e.pose[o-1] == e.shown[o-1] {
			return false // the usual case, settled without redrawing the board
		}
	}
	e.refresh()
	return !slices.ContainsFunc(e.lock.BoltArea, func(spot hex.Spot) bool { return e.board.At(spot) != 0 })
}

// refresh makes the board show the present state: it rubs out all that has moved, then draws it.
func (e *Engine) refresh() {
	if !e.stale {
		return
	}
	e.stale = false
	moved, shown := e.redraw[:0], e.shown[:e.movers]
	for i, pose := range e.pose[:len(shown)] {
		if pose != shown[i] {
			moved = append(moved, i)
			e.drawPiece(i, 0)
			for _, s := range e.pieces[i].Springs {
				e.drawSpring(s, 0)
			}
			shown[i] = pose
		}
	}
	for _, i := range moved {
		e.drawPiece(i, occupant(i+1))
		for _, s := range e.pieces[i].Springs {
			e.restring(s)
		}
	}
}

func (e *Engine) drawPiece(piece int, o occupant) {
	p, pose := &e.pieces[piece], e.shown[piece]
	for _, offset := range p.Body {
		e.board.Set(pose.At+offset, o)
	}
	for arms := armsOf(p, pose); arms != 0; arms = arms.Rest() {
		e.board.Set(pose.At.Next(arms.First()), o)
	}
}

// armsOf gives a piece's arms. The aim of a piece that can have none holds its momentum instead.
func armsOf(p *lock.Piece, pose lock.Pose) hex.DirSet {
	if p.Arms == 0 {
		return 0
	}
	return pose.Aim
}

func (e *Engine) restring(spring int) {
	s, span := &e.springs[spring], &e.spans[spring]
	span.root, span.length = s.Span(e.pose[s.Root], e.pose[s.End])
	e.drawSpring(spring, ^occupant(spring))
}

func (e *Engine) drawSpring(spring int, o occupant) {
	spot, dir := e.spans[spring].root, e.springs[spring].Dir
	for range e.spans[spring].length {
		spot = spot.Next(dir)
		e.board.Set(spot, o)
	}
}
