package paintvolley

import (
	"math"
	"slices"

	"github.com/playfield/playfield/game"
)

const (
	horizon   = 70 // ticks that a plan is played out for
	dashTicks = 6
	aimBy     = 15 // ticks to a header, within which each of its angles is tried
	mostPlans = 56 // divided by the number of players, the most plans to try
	handful   = 4  // players; more are a crowd
	threat    = 13 // tiles, within which a rival might go for one's head

	// What things are worth at the horizon, in tiles.
	ballWorth    = 30
	ridingWorth  = 100 // counted only against rivals who spar; otherwise best would never leave a head
	ridersBurden = 150
)

// firstBest is best@1. It lists the ways in which it could meet each ball, get on a rival's head, block or dodge.
// It plays each out in the real physics, and takes the first step of the one that leaves it furthest ahead. Not
// knowing the others, it imagines them in several manners, and adds up the results.
type firstBest struct {
	model   model
	trial   game.State
	plans   []plan
	manners []manner // of the others
}

func (b *firstBest) Choose(s game.State, _ *game.Rand) game.Action {
	m := &b.model
	m.read(s)
	b.listPlans()
	b.listManners()

	// A game of more players costs more to simulate and is harder to predict, so it gets fewer and shorter trials.
	n := len(m.players)
	plans, manners := b.plans[:min(len(b.plans), mostPlans/n)], b.manners
	if n > handful {
		manners = manners[:1]
	} else if n > 2 {
		manners = manners[:min(len(manners), 3)]
		plans = plans[:min(len(plans), 2*mostPlans/(n*len(manners)))]
	}
	choice, top := plans[0], math.MinInt
	for i := 0; i < len(plans) && len(plans) > 1; i++ {
		lead := 0
		for _, others := range manners {
			lead += b.try(plans[i], others)
		}
		if lead > top {
			choice, top = plans[i], lead
		}
	}
	return m.follow(&choice)
}

// threatening is the rival who is near enough to spar with, if any.
func (s *state) threatening() *player {
	if rival := s.nearest(); rival != nil && math.Abs(rival.x-s.players[s.turn].x) < threat {
		return rival
	}
	return nil
}

func (b *firstBest) listManners() {
	m := &b.model
	b.manners = append(b.manners[:0], chasing, clinging)
	if rival := m.threatening(); rival != nil {
		b.manners = append(b.manners, rash, wary)
		if m.rides(&m.players[m.turn], rival) {
			b.manners[0] = standing // a carrier may take its rider nowhere
		}
	}
}

// listPlans puts the usual plans first, which win ties, then the meetings from the soonest, then the dashes.
func (b *firstBest) listPlans() {
	m := &b.model
	me := &m.players[m.turn]
	b.plans = append(b.plans[:0], m.pounce())
	if !slices.ContainsFunc(m.balls, func(ball Ball) bool { return ball.VY != 0 }) {
		return // while nothing moves, a plan that puts off the touch would win again on every tick
	}
	switch rival := m.threatening(); {
	case rival == nil || len(m.players) > handful || m.rides(rival, me):
	case m.rides(me, rival):
		b.plans = slices.Insert(b.plans, 0, plan{0, never, m.ticks, clinging})
		for _, side := range [...]float64{-1, 1, 0} {
			b.add(plan{side * cols, never, m.ticks + dashTicks, astride})
		}
	default:
		b.plans = append(b.plans, plan{me.x, never, m.ticks + m.bout(), wary}, plan{me.x, never, m.ticks + m.bout(), rash})
	}
	usual := len(b.plans)
	for _, ball := range m.balls {
		b.addMeetings(m.reachOf(me), ball)
	}
	slices.SortStableFunc(b.plans[usual:], func(p, q plan) int { return p.until - q.until })
	for _, stance := range [...]float64{me.x, me.x - cols, me.x + cols} {
		b.add(plan{stance, never, m.ticks + dashTicks, plain})
		if me.canJump() {
			b.add(plan{stance, m.ticks, m.ticks + dashTicks, plain})
		}
	}
}

func (b *firstBest) add(p plan) {
	if !slices.Contains(b.plans, p) {
		b.plans = append(b.plans, p)
	}
}

// addMeetings plans for the first tick on which each way of meeting a ball is possible: any touch
// of the body, a header in the air, and a header from the floor.
func (b *firstBest) addMeetings(r reach, ball Ball) {
	var touched, leapt bool
	for m := (meeting{ball: ball, tick: -1}); r.next(&m, foresight); touched = true {
		if !touched {
			b.add(r.plan(&m))
		}
		under := math.Abs(m.ball.X-r.x)-r.walk(m.tick) <= r.halfWidth
		if !under || m.ball.VY <= catchableRise || m.lift > catchLine-m.ball.Y+ballRadius || leapt && m.lift > 0 {
			continue
		}
		b.addHeaders(&r, &m)
		if m.lift == 0 {
			return
		}
		leapt = true
	}
}

// addHeaders plans for each stance under a ball, since each sends it off at another angle.
func (b *firstBest) addHeaders(r *reach, m *meeting) {
	p, x := r.plan(m), m.ball.X
	if m.tick >= aimBy {
		b.add(p)
		return
	}
	stride := playerSpeed * float64(1+b.model.rules) // a wide head has twice the stances
	first := math.Ceil((x - r.halfWidth - r.x) / playerSpeed)
	for run := float64(first * playerSpeed); r.x+run <= x+r.halfWidth; run += stride {
		p.stance = r.x + run
		if math.Abs(run) <= r.walk(m.tick) {
			b.add(p)
		}
	}
}

// try plays a plan out, pouncing once it is done, and says how far ahead that leaves the player.
func (b *firstBest) try(p plan, others manner) int {
	b.trial = b.model.Clone(b.trial)
	s, me := b.trial.(*state), b.model.turn
	ticks, then, topWorth := max(horizon*3/max(len(s.players), 3), 20), plain, 0
	if others == wary || others == rash {
		ticks, then, topWorth = s.bout(), wary, ridingWorth
	} else if p.manner != plain {
		then = clinging
	}
	var plans [maxPlayers]plan
	for seat := range s.players {
		plans[seat] = plan{until: never, manner: others}
	}
	plans[me] = p
	courses := s.courses()
	for end := min(s.ticks+ticks, s.lastTick); s.ticks < end; {
		if own := &plans[s.turn]; s.ticks > own.until && own.manner < chasing {
			*own = s.pounce()
			if s.turn == me {
				own.manner = then
			} else {
				own.manner = others
			}
		}
		_ = s.Step(s.follow(&plans[s.turn]))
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
	return s.lead(me, topWorth)
}

// courses sums up the balls' flight, to detect a touch: that nearly always changes it, and a wall never does.
func (s *state) courses() (sum float64) {
	for i := range s.balls {
		sum += math.Abs(s.balls[i].VX) + float64(s.balls[i].Color*(i+1))
	}
	return sum
}

// lead is a seat's tiles, balls and riders over the mean of the others', times their number.
func (s *state) lead(me, topWorth int) (lead int) {
	weigh := func(seat, tiles int) {
		if seat == me {
			lead += max(1, len(s.players)-1) * tiles
		} else if seat != nobody {
			lead -= tiles
		}
	}
	left, own := (s.lastTick-s.ticks)/2, &s.players[me] // tiles that a ball might yet paint
	for i := range s.players {
		p := &s.players[i]
		weigh(i, int(p.score))
		weigh(s.balls[i].Color, min(ballWorth, left))
		if s.rides(p, own) {
			weigh(me, -min(ridersBurden, left))
		} else if s.rides(own, p) {
			weigh(i, -min(topWorth, left))
		}
	}
	return lead
}
