package paintvolley

import (
	"math"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/neural"
)

const (
	duelTicks = 3 // of a trial, through which both players keep to their actions

	// A smaller crowd's paint lasts too long for only the close to matter. In a larger one, there is no time.
	fewestToLook, mostToLook = 8, 24
	closingTicks             = 400   // a crowd paints over all that came before
	heldTicks                = 4     // of a trial, before the player too is imagined as greedy
	crowdWork                = 11000 // divided by the square of the players, the ticks in all of a move's trials
	mostTicks                = 44    // in all of a move's trials
	crowdTrust               = 3     // what a tile adds to a logit. In a duel it is 1, since the trials are short.
)

// lookahead mends a network's odds. Who touches a ball turns on a few ticks of jostling, which a network foresees only
// roughly. So it plays the likeliest actions out by the rules, and has the network judge where each has led.
type lookahead struct {
	net      *neural.Net
	model    model
	trial    state
	quarries [mostToLook]quarry
	values   [neural.MaxWidth]int16
}

func (s *state) worthLooking() bool {
	n := len(s.players)
	if n == 2 { // while a ball hangs still, a trial that puts off the touch can look the better on every tick
		return s.balls[0].VY != 0 && s.balls[1].VY != 0
	}
	if n < fewestToLook || n > mostToLook || s.lastTick-s.ticks > closingTicks {
		return false
	}
	var resting int64
	for i := range s.players {
		resting += bit(s.players[i].resting)
	}
	return 2*resting > int64(n) // a crowd that is mostly in the air is not greedy, and trials of it would mislead
}

func (l *lookahead) choose(from *state, rng *game.Rand) game.Action {
	l.model.read(from)
	likeliest, actions := l.likeliest(l.model.state)
	var scores [heeded]int64
	for i, item := range likeliest.items[:likeliest.count] {
		l.model.Clone(&l.trial)
		if n := len(from.players); n == 2 {
			l.tryInDuel(actions[item.index])
			scores[i] = l.judge() - item.cost
		} else {
			l.tryInCrowd(actions[item.index], min(mostTicks, crowdWork/(n*n))/likeliest.count)
			scores[i] = crowdTrust*l.judge() - item.cost
		}
	}
	logits, top := l.values[:likeliest.count], slices.Max(scores[:likeliest.count])
	for i := range logits {
		logits[i] = int16(max(math.MinInt16, scores[i]-top))
	}
	return actions[likeliest.items[neural.Draw(logits, rng)].index]
}

// likeliest lists the actions that differ, at the cost of minus their logits.
func (l *lookahead) likeliest(s *state) (list shortlist, actions []game.Action) {
	inputs, actions := s.Sense(l.values[:0])
	logits := l.net.Run(inputs)
	for i := range actions {
		if s.players[s.turn].canJump() {
			list.offer(i, -int64(logits[i]))
		} else if i < int(Jump) {
			list.offer(i, -int64(max(logits[i], logits[i+int(Jump)])))
		}
	}
	return list, actions
}

// tryInDuel imagines that the rival answers as the network would.
func (l *lookahead) tryInDuel(a game.Action) {
	s := &l.trial
	_ = s.Step(a) // here and below, a step past the game's end changes nothing
	answers, actions := l.likeliest(s)
	answer := actions[answers.items[0].index]
	_ = s.Step(answer)
	for range duelTicks - 1 {
		_, _ = s.Step(a%Jump), s.Step(answer%Jump)
	}
}

// tryInCrowd imagines the rivals as greedy, since asking the network for each would take too long.
func (l *lookahead) tryInCrowd(a game.Action, ticks int) {
	s := &l.trial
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

// judge gives the lead over the others' mean that the trial has and promises, in tiles times neural.One.
func (l *lookahead) judge() int64 {
	s, own := &l.trial, l.model.turn
	var others int64
	for seat, p := range s.players {
		others += int64(p.score) * bit(seat != own)
	}
	lead := int64(s.Score(own))*neural.One - others*neural.One/int64(len(s.players)-1)
	if s.Over() {
		return lead
	}
	inputs, actions := s.Sense(l.values[:0])
	return lead + neural.ValueUnit*int64(l.net.Run(inputs)[len(actions)])
}
