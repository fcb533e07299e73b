package paintvolley

import (
	"math"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/neural"
)

const (
	// With fewer players the network does as well alone. With more, there is no time.
	fewestToLook, mostToLook = 8, 24
	closingTicks             = 400 // a crowd paints over all that came before

	heldTicks  = 4     // of a trial, before the player too is imagined as greedy
	trialWork  = 11000 // divided by the square of the players, the ticks in all of a move's trials
	mostTicks  = 56    // in all of a move's trials
	priorShare = 10    // so much of a logit counts as a tile
)

// lookahead is how best ends a game in a crowd, where who touches a ball turns on a few ticks of jostling that a
// network cannot foresee. It plays the likeliest actions out by the rules, and has the network judge where each leads.
type lookahead struct {
	model    model
	trial    state
	quarries [mostToLook]quarry
	values   [neural.MaxWidth]int16
}

func (s *state) worthLooking() bool {
	return fewestToLook <= len(s.players) && len(s.players) <= mostToLook && s.lastTick-s.ticks <= closingTicks
}

func (l *lookahead) choose(from *state, net *neural.Net) (choice game.Action) {
	l.model.read(from)
	s := l.model.state
	inputs, actions := s.Sense(l.values[:0])
	logits := net.Run(inputs)
	var likeliest shortlist
	for i := range actions {
		if s.players[s.turn].canJump() {
			likeliest.offer(i, -int64(logits[i]))
		} else if i < int(Jump) {
			likeliest.offer(i, -int64(max(logits[i], logits[i+int(Jump)])))
		}
	}
	n, top := len(s.players), int64(math.MinInt64)
	for _, item := range likeliest.items[:likeliest.count] {
		l.play(actions[item.index], min(mostTicks, trialWork/(n*n))/likeliest.count)
		if worth := l.judge(net) - item.cost/priorShare; worth > top {
			choice, top = actions[item.index], worth
		}
	}
	return choice
}

// play makes a trial of an action, among greedy players.
func (l *lookahead) play(a game.Action, ticks int) {
	s := l.model.Clone(&l.trial).(*state)
	own, balls := s.turn, l.quarries[:len(s.balls)]
	for i := range balls {
		balls[i].Ball = &s.balls[i]
	}
	for i := 0; i < ticks*len(s.players) && !s.Over(); i++ {
		if i == 0 || s.turn == 0 {
			sortByLanding(balls)
		}
		if s.turn == own && i < heldTicks*len(s.players) {
			_ = s.Step(a)
			a %= Jump
		} else {
			_ = s.Step(s.chaseSorted(balls))
		}
	}
}

// sortByLanding works out the landings, and puts the soonest first. It is quick if they nearly are in order.
func sortByLanding(balls []quarry) {
	for i, q := range balls {
		q.x, q.due = q.landing()
		for ; i > 0 && balls[i-1].due > q.due; i-- {
			balls[i] = balls[i-1]
		}
		balls[i] = q
	}
}

// chaseSorted is [state.chase], but for ties. It need not look at the later balls.
func (s *state) chaseSorted(balls []quarry) game.Action {
	target, x, least := 0, s.players[s.turn].x, math.Inf(1)
	for i := 0; i < len(balls) && balls[i].due-s.halfWidth < least; i++ {
		if cost := balls[i].cost(math.Abs(balls[i].x-x)-s.halfWidth, s.turn); cost < least {
			target, least = i, cost
		}
	}
	return s.pursue(balls[target], false)
}

// judge gives the lead that the trial has and promises, in tiles times neural.One, and less a constant.
func (l *lookahead) judge(net *neural.Net) int64 {
	s, n := &l.trial, int64(len(l.trial.players))
	worth := int64(s.Score(l.model.turn)) * neural.One * n / (n - 1)
	if s.Over() {
		return worth
	}
	inputs, actions := s.Sense(l.values[:0])
	return worth + neural.ValueUnit*int64(net.Run(inputs)[len(actions)])
}
