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

const blockingGap = 0.6 // bodies this far apart in height walk past each other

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
	width, others := s.halfWidth+s.halfWidth, s.everyone()
	if x := s.index; x != nil {
		half := s.halfWidth + playerSpeed/2
		others = x.across.around(p.x+float64(side*half), span(half)) & x.up.around(p.lift, span(blockingGap))
	}
	// Mirrored so that the step is to the right. A change of sign is exact.
	from := float64(side * p.x)
	goal := from + playerSpeed
	for others &^= only(s.turn); others != 0; others = others.rest() {
		q := &s.players[others.first()]
		if at := float64(side * q.x); at-width < goal && from <= at && math.Abs(p.lift-q.lift) < blockingGap {
			goal = at - width
		}
	}
	to := s.clamp(side * goal)
	if s.index != nil && to != p.x {
		s.index.across.move(s.turn, p.x, to)
	}
	p.x = to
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
