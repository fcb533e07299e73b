package paintvolley

import (
	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/neural"
)

// In a crowd, a network is told of this many rivals and this many balls: those that are nearest.
const heeded = 4

var (
	straightActions = []game.Action{None, Left, Right, Jump, JumpLeft, JumpRight}
	mirroredActions = []game.Action{None, Right, Left, Jump, JumpRight, JumpLeft}

	// headers are the velocities of a ball that is headed at -55, -30, 0, 30 and 55 degrees.
	headers = [...][2]length{{-5898, -4130}, {-3600, -6235}, {0, -7200}, {3600, -6235}, {5898, -4130}}
)

// senses is the field from one seat's point of view. The weights in nets were trained on exactly what it writes, so a
// change here is a new version of best.
type senses struct {
	*state
	ground    ground // mirrored so that the nearest rival is on the right, or with none, the further wall
	me, rival body   // the rival is the nearest
	width     length
	low, high length // the lines at which a ball meets its head when it stands, and at the top of its jump
	inputs    []int16
}

// Sense implements [neural.Senser]. It reads only what an observation holds. The inputs for a crowd begin with those
// for two players, so that a network for crowds can start from what one has learnt in duels.
func (s *state) Sense(dst []int16) ([]int16, []game.Action) {
	v := senses{state: s, width: 2 * fixed(s.halfWidth), inputs: dst, low: floorLine - bodyLong}
	x, duel, rivals := fixed(s.players[s.turn].x), len(s.players) == 2, s.nearestRivals()
	v.ground.mirrored = x > cols*tile/2
	if rivals.count > 0 {
		v.ground.mirrored = fixed(s.players[rivals.items[0].index].x) < x
	}
	v.ground.tiles, v.me = &s.tiles, v.body(s.turn)
	v.rival = v.me
	if !duel {
		v.low -= min(v.me.lift/bodyLong, 4) * bodyLong
		v.raiseTowers()
	}
	v.high = v.low - bodyLong*length(1+s.rules)
	balls := v.nearestBalls()

	v.writeSelf()
	v.writeRivals(&rivals, 0, 1)
	v.writeAims(v.flight(balls.items[0].index))
	v.writeBalls(&balls, 0, 2)
	if !duel {
		v.writeRivals(&rivals, 1, heeded)
		v.writeBalls(&balls, 2, heeded)
		v.writeCrowd(&balls)
	}
	if v.ground.mirrored {
		return v.inputs, mirroredActions
	}
	return v.inputs, straightActions
}

func (v *senses) place(seat int) (x, lift length) {
	x, lift = fixed(v.players[seat].x), fixed(v.players[seat].lift)
	if v.ground.mirrored {
		x = cols*tile - x
	}
	return x, lift
}

func (v *senses) body(seat int) body {
	p := &v.players[seat]
	b := body{resting: p.resting, canJump: p.canJump(), moved: seat < v.turn}
	b.x, b.lift = v.place(seat)
	if !b.resting {
		b.rise = b.inferRise(fixed(v.jumpSpeed))
	}
	return b
}

func (v *senses) flight(i int) flight {
	b := &v.balls[i]
	f := flight{fixed(b.X), fixed(b.Y), fixed(b.VX), fixed(b.VY), b.Color}
	if v.ground.mirrored {
		f.x, f.vx = cols*tile-f.x, -f.vx
	}
	return f
}

// follow is [ground.gain], up to the game's end.
func (v *senses) follow(f flight, ticks int64) (gain, flown int64, stopped bool) {
	return v.ground.gain(f, min(ticks, int64(v.lastTick-v.ticks)))
}

// ratio is an input that is 1 at full, and stops there and at -1. What needs both reach and precision is given twice,
// at two scales.
func ratio(value, full int64) int16 { return int16(max(-full, min(full, value)) * neural.One / full) }

func yes(set bool) int16 { return int16(bit(set)) * neural.One }

// The inputs for each rival and each ball. Those of an empty slot are 0.
const rivalInputs, ballInputs = 12, 24

func (v *senses) writeSelf() {
	me, left, n := &v.me, int64(v.lastTick-v.ticks), int64(len(v.players))
	var others int64
	for seat := range v.players {
		if seat != v.turn {
			others = max(others, int64(v.players[seat].score))
		}
	}
	own := int64(v.players[v.turn].score)
	v.inputs = append(v.inputs, neural.One, yes(v.rules == wide), ratio(n-2, 32), ratio(n-2, 4),
		ratio(left, 600)-neural.One, ratio(left, 120)-neural.One, ratio(own, 500), ratio(others, 500),
		ratio(me.x-cols*tile/2, cols*tile/2), neural.One-ratio(me.x, 4*tile), neural.One-ratio(cols*tile-me.x, 4*tile),
		ratio(me.lift, bodyLong), ratio(me.lift, 4*bodyLong), ratio(me.rise, stride), yes(me.resting), yes(me.canJump))
}

// shortlist keeps the cheapest few of the indices that it is offered, the earlier of two that are equal.
type shortlist struct {
	count int
	items [heeded + 1]struct {
		index int
		cost  int64
	}
}

func (l *shortlist) offer(index int, cost int64) {
	i := l.count
	for ; i > 0 && l.items[i-1].cost > cost; i-- {
		l.items[i] = l.items[i-1]
	}
	l.items[i].index, l.items[i].cost = index, cost
	l.count = min(heeded, l.count+1)
}

func (l *shortlist) wants(cost int64) bool { return l.count < heeded || cost < l.items[heeded-1].cost }

// nearestRivals counts those beneath the seat to act as further off.
func (s *state) nearestRivals() (nearest shortlist) {
	x, lift := fixed(s.players[s.turn].x), fixed(s.players[s.turn].lift)
	for seat := range s.players {
		if p := &s.players[seat]; seat != s.turn {
			nearest.offer(seat, abs(fixed(p.x)-x)+max(0, lift-fixed(p.lift)))
		}
	}
	return nearest
}

// nearestBalls goes by the ticks that it would take to touch each. In a crowd, its own count as further off,
// and so do those that a tower will stop.
func (v *senses) nearestBalls() (nearest shortlist) {
	for i := range v.balls {
		f := v.flight(i)
		due := f.ticksTo(v.low)
		x, _ := f.after(due)
		beside := 2 * (abs(f.x-v.me.x) + abs(f.y-v.me.headLine())) / stride
		cost := min(beside, max(due, abs(x-v.me.x)/stride))
		if len(v.balls) > heeded {
			if !nearest.wants(cost) || v.doubles(i) {
				continue
			}
			_, _, stopped := v.follow(f, due-sampleTicks)
			cost += 20*bit(f.color == v.turn) + 30*bit(stopped)
		}
		nearest.offer(i, cost)
	}
	return nearest
}

func (v *senses) writeRivals(nearest *shortlist, from, to int) {
	for i := from; i < to; i++ {
		if i >= nearest.count {
			v.inputs = append(v.inputs, make([]int16, rivalInputs)...)
			continue
		}
		seat := nearest.items[i].index
		q := v.body(seat)
		if i == 0 {
			v.rival = q
		}
		dx, over := q.x-v.me.x, q.lift-v.me.lift
		// After a blocked walk the last bit decides this, so it is asked as the rules ask it.
		overlaps := v.overlap(&v.players[seat], &v.players[v.turn])
		v.inputs = append(v.inputs, ratio(dx, 20*tile), ratio(dx, 5*tile), ratio(abs(dx)-v.width, tile),
			ratio(over, 2*bodyLong), ratio(over, tile), ratio(abs(over)-bodyLong, tile/2), ratio(q.lift, bodyLong),
			ratio(q.rise, stride), yes(q.resting), yes(q.canJump), yes(q.moved), yes(overlaps))
	}
}

func (v *senses) writeBalls(nearest *shortlist, from, to int) {
	for i := from; i < to; i++ {
		if i < nearest.count {
			v.writeBall(v.flight(nearest.items[i].index))
		} else {
			v.inputs = append(v.inputs, make([]int16, ballInputs)...)
		}
	}
}

// writeAims says how much better than the mean each way of heading a ball would paint, once it is soon due.
func (v *senses) writeAims(f flight) {
	var gains [len(headers)]int64
	var total int64
	if due := f.ticksTo(v.low); due < 24 {
		x, _ := f.after(max(0, due-4))
		for i, h := range headers {
			headed := flight{x, v.low - tile, h[0], h[1], v.turn}
			gains[i], _, _ = v.follow(headed, headed.ticksTo(v.low))
			total += gains[i]
		}
	}
	for _, gain := range gains {
		v.inputs = append(v.inputs, ratio(gain-total/int64(len(gains)), 64))
	}
}

func (v *senses) writeBall(f flight) {
	me, rival := &v.me, &v.rival
	due, soon := f.ticksTo(v.low), f.ticksTo(v.high)
	if soon > due { // it is between the lines
		soon = 0
	}
	lowX, lowVX := f.after(due)
	highX, _ := f.after(soon)
	var side, gain int64
	if f.color != nobody {
		side = 2*bit(f.color == v.turn) - 1
		gain, _, _ = v.follow(f, due)
	}
	speed := length(ballSpeed * 16000)
	v.inputs = append(v.inputs, ratio(side, 1), ratio(side*gain, 128), ratio(f.vx, speed), ratio(f.vy, speed),
		ratio(f.x-me.x, 16*tile), ratio(f.x-me.x, 3*tile), ratio(f.x-rival.x, 3*tile),
		ratio(v.low-f.y, 20*tile), ratio(v.low-f.y, 6*tile),
		ratio(me.headLine()-f.y, 2*tile), ratio(rival.headLine()-f.y, 2*tile),
		ratio(due, 160), ratio(due, 40), ratio(soon, 16), ratio(lowVX, speed),
		ratio(lowX-cols*tile/2, cols*tile/2), ratio(lowX-me.x, 12*tile), ratio(lowX-me.x, 3*tile),
		ratio(highX-me.x, 6*tile), ratio(highX-me.x, 3*tile/2), ratio(highX-rival.x, 4*tile),
		ratio(abs(highX-rival.x)-abs(highX-me.x), 6*tile),
		ratio(due*stride-abs(lowX-me.x), 10*tile), ratio(due*stride-abs(lowX-rival.x), 10*tile))
}
