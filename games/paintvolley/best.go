package paintvolley

import (
	"math"
	"slices"

	"github.com/playfield/playfield/game"
)

const (
	horizon   = 150 // ticks that a plan is played out for
	foresight = 90  // ticks within which a plan must meet its ball
	ballWorth = 30  // tiles, for a ball of one's own at the horizon

	// effort caps a decision's work, counted as ticks imagined times players squared.
	effort = 24 * horizon * 2 * 2

	never = -1
)

// best lists the ways in which it could meet each ball, plays each out in the real physics with
// every other player chasing, and takes the first step of the one that leaves it furthest ahead.
type best struct {
	model model
	trial game.State
	plans []plan
}

// plan is to walk to a stance, perhaps jumping on the way. Its ticks count from 0, the present one.
type plan struct {
	stance float64
	jumpAt int // or never
	meetAt int // the tick on which it should touch the ball; after that the player chases
}

func (b *best) Choose(s game.State, _ *game.Rand) game.Action {
	m := &b.model
	m.read(s)
	b.plans = b.plans[:0]
	for _, ball := range m.balls {
		b.addPlans(ball)
	}
	slices.SortStableFunc(b.plans, func(p, q plan) int { return p.meetAt - q.meetAt })

	// A crowd is dear to imagine and hard to foresee, so it gets fewer and shorter trials.
	n := len(m.players)
	ticks := max(horizon*2/max(n, 2), 20)
	b.plans = b.plans[:min(len(b.plans), effort/(ticks*n*n))]
	choice := m.chase()
	if len(b.plans) == 0 {
		return choice
	}
	top := b.try(plan{meetAt: never}, ticks)
	for _, p := range b.plans {
		if worth := b.try(p, ticks); worth > top {
			choice, top = m.players[m.turn].head(p.stance, p.jumpAt == 0), worth
		}
	}
	return choice
}

// addPlans follows a ball, and plans for the first tick on which each way of meeting it is possible:
// a header in the air, a header from the floor, and any touch of the body.
func (b *best) addPlans(ball Ball) {
	m := &b.model
	me := &m.players[m.turn]
	var leapt, stood, touched bool
	for tick := 0; tick < foresight && !stood; tick++ {
		ball.fly()
		reach := float64(playerSpeed * float64(tick+1))
		beyond := math.Abs(ball.X-me.x) - reach - m.halfWidth
		if beyond >= ballRadius {
			continue
		}
		needed := catchLine - ball.Y // lift at which the head meets the ball
		jumpAt, lift, ok := m.timeJump(me, tick, needed)
		if !ok {
			continue
		}
		if !touched {
			touched = true
			b.plans = append(b.plans, plan{ball.X, jumpAt, tick})
		}
		if beyond > 0 || ball.VY <= catchableRise || lift > needed+ballRadius || leapt && lift > 0 {
			continue
		}
		leapt, stood = true, lift == 0
		b.addHeaders(ball.X, reach, plan{jumpAt: jumpAt, meetAt: tick})
	}
}

// addHeaders plans for each stance under a ball, since each sends it off at another angle.
func (b *best) addHeaders(x, reach float64, p plan) {
	m := &b.model
	from := m.players[m.turn].x
	stride := playerSpeed * float64(1+m.rules) // a wide head has twice the stances
	first := math.Ceil((x - m.halfWidth - from) / playerSpeed)
	for run := float64(first * playerSpeed); from+run <= x+m.halfWidth; run += stride {
		if p.stance = from + run; math.Abs(run) <= reach {
			b.plans = append(b.plans, p)
		}
	}
}

// timeJump finds the latest jump that has a player at least as high as needed at the end of a tick.
func (s *state) timeJump(p *player, tick int, needed float64) (jumpAt int, lift float64, ok bool) {
	free := 0 // the first tick on which it can jump
	if !p.resting {
		vy := p.vy
		for lift = p.lift; free <= tick && (free == 0 || lift > landingTolerance); free++ {
			lift, vy = max(0, lift+vy), vy-gravity
		}
	}
	if lift >= needed {
		return never, lift, true
	}
	lift = 0
	for vy := s.jumpSpeed; tick >= free && vy > 0; vy -= gravity {
		if lift += vy; lift >= needed {
			return tick, lift, true
		}
		tick--
	}
	return never, 0, false
}

// try plays a plan out, and says how far ahead it leaves the player.
func (b *best) try(p plan, ticks int) int {
	b.trial = b.model.Clone(b.trial)
	s, seat, began := b.trial.(*state), b.model.turn, b.model.ticks
	for end := min(began+ticks, maxTicks); s.ticks < end; {
		if tick := s.ticks - began; s.turn == seat && tick <= p.meetAt {
			_ = s.Step(s.players[seat].head(p.stance, tick == p.jumpAt))
		} else {
			_ = s.Step(s.chase())
		}
	}
	var worth [maxPlayers]int
	for _, ball := range s.balls {
		if ball.Color != nobody {
			worth[ball.Color] += min(ballWorth, (maxTicks-s.ticks)/2)
		}
	}
	lead := 0 // over the mean of the others, times their number
	for other, q := range s.players {
		if other == seat {
			lead += max(1, len(s.players)-1) * (worth[other] + int(q.score))
		} else {
			lead -= worth[other] + int(q.score)
		}
	}
	return lead
}
