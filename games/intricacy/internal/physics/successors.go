package physics

import (
	"iter"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// Successors puts the engine in each state that is one tick on from the given one, and yields the
// move, in rising order. It leaves out the moves that are resisted or ignored, which do just what
// waiting does. The given state must not be the engine's own.
//
// Most moves take a tool into a wall or into empty cells, and those are settled without growing a group.
func (e *Engine) Successors(from lock.State) iter.Seq[lock.Move] {
	return func(yield func(lock.Move) bool) {
		e.Set(from)
		e.noteSprings()
		var steps [lock.Moves]step
		coast := e.survey(&steps)
		calm := coast.way == free && len(e.noted) == 0 && !e.anyBallRolls()
		for m, end := lock.Wait, lock.Moves; m < end; m++ {
			s := &steps[m]
			if s.way == walled {
				continue
			}
			glided := calm && s.way == free && e.glide(m, s.to, coast.to)
			if glided {
				if coast.to.Aim != 0 {
					end = lock.MoveWrench
				}
			} else {
				e.begin(Player)
				hookFree := e.growHook(m)
				if !hookFree {
					continue
				}
				wrenchMoves := e.growWrench(m)
				if m == lock.Wait && wrenchMoves {
					end = lock.MoveWrench
				} else if m >= lock.MoveWrench && !wrenchMoves {
					continue
				}
				e.finishTick()
			}
			if !yield(m) {
				return
			}
			e.Set(from)
		}
	}
}

// anyBallRolls reports that some ball has momentum.
func (e *Engine) anyBallRolls() bool {
	if !e.lock.Extras.Rolling {
		return false
	}
	for i := lock.Tools; i < e.movers; i++ {
		if e.pieces[i].Kind == lock.Ball && e.pose[i].Aim != 0 {
			return true
		}
	}
	return false
}

// way is what a tool meets on a cell. For the hook, which covers two cells, the greater value counts.
type way uint8

const (
	free    way = iota // nothing
	engaged            // a spring, or a piece that can move
	walled             // a fixed piece
)

// step is the pose that a move asks of its tool, and what is in the way of that.
type step struct {
	to  lock.Pose
	way way
}

// survey fills in each move's step, and returns the step of a wrench that is given no order.
func (e *Engine) survey(steps *[lock.Moves]step) (coast step) {
	hook, wrench := e.pose[lock.TheHook], e.pose[lock.TheWrench]
	arm := hook.Aim.First()
	steps[lock.Wait] = step{hook, free}
	for d := range hex.Dirs {
		at := hook.At.Next(d)
		hookWay := max(e.wayAt(at, lock.TheHook), e.wayAt(at.Next(arm), lock.TheHook))
		steps[lock.MoveHook+lock.Move(d)] = step{lock.Pose{At: at, Aim: hook.Aim}, hookWay}
		at = wrench.At.Next(d)
		steps[lock.MoveWrench+lock.Move(d)] = step{lock.Pose{At: at, Aim: hex.Only(d)}, e.wayAt(at, lock.TheWrench)}
	}
	for m := lock.TurnCW; m <= lock.TurnCCW; m++ {
		sense, _ := m.Turn()
		aim := hook.Aim.Turn(sense)
		steps[m] = step{lock.Pose{At: hook.At, Aim: aim}, e.wayAt(hook.At.Next(aim.First()), lock.TheHook)}
	}
	if wrench.Aim != 0 {
		coast = steps[lock.MoveWrench+lock.Move(wrench.Aim.First())]
		if coast.way != walled {
			return coast
		}
	}
	return step{lock.Pose{At: wrench.At}, free}
}

func (e *Engine) wayAt(at hex.Spot, tool int) way {
	switch o := int(e.board.At(at)); {
	case o == 0 || o == tool+1:
		return free
	case o > e.movers:
		return walled
	}
	return engaged
}

// glide plays a tick in which only the tools move, each into empty cells. If they would meet, it
// changes nothing and reports false.
func (e *Engine) glide(m lock.Move, asked, wrench lock.Pose) bool {
	hook := asked
	if m >= lock.MoveWrench {
		hook, wrench = e.pose[lock.TheHook], asked
	}
	if wrench.At == hook.At || wrench.At == hook.At.Next(hook.Aim.First()) {
		return false
	}
	e.pose[lock.TheHook], e.pose[lock.TheWrench], e.stale = hook, wrench, true
	return true
}
