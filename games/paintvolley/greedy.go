package paintvolley

import (
	"math"

	"github.com/playfield/playfield/game"
)

// catchLine is the y at which a falling ball meets the head of a player on the floor.
const catchLine = rows - playerHeight - ballRadius

// greedy runs under whichever ball it can reach soonest, other players' balls first.
type greedy struct{}

func (greedy) Choose(s game.State, _ *game.Rand) game.Action { return s.(*state).chase(true) }

// chase is greedy's action for the seat to act. It reads nothing that an observation leaves out. If shown, it takes
// heights as an observation rounds them; those who imagine the others by it do without that.
func (s *state) chase(shown bool) game.Action {
	var target quarry
	p, least := &s.players[s.turn], math.Inf(1)
	for i := range s.balls {
		q := quarry{Ball: &s.balls[i]}
		q.x, q.due = q.landing()
		if cost := q.cost(math.Abs(q.x-p.x)-s.halfWidth, s.turn); cost < least {
			target, least = q, cost
		}
	}
	return s.pursue(target, shown)
}

// quarry is a ball with its [Ball.landing].
type quarry struct {
	*Ball
	x, due float64
}

// cost is how little a seat that has so far to run wants the ball. It is never less than due and run together.
func (q quarry) cost(run float64, seat int) float64 {
	cost := q.due + run
	if late := run - float64(playerSpeed*q.due); late > 0 && q.VY != 0 {
		cost += float64(6 * late)
	}
	if q.Color == seat {
		cost += 25
	}
	return cost
}

func (s *state) pursue(target quarry, shown bool) game.Action {
	p, goal := &s.players[s.turn], target.x
	under := math.Abs(goal-p.x) < s.halfWidth
	// Off centre, so that the ball flies at a slant across the wider part of the field.
	goal += math.Copysign(float64(0.5*s.halfWidth), goal-cols/2)
	if target.VY == 0 {
		return p.head(goal, under)
	}
	return p.head(goal, !under && target.due > 4 && s.blocked(p, goal, shown))
}

// landing says roughly where a ball next comes within reach of a standing player, and in how many ticks.
func (b *Ball) landing() (x, ticks float64) {
	switch {
	case b.VY == 0:
		return b.X, 20
	case b.Y >= catchLine:
		ticks = 2
	case b.VY > 0:
		ticks = (catchLine - b.Y) / b.VY
	default:
		ticks = (b.Y + (catchLine - 2*ballRadius)) / -b.VY
	}
	const near, far = ballRadius, cols - ballRadius
	for x = b.X + float64(b.VX*ticks); x < near || x > far; {
		switch {
		case math.Abs(x) > 100*cols: // only in a made-up snapshot, where folding it could take for ever
			x = near
		case x < near:
			x = 2*near - x
		default:
			x = 2*far - x
		}
	}
	return x, ticks
}

// blocked reports that someone stands right in the way to a goal.
func (s *state) blocked(p *player, goal float64, shown bool) bool {
	others := s.everyone()
	if x := s.index; x != nil {
		others = x.across.around(p.x, span(s.halfWidth+s.halfWidth+playerSpeed)) & x.up.around(p.lift, span(blockingGap))
	}
	for ; others != 0; others = others.rest() {
		q := &s.players[others.first()]
		ahead, distance := (q.x-p.x)*(goal-p.x) > 0, math.Abs(q.x-p.x)
		if distance >= (s.halfWidth+s.halfWidth)+playerSpeed || !ahead {
			continue
		}
		gap := q.lift - p.lift
		if shown {
			gap = liftAt(q.top()) - liftAt(p.top())
		}
		if math.Abs(gap) < blockingGap {
			return true
		}
	}
	return false
}
