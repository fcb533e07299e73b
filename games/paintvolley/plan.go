package paintvolley

import (
	"math"

	"github.com/playfield/playfield/game"
)

const (
	foresight = 90 // ticks within which a plan must meet its ball
	ownDelay  = 25 // ticks by which a pouncer would rather wait for another's ball than take its own

	never = -1
)

// plan is to walk to a stance, perhaps jumping on the way. Its ticks count from the game's start.
type plan struct {
	stance float64
	jumpAt int // or never
	until  int // its last tick, on which it most often meets a ball
	manner manner
}

// manner is a behaviour that takes priority over walking to the plan's stance.
type manner int8

const (
	plain    manner = iota
	astride         // it stays on a head, and the stance counts from the carrier
	clinging        // it stays on any head that it finds itself on
	wary            // it spars for a head, and clings
	rash            // likewise, but it jumps first, and follows its rider
	chasing         // it plays as greedy does
	standing
)

// follow is the action by which the seat to act keeps to a plan. A manner that rides or spars needs a rival.
func (s *state) follow(p *plan) game.Action {
	me := &s.players[s.turn]
	switch p.manner {
	case plain:
		return s.approach(p)
	case chasing:
		return s.chase(false)
	case standing:
		return None
	}
	rival := s.nearest()
	switch riding, ridden := s.rides(me, rival), s.rides(rival, me); {
	case riding && p.manner == astride:
		return s.ride(rival, rival.x+p.stance)
	case riding:
		return s.ride(rival, s.lean(rival))
	case ridden && p.manner == rash:
		return me.head(rival.x, true)
	case !ridden && p.manner >= wary:
		return s.spar(rival, p.manner == rash)
	}
	return s.approach(p)
}

// approach hops over whoever is in the way.
func (s *state) approach(p *plan) game.Action {
	me := &s.players[s.turn]
	far := math.Abs(p.stance-me.x) > (s.halfWidth+s.halfWidth)+1 && 0 < p.stance && p.stance < cols
	return me.head(p.stance, s.ticks == p.jumpAt || far && me.resting && s.blocked(me, p.stance, false))
}

// pounce plans the soonest touch of a ball by the seat to act, other players' balls first.
func (s *state) pounce() plan {
	choice, least := plan{cols / 2, never, s.ticks + 20, plain}, foresight+ownDelay
	r := s.reachOf(&s.players[s.turn])
	for _, ball := range s.balls {
		delay := 0
		if ball.Color == s.turn {
			delay = ownDelay
		}
		m := meeting{ball: ball, tick: -1}
		meets := r.next(&m, min(foresight, least-delay))
		if meets {
			choice, least = r.plan(&m), m.tick+delay
			if ball.VY == 0 {
				choice.stance += 0.4 // off centre, so that it flies at a slant
			}
		}
	}
	return choice
}
