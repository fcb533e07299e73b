package paintvolley

import (
	"math"
	"math/bits"
	"strconv"
)

// Ball is a ball. It hangs still, with no colour, until someone touches it.
type Ball struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	VX    float64 `json:"vx"`
	VY    float64 `json:"vy"` // downwards is positive
	Color int     `json:"color"`
}

const catchableRise = -0.05 // a ball with vy at or below this is rising too fast to be caught

func (s *state) moveBalls() {
	x := s.index
	var highest float64 // lift
	for i := 0; x == nil && i < len(s.players); i++ {
		if lift := s.players[i].lift; lift > highest {
			highest = lift
		}
	}
	safe := (catchLine - 0.1) - highest // without a crowd, a ball above this is clear of every head
	balls := s.balls
	for i := range balls {
		b := &balls[i]
		toX, toY := b.X+b.VX, b.Y+b.VY
		if b.Color != nobody {
			// The step as it will be rounded, which is not quite the velocity.
			dx, dy := toX-b.X, toY-b.Y
			s.paint(b.X+float64(dx*0.5), b.Y+float64(dy*0.5), b.Color)
			s.paint(b.X+dx, b.Y+dy, b.Color)
		}
		b.X, b.Y = toX, toY
		if toX < ballRadius || toX > cols-ballRadius || toY < ballRadius || toY > rows-ballRadius {
			b.confine()
		}
		if x == nil && b.Y > safe {
			s.meet(b, s.everyone())
		}
	}
	if x != nil { // balls ignore each other, so it comes to the same
		s.meetCrowd()
	}
}

// meetCrowd first lists the balls that are near anyone, which needs no branch that a processor could guess wrong.
func (s *state) meetCrowd() {
	var near [maxPlayers]seats
	var touched seats // a bit for each ball
	x, reach := s.index, span(s.halfWidth+ballRadius)
	for i := range s.balls {
		b := &s.balls[i]
		near[i] = x.across.around(b.X, reach) & x.up.around((rows-playerHeight/2)-b.Y, span(playerHeight/2+ballRadius))
		touched |= seats(bit(near[i] != 0)) << (i & 63)
	}
	for ; touched != 0; touched = touched.rest() {
		s.meet(&s.balls[touched.first()], near[touched.first()])
	}
}

// paint cuts coordinates towards zero, so -0.3 is still in the first column.
func (s *state) paint(x, y float64, color int) {
	col, row := uint(int(x)), uint(int(y))
	if col >= cols || row >= rows {
		return
	}
	tile := &s.tiles[row][col]
	if s.index == nil && int(*tile) == color { // in a crowd, a wrong guess at this costs more than it saves
		return
	}
	if *tile != nobody {
		s.players[*tile].score--
	}
	s.players[color].score++
	*tile = int8(color)
}

// fly is a ball's move with nothing in its way but the walls.
func (b *Ball) fly() {
	b.X, b.Y = b.X+b.VX, b.Y+b.VY
	b.confine()
}

// confine turns a ball at the walls, dropping the overshoot.
func (b *Ball) confine() {
	b.X, b.VX = confine(b.X, b.VX, cols-ballRadius)
	b.Y, b.VY = confine(b.Y, b.VY, rows-ballRadius)
}

func confine(at, speed, far float64) (float64, float64) {
	if at < ballRadius {
		return ballRadius, math.Abs(speed)
	}
	if at > far {
		return far, -math.Abs(speed)
	}
	return at, speed
}

// meet has a ball caught by a head that it is just above, or else bounced off the first body that it is in.
func (s *state) meet(b *Ball, near seats) {
	var heads seats
	for left := near; left != 0 && b.VY > catchableRise; left = left.rest() {
		p := &s.players[left.first()]
		if top := p.top(); b.Y <= top && top-ballRadius <= b.Y && p.x-s.halfWidth <= b.X && b.X <= p.x+s.halfWidth {
			heads |= only(left.first())
		}
	}
	if heads != 0 {
		s.catch(b, heads)
		return
	}
	for ; near != 0; near = near.rest() {
		p := &s.players[near.first()]
		if math.Abs(b.X-p.x) < s.halfWidth+ballRadius && p.top() < b.Y+ballRadius && b.Y < p.feet()+ballRadius {
			s.bounce(b, near.first())
			return
		}
	}
}

// catch launches a ball at an angle set by how far off centre it is.
func (s *state) catch(b *Ball, heads seats) {
	b.Color = heads.first()
	if heads.rest() != 0 {
		b.Color = s.settleCatch(b, heads)
	}
	p := &s.players[b.Color]
	sin, cos := sinCos(float64(max(-1, min(1, (b.X-p.x)/s.halfWidth)) * maxAngle))
	b.VX, b.VY, b.Y = ballSpeed*sin, -ballSpeed*cos, p.top()-ballRadius
}

// settleCatch gives a contested ball to the highest head, then to the nearest, then by chance.
func (s *state) settleCatch(b *Ball, heads seats) int {
	keepLeast := func(measure func(p *player) float64) {
		least := math.Inf(1)
		for left := heads; left != 0; left = left.rest() {
			if value := round6(measure(&s.players[left.first()])); value < least {
				least, heads = value, only(left.first())
			} else if value == least {
				heads |= only(left.first())
			}
		}
	}
	keepLeast((*player).top)
	keepLeast(func(p *player) float64 { return math.Abs(b.X - p.x) })
	if tied := bits.OnesCount64(uint64(heads)); tied > 1 {
		for range s.chance.pick(tied) {
			heads = heads.rest()
		}
	}
	return heads.first()
}

// round6 is Python's round(x, 6), which rounds the exact binary value.
func round6(x float64) float64 {
	var digits [32]byte
	rounded, _ := strconv.ParseFloat(string(strconv.AppendFloat(digits[:0], x, 'f', 6, 64)), 64)
	return rounded
}

// bounce pushes a ball out of a body, the shortest way. The walls are not checked again, and a still ball stays still.
func (s *state) bounce(b *Ball, seat int) {
	p := &s.players[seat]
	top, feet := p.top(), p.feet()
	across := (s.halfWidth + ballRadius) - math.Abs(b.X-p.x)
	along := min((b.Y+ballRadius)-top, (feet+ballRadius)-b.Y)
	switch {
	case across <= along && b.X < p.x:
		b.X, b.VX = (p.x-s.halfWidth)-ballRadius, -math.Abs(b.VX)
	case across <= along:
		b.X, b.VX = (p.x+s.halfWidth)+ballRadius, math.Abs(b.VX)
	case b.Y < (top+feet)/2:
		b.Y, b.VY = top-ballRadius, -math.Abs(b.VY)
	default:
		b.Y, b.VY = feet+ballRadius, math.Abs(b.VY)
	}
	b.Color = seat
}
