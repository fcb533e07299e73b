package art

import "github.com/playfield/playfield/game"

// The colours of a sprite, by what they paint. With few colours a part takes that of another.
const (
	Ink   = iota // the outline and the eyes: best the darkest
	Body         // most of the figure
	Light        // the belly and the face: best the lightest
	accent
	trim
	parts
)

// Ground is the colour behind a filled sprite of so many colours.
func Ground(colors int) int { return min(colors, parts+1) - 1 }

// Sprite draws an outlined creature whose left and right halves mirror each other. With fill it
// stands on a ground; without, the cells round it are Empty.
func Sprite(rng *game.Rand, width, height, colors int, fill bool) Grid {
	s := sketch{Grid: newGrid(width, height, func(_, _ int) int { return Empty }), rng: rng, margin: 1}
	if min(width, height) >= 14 && fill {
		s.margin = 2 + min(width, height)/24
	}
	figures := []func(sketch){cat, bunny, bear, robot, ghost, mushroom, owl, butterfly, crab, frog}
	figures[rng.IntN(len(figures))](s)

	own := min(colors, parts) // the figure's colours
	if fill {
		own = Ground(colors)
	}
	g := newGrid(width, height, func(x, y int) int {
		switch part := s.at(x, y); {
		case part != Empty:
			return colorOfPart(part, own, fill)
		case max(s.at(x-1, y), s.at(x+1, y), s.at(x, y-1), s.at(x, y+1)) > Ink:
			return Ink
		case fill:
			return s.scenery(x, y, colors)
		}
		return Empty
	})
	g.useEveryColor(colors, true, Ink)
	return g
}

func colorOfPart(part, own int, fill bool) int {
	switch {
	case part < own:
		return part
	case own > Light && part == accent:
		return Light
	case own > Light:
		return own - 1
	case fill:
		return own // the ground shows through
	}
	return Body
}

// scenery is the ground, and with colours to spare a floor, a halo and stars.
func (s sketch) scenery(x, y, colors int) int {
	const floor, halo, stars = parts + 1, parts + 2, parts + 3
	dx, dy := abs(2*x+1-s.Width), 2*y+1-s.Height
	switch {
	case colors > floor && y >= s.Height-s.margin-s.Height/8:
		return floor
	case colors > halo && squared(dx*100/s.Width, dy*100/s.Height) < 92*92:
		return halo
	case colors > stars && y%3 == 1 && (dx/2+y)%6 == 2:
		return stars
	}
	return Ground(colors)
}

// sketch is the figure being drawn. Its shapes are placed in hundredths of the figure's half
// width, u, out from the middle both ways, and of its half height, v, down from the middle.
type sketch struct {
	Grid
	rng    *game.Rand
	margin int // cells round the figure
}

// paint fills the cells for which inside holds, given their offsets from a shape's middle. It
// always fills the cell at the middle, so that small shapes show on small grids.
func (s sketch) paint(part, u, v int, inside func(du, dv int) bool) {
	w, h := s.Width-2*s.margin, s.Height-2*s.margin
	middleX, middleY := min((100+u)*w/200, w-1), min((100+v)*h/200, h-1)
	for y := range h {
		for x := range w {
			if max(x, w-1-x) == middleX && y == middleY || inside(abs(2*x+1-w)*100/w-u, (2*y+1-h)*100/h-v) {
				s.Cells[(y+s.margin)*s.Width+x+s.margin] = part
			}
		}
	}
}

func inOval(du, dv, ru, rv int) bool { return squared(du*rv, dv*ru) <= ru*ru*rv*rv }

func (s sketch) oval(part, u, v, ru, rv int) {
	s.paint(part, u, v, func(du, dv int) bool { return inOval(du, dv, ru, rv) })
}

// dome is the upper half of an oval; v is its base.
func (s sketch) dome(part, u, v, ru, rv int) {
	s.paint(part, u, v, func(du, dv int) bool { return dv <= 0 && inOval(du, dv, ru, rv) })
}

func (s sketch) box(part, u, v, ru, rv int) {
	s.paint(part, u, v, func(du, dv int) bool { return abs(du) <= ru && abs(dv) <= rv })
}

// spike is a triangle that points up.
func (s sketch) spike(part, u, v, ru, rv int) {
	s.paint(part, u, v, func(du, dv int) bool { return abs(dv) <= rv && abs(du)*2*rv <= ru*(dv+rv)+8*rv })
}

// about is a number near n.
func (s sketch) about(n, give int) int { return n + s.rng.Between(-give, give) }

func (s sketch) chance(oneIn int) bool { return s.rng.IntN(oneIn) == 0 }
