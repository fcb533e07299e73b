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
// heights as an observation rounds them; firstBest imagines the others by it without that.
func (s *state) chase(shown bool) game.Action {
	p := &s.players[s.turn]
	var target *Ball
	least, goal, due := math.Inf(1), 0.0, 0.0
	for i := range s.balls {
		b := &s.balls[i]
		x, ticks := b.landing()
		run := math.Abs(x-p.x) - s.halfWidth
		cost := ticks + run
		if late := run - float64(playerSpeed*ticks); late > 0 && b.VY != 0 {
			cost += float64(6 * late)
		}
		if b.Color == s.turn {
			cost += 25
		}
		if cost < least {
			target, least, goal, due = b, cost, x, ticks
		}
	}
	under := math.Abs(goal-p.x) < s.halfWidth
	// Off centre, so that the ball flies at a slant across the wider part of the field.
	goal += math.Copysign(float64(0.5*s.halfWidth), goal-cols/2)
	if target.VY == 0 {
		return p.head(goal, under)
	}
	return p.head(goal, !under && due > 4 && s.blocked(p, goal, shown))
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
		if x < near {
			x = 2*near - x
		} else {
			x = 2*far - x
		}
	}
	return x, ticks
}

// blocked reports that someone stands right in the way to a goal.
func (s *state) blocked(p *player, goal float64, shown bool) bool {
	for i := range s.players {
		q := &s.players[i]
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
