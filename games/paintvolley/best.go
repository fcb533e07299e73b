package paintvolley

import (
	"math"
	"slices"

	"github.com/playfield/playfield/game"
)

const (
	horizon   = 70 // ticks that a plan is played out for
	ballWorth = 30 // tiles, for a ball of one's own at the horizon
	dashTicks = 6
	aimBy     = 15 // ticks to a header, within which each of its angles is tried
	mostPlans = 56 // that are tried, times the number of players
	few       = 4  // players; more are a crowd
)

// best lists the ways in which it could meet each ball, and some dashes that might block or dodge.
// It plays each out in the real physics, and takes the first step of the one that leaves it furthest
// ahead. Not knowing the others, it imagines them twice: pouncing at the first chance, and as greedy.
type best struct {
	model model
	trial game.State
	plans []plan
}

func (b *best) Choose(s game.State, _ *game.Rand) game.Action {
	m := &b.model
	m.read(s)
	b.listPlans()

	// A crowd is dear to imagine and hard to foresee, so it gets fewer and shorter trials, of one kind.
	n := len(m.players)
	ticks := max(horizon*3/max(n, 3), 20)
	plans := b.plans[:min(len(b.plans), mostPlans/n)]
	choice, top := plans[0], math.MinInt
	for i := 0; i < len(plans) && len(plans) > 1; i++ {
		lead := b.try(plans[i], ticks, false)
		if n <= few {
			lead += b.try(plans[i], ticks, true)
		}
		if lead > top {
			choice, top = plans[i], lead
		}
	}
	return m.follow(&choice)
}

// listPlans puts the plain pounce first, which wins ties, then the meetings from the soonest, then the dashes.
func (b *best) listPlans() {
	m := &b.model
	me := &m.players[m.turn]
	b.plans = append(b.plans[:0], m.pounce())
	for _, ball := range m.balls {
		b.addMeetings(m.reachOf(me), ball)
	}
	slices.SortStableFunc(b.plans[1:], func(p, q plan) int { return p.until - q.until })
	for _, stance := range [...]float64{me.x, me.x - cols, me.x + cols} {
		b.add(plan{stance, never, m.ticks + dashTicks})
		if me.canJump() {
			b.add(plan{stance, m.ticks, m.ticks + dashTicks})
		}
	}
}

func (b *best) add(p plan) {
	if !slices.Contains(b.plans, p) {
		b.plans = append(b.plans, p)
	}
}

// addMeetings plans for the first tick on which each way of meeting a ball is possible: any touch
// of the body, a header in the air, and a header from the floor.
func (b *best) addMeetings(r reach, ball Ball) {
	var touched, leapt bool
	for m := (meeting{ball: ball, tick: -1}); r.next(&m, foresight); touched = true {
		if !touched {
			b.add(r.plan(&m))
		}
		under := math.Abs(m.ball.X-r.x)-r.walk(m.tick) <= r.halfWidth
		if !under || m.ball.VY <= catchableRise || m.lift > catchLine-m.ball.Y+ballRadius || leapt && m.lift > 0 {
			continue
		}
		if b.addHeaders(&r, &m); m.lift == 0 {
			return
		}
		leapt = true
	}
}

// addHeaders plans for each stance under a ball, since each sends it off at another angle.
func (b *best) addHeaders(r *reach, m *meeting) {
	p, x := r.plan(m), m.ball.X
	if m.tick >= aimBy {
		b.add(p)
		return
	}
	stride := playerSpeed * float64(1+b.model.rules) // a wide head has twice the stances
	first := math.Ceil((x - r.halfWidth - r.x) / playerSpeed)
	for run := float64(first * playerSpeed); r.x+run <= x+r.halfWidth; run += stride {
		if p.stance = r.x + run; math.Abs(run) <= r.walk(m.tick) {
			b.add(p)
		}
	}
}

// try plays a plan out, pouncing once it is done, and says how far ahead that leaves the player.
func (b *best) try(p plan, ticks int, othersPounce bool) int {
	b.trial = b.model.Clone(b.trial)
	s, me := b.trial.(*state), b.model.turn
	var plans [maxPlayers]plan
	for seat := range s.players {
		plans[seat].until = never
	}
	plans[me] = p
	courses := s.courses()
	for end := min(s.ticks+ticks, maxTicks); s.ticks < end; {
		if seat := s.turn; seat == me || othersPounce {
			if s.ticks > plans[seat].until {
				plans[seat] = s.pounce()
			}
			_ = s.Step(s.follow(&plans[seat]))
		} else {
			_ = s.Step(s.chase())
		}
		if s.turn != 0 {
			continue
		}
		if now := s.courses(); now != courses { // a ball was touched, so everyone thinks again
			courses = now
			for seat := range s.players {
				if seat != me || s.ticks > p.until {
					plans[seat].until = never
				}
			}
		}
	}
	return s.lead(me)
}

// courses is a number that a wall never changes, and that a player's touch of a ball nearly always does.
func (s *state) courses() (sum float64) {
	for i := range s.balls {
		sum += math.Abs(s.balls[i].VX) + float64(s.balls[i].Color*(i+1))
	}
	return sum
}

// lead is a seat's tiles and balls over the mean of the others', times their number.
func (s *state) lead(me int) (lead int) {
	weigh := func(seat, tiles int) {
		if seat == me {
			lead += max(1, len(s.players)-1) * tiles
		} else if seat != nobody {
			lead -= tiles
		}
	}
	for i := range s.players {
		weigh(i, int(s.players[i].score))
		weigh(s.balls[i].Color, min(ballWorth, (maxTicks-s.ticks)/2))
	}
	return lead
}
