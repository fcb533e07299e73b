package paintvolley

import (
	"math"

	"github.com/playfield/playfield/game"
)

// The actions. A jump that is not possible is not refused: the walk still happens.
const (
	None game.Action = iota
	Left
	Right
	Jump
	JumpLeft
	JumpRight
	actionCount
)

const (
	blockingGap      = 0.6  // bodies this far apart in height walk past each other
	landingTolerance = 0.05 // a player this near its floor lands
)

// Step applies a seat's action at once, so later seats see it. The last seat's ends the tick.
func (s *state) Step(a game.Action) error {
	switch {
	case s.Over():
		return game.GameOver
	case a < 0 || a >= actionCount:
		return game.UnknownAction
	}
	p := &s.players[s.turn]
	switch a {
	case Left, JumpLeft:
		s.walk(p, -1)
	case Right, JumpRight:
		s.walk(p, 1)
	}
	if a >= Jump && p.canJump() {
		p.vy, p.resting = s.jumpSpeed, false
	}
	s.turn++
	if s.turn == len(s.players) {
		s.dropPlayers()
		s.moveBalls()
		s.turn = 0
		s.ticks++
	}
	return nil
}

// walk takes a step to the left (-1) or the right (1). A player that already overlaps the one in
// its way is thrown backwards.
func (s *state) walk(p *player, side float64) {
	// Mirrored so that the step is to the right. A change of sign is exact.
	from := float64(side * p.x)
	goal := from + playerSpeed
	for i := range s.players {
		q := &s.players[i]
		if at := float64(side * q.x); q != p && from <= at && math.Abs(p.lift-q.lift) < blockingGap {
			if limit := at - (s.halfWidth + s.halfWidth); limit < goal {
				goal = limit
			}
		}
	}
	p.x = s.clamp(side * goal)
}

func (s *state) clamp(x float64) float64 {
	if x < s.halfWidth {
		return s.halfWidth
	}
	if edge := cols - s.halfWidth; x > edge {
		return edge
	}
	return x
}

// dropPlayers lets players fall, then lands them.
func (s *state) dropPlayers() {
	players, width, stacked := s.players, s.halfWidth+s.halfWidth, false
	for i := range players {
		p := &players[i]
		if !p.resting {
			p.lift += p.vy
			p.vy -= gravity
		}
		p.carrying = false
		for j := range players[:i] {
			if q := &players[j]; math.Abs(p.x-q.x) < width && (p.lift != 0 || q.lift != 0) {
				stacked = true
			}
		}
	}
	if stacked {
		s.landInOrder()
		return
	}
	for i := range players { // no one can be on another's head, so the order does not matter
		p := &players[i]
		p.resting = p.vy <= 0 && p.lift <= landingTolerance
		if p.resting {
			p.lift, p.vy = 0, 0
		}
	}
}

// landInOrder lands players from the lowest up.
func (s *state) landInOrder() {
	players := s.players
	var order [maxPlayers]uint8 // by rising lift, then by seat
	for seat := range players {
		i := seat
		for ; i > 0 && players[order[i-1]].lift > players[seat].lift; i-- {
			order[i] = order[i-1]
		}
		order[i] = uint8(seat)
	}
	for _, seat := range order[:len(players)] {
		s.land(&players[seat])
	}
}

// land has no lower bound: a player that overlaps one ever so slightly lower is lifted on to its head.
func (s *state) land(p *player) {
	p.resting = false
	if p.vy > 0 {
		return
	}
	var floor float64
	var carrier *player
	for i := range s.players {
		q := &s.players[i]
		if q.lift < p.lift && math.Abs(p.x-q.x) < s.halfWidth+s.halfWidth && (carrier == nil || q.lift+playerHeight > floor) {
			floor, carrier = q.lift+playerHeight, q
		}
	}
	if p.lift <= floor+landingTolerance {
		p.lift, p.vy, p.resting = floor, 0, true
		if carrier != nil {
			carrier.carrying = true
		}
	}
}
