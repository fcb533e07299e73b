package paintvolley

import (
	"math"
	"slices"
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
	var highest float64 // lift
	for i := range s.players {
		if lift := s.players[i].lift; lift > highest {
			highest = lift
		}
	}
	safe := rows - playerHeight - 1 - highest // a ball above this is well clear of every head
	balls := s.balls
	for i := range balls {
		b := &balls[i]
		x, y := b.X+b.VX, b.Y+b.VY
		if b.Color != nobody {
			// The step as it will be rounded, which is not quite the velocity.
			dx, dy := x-b.X, y-b.Y
			s.paint(b.X+float64(dx*0.5), b.Y+float64(dy*0.5), b.Color)
			s.paint(b.X+dx, b.Y+dy, b.Color)
		}
		b.X, b.Y = x, y
		if x < ballRadius || x > cols-ballRadius || y < ballRadius || y > rows-ballRadius {
			b.confine()
		}
		if b.Y > safe && s.nearAnyone(b) {
			caught := s.catch(b)
			if !caught {
				s.bounce(b)
			}
		}
	}
}

// paint cuts coordinates towards zero, so -0.3 is still in the first column.
func (s *state) paint(x, y float64, color int) {
	col, row := uint(int(x)), uint(int(y))
	if col >= cols || row >= rows {
		return
	}
	tile := &s.tiles[row][col]
	if int(*tile) == color {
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

// nearAnyone is only a short cut: it is true, with room to spare, whenever a ball can touch a player.
func (s *state) nearAnyone(b *Ball) bool {
	for i := range s.players {
		if p := &s.players[i]; b.Y+1 > p.top() && math.Abs(b.X-p.x) < s.halfWidth+1 {
			return true
		}
	}
	return false
}

// catch launches a ball that is just above a head, at an angle set by how far off centre it is.
func (s *state) catch(b *Ball) bool {
	if b.VY <= catchableRise {
		return false
	}
	var room [maxPlayers]uint8
	seats := room[:0]
	for seat := range s.players {
		p := &s.players[seat]
		if top := p.top(); p.x-s.halfWidth <= b.X && b.X <= p.x+s.halfWidth && top-ballRadius <= b.Y && b.Y <= top {
			seats = append(seats, uint8(seat))
		}
	}
	if len(seats) == 0 {
		return false
	}
	b.Color = int(seats[0])
	if len(seats) > 1 {
		b.Color = s.settleCatch(b, seats)
	}
	p := &s.players[b.Color]
	sin, cos := sinCos(float64(max(-1, min(1, (b.X-p.x)/s.halfWidth)) * maxAngle))
	b.VX, b.VY, b.Y = ballSpeed*sin, -ballSpeed*cos, p.top()-ballRadius
	return true
}

// settleCatch gives a contested ball to the highest head, then to the nearest, then by chance.
func (s *state) settleCatch(b *Ball, seats []uint8) int {
	keepLeast := func(measure func(p *player) float64) {
		least := math.Inf(1)
		for _, seat := range seats {
			least = min(least, round6(measure(&s.players[seat])))
		}
		seats = slices.DeleteFunc(seats, func(seat uint8) bool { return round6(measure(&s.players[seat])) > least })
	}
	keepLeast((*player).top)
	keepLeast(func(p *player) float64 { return math.Abs(b.X - p.x) })
	if len(seats) == 1 {
		return int(seats[0])
	}
	return int(seats[s.chance.pick(len(seats))])
}

// round6 is Python's round(x, 6), which rounds the exact binary value.
func round6(x float64) float64 {
	var digits [32]byte
	rounded, _ := strconv.ParseFloat(string(strconv.AppendFloat(digits[:0], x, 'f', 6, 64)), 64)
	return rounded
}

// bounce pushes a ball out of the first body that it is in, the shortest way. The walls are not
// checked again, and a still ball stays still.
func (s *state) bounce(b *Ball) {
	for seat := range s.players {
		p := &s.players[seat]
		top, feet := p.top(), p.feet()
		across := (s.halfWidth + ballRadius) - math.Abs(b.X-p.x)
		along := min((b.Y+ballRadius)-top, (feet+ballRadius)-b.Y)
		switch {
		case across <= 0 || along <= 0:
			continue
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
		return
	}
}
