package intricacy

import (
	"math"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
	"github.com/playfield/playfield/games/intricacy/internal/search"
)

// greedy looks one tick ahead. It draws the bolt if it can, and otherwise brings the tools nearer
// to the bolt hole; a state costs more if it has been there before.
type greedy struct {
	engine physics.Engine
	visits map[string]int
}

func (p *greedy) Choose(seen game.State, rng *game.Rand) game.Action {
	s := seen.(*state)
	if p.engine.Lock() == nil {
		p.visits = map[string]int{}
	}
	if p.engine.Lock() != s.Lock {
		p.engine.Load(s.Lock)
	}
	p.visits[lockfile.StateLine(s.Lock, s.poses)]++
	choice, least, ties := lock.Wait, math.MaxInt, 0
	for m := range p.engine.Successors(s.poses) {
		if p.engine.Open() {
			return game.Action(m)
		}
		cost := p.cost(s.Lock, p.engine.State())
		if cost < least {
			least, ties = cost, 0
		}
		if cost == least {
			ties++
			if rng.IntN(ties) == 0 {
				choice = m
			}
		}
	}
	return game.Action(choice)
}

func (p *greedy) cost(l *lock.Lock, s lock.State) int {
	cost := 20*search.BoltDistance(l, s) + 2*p.visits[lockfile.StateLine(l, s)]
	for _, tool := range s[:lock.Tools] {
		cost += hex.Distance(tool.At.Cell(), lock.BoltHole(l.Size))
	}
	return cost
}

// What one of best's searches may use. Work is states, each weighed by the lock's pieces and springs.
const (
	bestWork   = 40_000_000
	bestMemory = 256 << 20
)

// best solves the lock that it sees, and follows its plan for as long as the lock does. If it finds
// no plan it plays as greedy, and does not search again.
type best struct {
	greedy
	plan     []lock.Move
	expected physics.Engine // where the plan has got to
	beaten   bool
}

func (p *best) Choose(seen game.State, rng *game.Rand) game.Action {
	s := seen.(*state)
	if !p.beaten && (len(p.plan) == 0 || !slices.Equal(p.expected.State(), s.poses)) {
		p.plan = plan(s.Lock, s.poses)
		p.beaten = p.plan == nil
		p.expected.Load(s.Lock)
		p.expected.Set(s.poses)
	}
	if p.beaten {
		return p.greedy.Choose(s, rng)
	}
	m := p.plan[0]
	p.plan = p.plan[1:]
	p.expected.Tick(m)
	return game.Action(m)
}

// plan is a shortest solution, or failing that any solution, or nil.
func plan(l *lock.Lock, from lock.State) []lock.Move {
	states := bestWork / max(20, len(l.Start)+len(l.Springs))
	answer := new(search.Exact).Ask(search.Question{Lock: l, From: from, Moves: maxMoves, States: states / 4})
	if answer.Status != search.Unfinished {
		return answer.Solution
	}
	for _, taste := range search.Tastes() {
		const stride = 256
		g := search.NewGuided(l, from, taste, states)
		for g.Status() == search.Unfinished && g.States() < states && g.Fits(stride, bestMemory) {
			g.Advance(stride)
		}
		if g.Status() == search.Solved {
			return search.Shorten(l, from, g.Solution(), states/8, func([]lock.Move, int64) bool { return false })
		}
	}
	return nil
}
