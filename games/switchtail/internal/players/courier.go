// Package players holds Switchtail's built-in players. They are handed a served board, and so
// cannot see what it blurs.
package players

import (
	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

// worth is an amount of score. It is a fixed-point integer, so that every machine chooses alike.
type worth = int32

const (
	point     worth = 1024
	worthless worth = -1000 * point
)

// route is a plan for one piece.
type route struct {
	worth   worth
	actions []game.Action // last first
}

func (r *route) reset() { r.worth, r.actions = worthless, r.actions[:0] }

func (r *route) found() bool { return len(r.actions) > 0 }

// courier follows one route at a time.
type courier struct {
	router router
	route  route
	move   int // that the route's next action is for
}

// inStep reports that this board follows the last one seen by one move.
func (c *courier) inStep(b *rules.Board) bool { return b.Move == c.move && b.Move > 0 }

// check drops the route if the board has changed in a way that it did not foresee.
func (c *courier) check(b *rules.Board) {
	r := &b.Report
	surprised := !c.inStep(b) || r.Placed != 0 || r.Expired != 0 || r.Shattered != 0 || r.Paid()
	if surprised || !c.route.found() || !allowed(b, c.route.actions[len(c.route.actions)-1]) {
		c.route.reset()
	}
	c.move = b.Move + 1
}

// follow takes the route's next action. With no route it turns the wheels, to pass the time.
func (c *courier) follow() game.Action {
	if !c.route.found() {
		return rules.Clockwise
	}
	last := len(c.route.actions) - 1
	action := c.route.actions[last]
	c.route.actions = c.route.actions[:last]
	return action
}

func allowed(b *rules.Board, a game.Action) bool {
	return rules.Dir(a) != 0 || b.CanSwap(rules.Point(a))
}
