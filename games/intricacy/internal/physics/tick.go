package physics

import (
	"math/bits"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// Phase is a stage of a tick.
type Phase uint8

// The phases, in order.
const (
	Player Phase = iota
	Environment
	Rolling // only where balls roll
)

func (p Phase) String() string { return [...]string{"player", "environment", "rolling"}[p] }

// NoSpring is the spring index of a source or a group that does not come from a spring.
const NoSpring = -1

// source is where a group starts: a demand that the player, a spring or a rolling ball makes.
type source struct {
	first, second Force
	spring        int16
}

// Tick plays one move.
func (e *Engine) Tick(m lock.Move) {
	e.noteSprings()
	e.begin(Player)
	e.growHook(m)
	e.growWrench(m) // second, because the collision test is not symmetrical and must take the wrench's as g
	e.finishTick()
}

// finishTick goes on from the point where the player's groups have been grown.
func (e *Engine) finishTick() {
	if e.lock.Extras.Rolling {
		clear(e.pushed)
	}
	e.settle()
	e.environmentPhase()
	e.rollingPhase()
}

// noteSprings lists the pushes of the springs that are compressed or stretched as the tick begins.
func (e *Engine) noteSprings() {
	e.refresh()
	e.noted = e.noted[:0]
	for i := range e.springs {
		s, length := &e.springs[i], e.spans[i].length
		switch {
		case length == s.Natural || s.Rail:
		case length < s.Natural:
			e.noted = append(e.noted, source{push(s.End, s.Dir), noForce, int16(i)})
		default:
			e.noted = append(e.noted, source{push(s.End, s.Dir.Opposite()), noForce, int16(i)})
		}
	}
}

// growHook grows the hook's group, if the move asks anything of it. It reports false if that is resisted.
func (e *Engine) growHook(m lock.Move) bool {
	var f Force
	if d, ok := m.Hook(); ok {
		f = push(lock.TheHook, d)
	} else if sense, ok := m.Turn(); ok {
		f, e.turning = turn(lock.TheHook, sense), true
	} else {
		return true
	}
	e.resists[lock.TheHook] = allForces &^ f.bit()
	return e.grow(source{f, noForce, NoSpring})
}

// growWrench grows the wrench's group, from its momentum or else from the move. It reports whether
// there is one that is not resisted.
func (e *Engine) growWrench(m lock.Move) bool {
	s := source{noForce, noForce, NoSpring}
	if d, ok := m.Wrench(); ok {
		s.first = push(lock.TheWrench, d)
	}
	if momentum := e.pose[lock.TheWrench].Aim; momentum != 0 {
		s.first, s.second = push(lock.TheWrench, momentum.First()), s.first
	}
	return s.first != noForce && e.grow(s)
}

func (e *Engine) environmentPhase() {
	if len(e.noted) == 0 {
		return
	}
	e.begin(Environment)
	for _, s := range e.noted {
		e.grow(s)
	}
	e.settle()
}

// rollingPhase rolls each ball that has momentum and has not yet been pushed in this tick.
func (e *Engine) rollingPhase() {
	if !e.lock.Extras.Rolling {
		return
	}
	e.begin(Rolling)
	e.resists[lock.TheWrench] = allForces
	for i := lock.Tools; i < e.movers; i++ {
		if pose := &e.pose[i]; e.pieces[i].Kind == lock.Ball && pose.Aim != 0 && !e.pushed[i] {
			e.grow(source{push(i, pose.Aim.First()), noForce, NoSpring})
			pose.Aim, e.shown[i].Aim = 0, 0 // it gets its momentum back if it rolls into an empty cell
		}
	}
	e.settle()
}

// begin starts a phase, with the hook stiff and the wrench yielding only along its momentum.
func (e *Engine) begin(p Phase) {
	e.refresh()
	e.phase, e.turning = p, false
	e.resists[lock.TheHook] = allForces
	e.resists[lock.TheWrench] = allForces &^ forceSet(e.pose[lock.TheWrench].Aim)
	e.dropGroups()
}

// settle ends a phase: it finds which groups are blocked, carries out the rest, and may stop the wrench.
func (e *Engine) settle() {
	e.block()
	var onWrench struct{ blocked, applied forceSet }
	for i := range e.groups {
		if g := &e.groups[i]; g.blocked {
			onWrench.blocked |= g.onWrench
		} else {
			onWrench.applied |= g.onWrench
			e.carryOut(g)
		}
	}
	e.release(e.forces)
	if count(onWrench.blocked)+count(e.resistedOnWrench) > count(onWrench.applied) {
		e.stopWrench()
	}
}

func count(s forceSet) int { return bits.OnesCount8(uint8(s)) }

// carryOut applies those of a group's forces that no other group has applied yet.
func (e *Engine) carryOut(g *group) {
	e.stale = true
	for _, f := range e.forcesOf(g) {
		piece := f.Piece()
		if e.held[piece] != 0 {
			continue
		}
		e.held[piece] = f.bit()
		e.apply(f)
		if pose := &e.pose[piece]; piece == lock.TheWrench {
			pose.Aim = hex.Only(f.Dir())
		} else if e.lock.Extras.Rolling && e.pieces[piece].Kind == lock.Ball {
			e.pushed[piece] = true
			pose.Aim = hex.Only(f.Dir())
			if e.board.At(pose.At) != 0 {
				pose.Aim = 0 // it pushed something, which takes its momentum
			}
		}
	}
}

func (e *Engine) stopWrench() {
	if wrench := &e.pose[lock.TheWrench]; wrench.Aim != 0 {
		wrench.Aim, e.stale = 0, true
		if e.report != nil {
			e.report.WrenchStopped = true
		}
	}
}

// CheckAtRest checks the last thing that makes the loaded lock valid: that waiting changes nothing.
// It leaves the engine in the starting state.
func (e *Engine) CheckAtRest() error {
	start := e.lock.Start
	defer e.Set(start)
	e.Set(start)
	e.Tick(lock.Wait)
	for i, pose := range start {
		if e.pose[i] != pose {
			return lock.Faultf(pose.At.Cell(),
				"the lock is not at rest: this %v moves before the player does anything", e.pieces[i].Kind)
		}
	}
	return nil
}

// Opens plays moves from the lock's starting state until it is open, and gives how many that took.
func (e *Engine) Opens(moves []lock.Move) (after int, ok bool) {
	return e.OpensFrom(e.lock.Start, moves)
}

// OpensFrom is [Engine.Opens] from any state.
func (e *Engine) OpensFrom(from lock.State, moves []lock.Move) (after int, ok bool) {
	e.Set(from)
	for i, m := range moves {
		if e.Open() {
			return i, true
		}
		e.Tick(m)
	}
	return len(moves), e.Open()
}
