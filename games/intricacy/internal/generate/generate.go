// Package generate makes locks that are known to open, graded by their shortest solutions.
//
// A lock starts as a solid body with a bolt and a passage to it. Then, again and again, a pin, a
// pivot, a ball or a wall is put in the way of the present solution, and is kept if the lock still
// opens and now takes longer. At the end, whatever plays no part is taken out.
//
// A lock with extra rules begins with a mechanism for each, and from then on a change is kept only if
// the lock is proved to need them all.
//
// Every choice rests on a [search.Answer], which is a fact about a lock. So a faster search, or one
// in another order, would make the same locks.
package generate

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
	"github.com/playfield/playfield/games/intricacy/internal/search"
	"github.com/playfield/playfield/internal/rules/heed"
)

// Version must rise with any change that makes some seed give a different lock.
const Version = 1

// Grade is a band of difficulty.
type Grade struct {
	Name        string
	Least, Most int // moves in the shortest solution
	Size        int // unless another is asked for
	aim         int // the greatest length that a draft is meant to grow to
	parts       int // the fewest moving parts, with the bolt
	states      int // a draft is dropped if more states than this are nearer its start than its solution
	reach       int // how far from the entrance the bolt's tail may be
	tries       int // failed changes in a row before starting again
}

// Grades lists the bands, easiest first.
func Grades() []Grade {
	return []Grade{
		{Name: "easy", Least: 12, Most: 19, Size: 5, aim: 16, parts: 2, states: 2000, reach: 6, tries: 15},
		{Name: "medium", Least: 20, Most: 34, Size: 6, aim: 28, parts: 3, states: 4000, reach: 10, tries: 60},
		{Name: "hard", Least: 35, Most: 99, Size: 7, aim: 38, parts: 3, states: 5000, reach: 14, tries: 120},
	}
}

// Order says which lock to make.
type Order struct {
	Seed  uint64
	Grade Grade
	Size  int
	With  lock.Extras // the rules that the lock turns on, and cannot be opened without
	Work  int         // the states that may be searched; more or less of it never changes a lock that is found
}

// Made is a lock with its shortest solution.
type Made struct {
	Lock     *lock.Lock
	Solution []lock.Move
	Work     int
}

// ErrNoLock says that the work ran out first.
var ErrNoLock = errors.New("no lock was found within the generator's limit of work")

// Make makes a lock. Its error is [ErrNoLock] or the context's.
func Make(ctx context.Context, order Order) (Made, error) {
	m := &maker{Order: order, ctx: ctx, frame: lock.FrameCells(order.Size)}
	stream := strings.Join(append([]string{"intricacy", order.Grade.Name}, order.With.Names()...), " ")
	for attempt := 0; m.going(); attempt++ {
		m.rng = game.NewRand(order.Seed, stream, order.Size, attempt)
		if done := m.attempt(); done != nil && ctx.Err() == nil {
			return Made{Lock: done.lock, Solution: done.solution, Work: m.worked}, nil
		}
	}
	if err := ctx.Err(); err != nil {
		return Made{}, err
	}
	return Made{}, ErrNoLock
}

type maker struct {
	Order
	ctx    context.Context
	frame  []hex.Cell
	rng    game.Rand
	worked int
	search search.Exact
	engine physics.Engine
}

// solved is a draft that opens.
type solved struct {
	*draft
	lock     *lock.Lock
	solution []lock.Move
}

func (m *maker) going() bool { return m.worked < m.Work && heed.Err(m.ctx) == nil }

func (m *maker) hasExtras() bool { return m.With != lock.Extras{} }

// ask searches, and counts the work, with a little for setting up.
func (m *maker) ask(q search.Question) search.Answer {
	q.Stop = func() bool { return heed.Err(m.ctx) != nil }
	answer := m.search.Ask(q)
	m.worked += answer.Work + m.Size*m.Size
	return answer
}

// solve gives nil unless the draft is valid and shut, and opens within the grade's limits, and not by
// the given moves.
func (m *maker) solve(d *draft, spoilt []lock.Move) *solved {
	l, err := d.build(m.frame)
	m.worked += m.Size * m.Size
	if err != nil {
		return nil
	}
	m.engine.Load(l)
	if _, opens := m.engine.Opens(spoilt); opens {
		return nil
	}
	answer := m.ask(search.Question{Lock: l, Moves: m.Grade.Most, States: m.Grade.states})
	if len(answer.Solution) == 0 {
		return nil
	}
	return &solved{d, l, answer.Solution}
}

// attempt grows one lock from a new bolt, and gives nil if it gets stuck.
func (m *maker) attempt() *solved {
	m.worked++
	now, aim := m.opening(), m.rng.Between(m.Grade.Least, m.Grade.aim)
	// The mechanisms of the extra rules can be long enough as they stand, and leave little room for more.
	if now != nil && len(now.solution) >= m.Grade.Least && m.hasExtras() {
		var done bool
		now, done = m.finish(now)
		if done {
			return now
		}
	}
	for vain := 0; now != nil && vain < m.Grade.tries && m.going(); vain++ {
		if len(now.solution) == m.Grade.Most {
			return nil
		}
		next := m.change(now)
		if next == nil || len(next.solution) <= len(now.solution) || !m.needs(next) {
			continue
		}
		now, vain = next, -1
		if len(now.solution) >= aim && len(now.parts) >= m.Grade.parts {
			var done bool
			now, done = m.finish(now)
			if done {
				return now
			}
		}
	}
	return nil
}

// change puts something in the way of a solution, and solves the lock again.
func (m *maker) change(now *solved) *solved {
	tools, mechanism := m.strides(now)
	for range 20 {
		d, rng := now.clone(), &m.rng
		s := pick(rng, tools)
		if len(mechanism) > 0 && (len(now.parts) == 1 || rng.IntN(3) > 0) {
			s = pick(rng, mechanism)
		}
		kinds := 10
		if len(now.parts) < m.Grade.parts {
			kinds = 7 // no detours until there is a mechanism
		}
		var fitted bool
		m.worked++
		switch rng.IntN(kinds) {
		case 0, 1, 2:
			fitted = d.addPin(rng, s)
		case 3, 4:
			fitted = d.addPivot(rng, s.into, s.dir) // a catch: pressing on its tip does not turn it
		case 5:
			fitted = d.addPivot(rng, pick(rng, tools).into, anyDir(rng))
		case 6:
			fitted = d.addBall(rng, s)
		default:
			fitted = d.addDetour(rng, tools)
		}
		if fitted {
			return m.solve(d, now.solution)
		}
	}
	return nil
}

// strides lists the steps of a solution: the tools', and those of the mechanism into free cells.
func (m *maker) strides(now *solved) (tools, mechanism []stride) {
	l := now.lock
	m.engine.Load(l)
	before := slices.Clone(l.Start)
	for _, move := range now.solution {
		m.engine.Tick(move)
		for i, pose := range m.engine.State() {
			if pose == before[i] {
				continue
			}
			dir, shifted := hex.Towards(before[i].At.Cell(), pose.At.Cell())
			for _, c := range l.Placed(m.engine.State(), i).Covered() {
				if !shifted {
					dir, _ = hex.Towards(pose.At.Cell(), c)
				}
				if i < lock.Tools {
					tools = append(tools, stride{c, dir})
				} else if now.free(c) {
					mechanism = append(mechanism, stride{c, dir})
				}
			}
		}
		copy(before, m.engine.State())
	}
	return tools, mechanism
}
