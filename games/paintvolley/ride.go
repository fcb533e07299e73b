package paintvolley

import (
	"math"

	"github.com/playfield/playfield/game"
)

// A rider has the first touch of each ball, and its carrier cannot jump, so the first best goes for a rival's head.
// It counts on staying there, which holds only against a careless carrier. A rider is not carried along: one that leans
// out for a ball, or walks the wrong way, is dropped when the carrier turns.

// nearest is the player closest to the seat to act, or nil if it is alone.
func (s *state) nearest() (rival *player) {
	me := &s.players[s.turn]
	for i := range s.players {
		if q := &s.players[i]; q != me && (rival == nil || math.Abs(q.x-me.x) < math.Abs(rival.x-me.x)) {
			rival = q
		}
	}
	return rival
}

// rides reports that p is on q's head, or over it and able to land there.
func (s *state) rides(p, q *player) bool {
	head := q.lift + playerHeight
	return p.lift >= playerHeight-0.2 && (p.lift > head || p.lift > head-1 && p.vy <= 0) &&
		math.Abs(p.x-q.x) < (s.halfWidth+s.halfWidth)+playerSpeed
}

// ride walks as near to a goal as a rider can without being shaken off. A jump would let the carrier jump too.
func (s *state) ride(carrier *player, goal float64) game.Action {
	room := (s.halfWidth + s.halfWidth) - 0.8
	return s.players[s.turn].head(max(carrier.x-room, min(carrier.x+room, goal)), false)
}

// lean is where the next ball that a rider might reach comes down to it.
func (s *state) lean(carrier *player) float64 {
	x, least := carrier.x, math.Inf(1)
	for _, b := range s.balls {
		b.Y += playerHeight
		if b.Y > catchLine+3 { // as if the carrier's head were the floor
			continue
		}
		at, ticks := b.landing()
		late := max(0, math.Abs(at-carrier.x)-3-float64(playerSpeed*ticks))
		if cost := ticks + float64(6*late); cost < least {
			x, least = at, cost
		}
	}
	return x
}

// spar goes for a rival's head: it closes in while it is the higher, and backs off while it is the lower.
// Of two who jump, the later comes down on top, so only the rash jump first.
func (s *state) spar(rival *player, first bool) game.Action {
	me := &s.players[s.turn]
	gap := math.Abs(rival.x-me.x) - (s.halfWidth + s.halfWidth)
	leaping := rival.vy > 0 && rival.vy < s.jumpSpeed-1.5*gravity // and far enough ahead not to block it
	jump := gap < 8.2*s.jumpSpeed && (leaping || first && rival.vy <= 0)
	if me.lift < rival.lift && gap < 1 {
		return me.head(me.x+float64(cols*(me.x-rival.x)), jump)
	}
	return me.head(rival.x, jump)
}

// bout is the ticks in which sparring is settled: one jump, and most of the next.
func (s *state) bout() int { return int(3.3 * s.jumpSpeed / gravity) }
