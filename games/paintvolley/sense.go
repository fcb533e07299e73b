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
	mirrored  bool // so that a lone rival is always on the right, and in a crowd the nearer wall is on the left
	me, rival body // the rival is the nearest
	width     length
	low, high length // the lines at which a ball meets its head when it stands, and at the top of its jump
	inputs    []int16
}

// Sense implements [neural.Senser]. It reads only what an observation holds.
func (s *state) Sense(dst []int16) ([]int16, []game.Action) {
	v := senses{state: s, width: 2 * fixed(s.halfWidth), inputs: dst}
	x, n := fixed(s.players[s.turn].x), len(s.players)
	rivals, balls := heeded, heeded
	v.mirrored = x > cols*tile/2
	if n == 2 {
		rivals, balls, v.mirrored = 1, 2, fixed(s.players[1-s.turn].x) < x
	}
	v.me = v.body(s.turn)
	v.rival, v.low = v.me, floorLine-bodyLong
	if n != 2 {
		v.low -= min(v.me.lift/bodyLong, 4) * bodyLong
	}
	v.high = v.low - bodyLong*length(1+s.rules)
	v.writeSelf()
	v.writeRivals(rivals)
	v.writeBalls(balls)
	if v.mirrored {
		return v.inputs, mirroredActions
	}
	return v.inputs, straightActions
}

func (v *senses) body(seat int) body {
	p := &v.players[seat]
	b := body{x: fixed(p.x), lift: fixed(p.lift), resting: p.resting, canJump: p.canJump(), moved: seat < v.turn}
	if v.mirrored {
		b.x = cols*tile - b.x
	}
	if !b.resting {
		b.rise = b.inferRise(fixed(v.jumpSpeed))
	}
	return b
}

func (v *senses) flight(i int) flight {
	b := &v.balls[i]
	f := flight{fixed(b.X), fixed(b.Y), fixed(b.VX), fixed(b.VY), b.Color}
	if v.mirrored {
		f.x, f.vx = cols*tile-f.x, -f.vx
	}
	return f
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

func (v *senses) writeRivals(slots int) {
	var nearest shortlist
	me, x := &v.me, fixed(v.players[v.turn].x)
	for seat := range v.players {
		if p := &v.players[seat]; seat != v.turn {
			nearest.offer(seat, abs(fixed(p.x)-x)+max(0, me.lift-fixed(p.lift)))
		}
	}
	for i, item := range nearest.items[:nearest.count] {
		q := v.body(item.index)
		if i == 0 {
			v.rival = q
		}
		dx, over := q.x-me.x, q.lift-me.lift
		// After a blocked walk the last bit decides this, so it is asked as the rules ask it.
		overlaps := v.overlap(&v.players[item.index], &v.players[v.turn])
		v.inputs = append(v.inputs, ratio(dx, 20*tile), ratio(dx, 5*tile), ratio(abs(dx)-v.width, tile),
			ratio(over, 2*bodyLong), ratio(over, tile), ratio(abs(over)-bodyLong, tile/2), ratio(q.lift, bodyLong),
			ratio(q.rise, stride), yes(q.resting), yes(q.canJump), yes(q.moved), yes(overlaps))
	}
	v.inputs = append(v.inputs, make([]int16, (slots-nearest.count)*rivalInputs)...)
}

func (v *senses) writeBalls(slots int) {
	var nearest shortlist
	for i := range v.balls {
		f := v.flight(i)
		due := f.ticksTo(v.low)
		x, _ := f.after(due)
		beside := 2 * (abs(f.x-v.me.x) + abs(f.y-v.me.headLine())) / stride
		nearest.offer(i, min(beside, max(due, abs(x-v.me.x)/stride)))
	}
	v.writeAims(v.flight(nearest.items[0].index))
	for _, item := range nearest.items[:nearest.count] {
		v.writeBall(v.flight(item.index))
	}
	v.inputs = append(v.inputs, make([]int16, (slots-nearest.count)*ballInputs)...)
}

// writeAims says how much better than the mean each way of heading a ball would paint, once it is soon due.
func (v *senses) writeAims(f flight) {
	var gains [len(headers)]int64
	var total int64
	if due := f.ticksTo(v.low); due < 24 {
		x, _ := f.after(max(0, due-4))
		for i, h := range headers {
			headed := flight{x, v.low - tile, h[0], h[1], v.turn}
			gains[i] = headed.gain(&v.tiles, v.mirrored, min(headed.ticksTo(v.low), int64(v.lastTick-v.ticks)))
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
		gain = side * f.gain(&v.tiles, v.mirrored, min(due, int64(v.lastTick-v.ticks)))
	}
	speed := length(ballSpeed * 16000)
	v.inputs = append(v.inputs, ratio(side, 1), ratio(gain, 128), ratio(f.vx, speed), ratio(f.vy, speed),
		ratio(f.x-me.x, 16*tile), ratio(f.x-me.x, 3*tile), ratio(f.x-rival.x, 3*tile),
		ratio(v.low-f.y, 20*tile), ratio(v.low-f.y, 6*tile),
		ratio(me.headLine()-f.y, 2*tile), ratio(rival.headLine()-f.y, 2*tile),
		ratio(due, 160), ratio(due, 40), ratio(soon, 16), ratio(lowVX, speed),
		ratio(lowX-cols*tile/2, cols*tile/2), ratio(lowX-me.x, 12*tile), ratio(lowX-me.x, 3*tile),
		ratio(highX-me.x, 6*tile), ratio(highX-me.x, 3*tile/2), ratio(highX-rival.x, 4*tile),
		ratio(abs(highX-rival.x)-abs(highX-me.x), 6*tile),
		ratio(due*stride-abs(lowX-me.x), 10*tile), ratio(due*stride-abs(lowX-rival.x), 10*tile))
}
