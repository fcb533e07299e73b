package conveyor

import (
	"context"
	"slices"

	"github.com/playfield/playfield/game"
)

// greedy follows the hint. When that is stuck it lands what hits it can, and it buys a continue
// if they are on sale.
type greedy struct{}

func (greedy) Choose(seen game.State, _ *game.Rand) game.Action {
	s := seen.(*state)
	if s.held != nobody {
		return s.action(continueOn, 0)
	}
	if o, found := s.hint(); found {
		return s.action(launchAndSettle, int(o.place))
	}
	options := s.outlooks(nil)
	if s.Busy() > 0 || len(options) == 0 {
		return s.action(tickOnce, 0)
	}
	mostHits := slices.MaxFunc(options, func(a, b outlook) int { return int(a.hits - b.hits) })
	return s.action(launchAndSettle, int(mostHits.place))
}

// bestWork is the solver's budget for a plan, in stations passed by the laps that it looks at:
// about 400,000 positions of a default level.
const bestWork = 300_000_000

// best plays the solver's win, and is greedy while it has none.
type best struct {
	work   int
	plan   []shooterIndex
	expect positionKey // of the position that the plan is for
}

func (p *best) Choose(seen game.State, rng *game.Rand) game.Action {
	s := seen.(*state)
	if s.Busy() > 0 || !s.playing() {
		return greedy{}.Choose(s, rng)
	}
	next, planned := p.next(s)
	if !planned {
		positions := p.work / (len(s.aims) * s.rules.Burst * int(s.places()))
		p.plan, p.expect = solve(context.Background(), &s.Sort, min(positions, 500_000)).win, s.key()
		next, planned = p.next(s)
		if !planned {
			p.work /= 2 // so that a game's failed searches together cost at most twice the first
			return greedy{}.Choose(s, rng)
		}
	}
	var b bookmark
	s.try(next, &b)
	p.plan, p.expect = p.plan[1:], s.key()
	s.takeBack(&b)
	return s.action(launchAndSettle, int(next))
}

func (p *best) next(s *state) (place, bool) {
	if len(p.plan) == 0 || p.expect != s.key() {
		return 0, false
	}
	next, reason := s.findPlace(s.shooters[p.plan[0]].id)
	return next, reason == "" && s.sendRefusal(next) == ""
}
