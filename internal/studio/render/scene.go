package render

import (
	"image"
	"image/color"
	"math"
	"strconv"

	"github.com/playfield/playfield/games/conveyor"
)

var (
	ink      = color.RGBA{0x16, 0x17, 0x28, 255}
	paper    = color.RGBA{0xff, 0xff, 0xff, 255}
	backdrop = color.RGBA{0xe9, 0xec, 0xf5, 255}
	well     = color.RGBA{0xc9, 0xcf, 0xe2, 255} // under the cubes, and a bench slot
	rail     = color.RGBA{0x8a, 0x93, 0xb5, 255}
	belt     = color.RGBA{0x5c, 0x65, 0x8a, 255}
	alarm    = color.RGBA{0xe5, 0x38, 0x3b, 255}
)

// Sizes, in pixels.
const (
	boardSide     = 448 // about
	beltOut       = 34  // from the board to the middle of the belt
	beltHalf      = 16
	border        = 64 // from the board to the edge of the image
	shooterRadius = 16
	pitch         = 44 // of bench slots and queued shooters
)

// scene draws one level: the board inside its belt, the bench below, and the columns below that.
type scene struct {
	sort       *conveyor.Sort
	track      conveyor.Track
	cell       float64 // pixels to a side of a cube
	origin     point   // the board's top left
	depth      int     // shooters shown of each column
	background canvas
	tones      map[string]tones
}

func newScene(s *conveyor.Sort, maxDepth int) *scene {
	sc, state := &scene{sort: s, track: s.Track(), tones: map[string]tones{}}, s.State()
	for _, column := range state.Columns {
		sc.depth = min(max(sc.depth, len(column)), maxDepth)
	}
	sc.cell = float64(min(boardSide/max(sc.track.Width, sc.track.Height), 40))
	boardWidth, boardHeight := sc.track.Width*int(sc.cell), sc.track.Height*int(sc.cell)
	width := max(boardWidth+2*border, (max(len(state.Bench), len(state.Columns))+1)*pitch)
	sc.origin = point{float64((width - boardWidth) / 2), border}
	sc.background = canvas{image.NewRGBA(image.Rect(0, 0, width, boardHeight+2*border+(sc.depth+2)*pitch))}
	sc.drawBackground(len(state.Bench))
	return sc
}

func (sc *scene) onBoard(x, y float64) point {
	return point{sc.origin.x + x*sc.cell, sc.origin.y + y*sc.cell}
}

func (sc *scene) onBelt(pos float64) (at point, heading float64) {
	p, _ := sc.track.Point(pos, beltOut/sc.cell) // the margin is in range, as a cell is 7 pixels or more
	return sc.onBoard(p.X, p.Y), p.Angle
}

// below is the ith of n places in a row under the belt. The bench is row 0.
func (sc *scene) below(row, i, n int) point {
	top := sc.onBoard(0, float64(sc.track.Height)).y + border + pitch/2
	if row > 0 {
		top += pitch / 3
	}
	return point{float64(sc.background.Rect.Dx())/2 + (float64(i)-float64(n-1)/2)*pitch, top + float64(row)*pitch}
}

func (sc *scene) drawBackground(slots int) {
	c, size := sc.background, sc.background.Rect.Size()
	c.box(point{}, float64(size.X+1), float64(size.Y+1), 1, backdrop)
	middle := sc.onBoard(float64(sc.track.Width)/2, float64(sc.track.Height)/2)
	ring := func(out float64, paint color.RGBA) {
		c.box(middle, middle.x-sc.origin.x+out, middle.y-sc.origin.y+out, out, paint)
	}
	ring(beltOut+beltHalf+3, rail)
	ring(beltOut+beltHalf, belt)
	ring(beltOut-beltHalf, rail)
	ring(beltOut-beltHalf-3, well)
	for i, every := 0, int(math.Ceil(40/sc.cell)); i < len(sc.track.Stations); i += every {
		// An arrow shows the way that the belt runs, and is dim on a side that does not fire.
		tip, heading := sc.onBelt(sc.track.Stations[i].At)
		paint := well
		if !sc.track.Stations[i].Fires {
			paint = mix(belt, rail, 0.5)
		}
		c.line(tip, tip.toward(heading+0.75*math.Pi, 7), 1.2, paint)
		c.line(tip, tip.toward(heading-0.75*math.Pi, 7), 1.2, paint)
	}
	gate, heading := sc.onBelt(0)
	c.line(gate.toward(heading+math.Pi/2, beltHalf+2), gate.toward(heading-math.Pi/2, beltHalf+2), 4, paper)
	for slot := range slots {
		c.box(sc.below(0, slot, slots), pitch/2-2, pitch/2-2, 9, well)
	}
}

// draw paints the level as it stands over all of c, with the shots just fired.
func (sc *scene) draw(c canvas, shots []conveyor.Event) {
	copy(c.Pix, sc.background.Pix)
	sc.drawCubes(c)
	state := sc.sort.State()
	for _, shot := range shots {
		from, _ := sc.onBelt(sc.track.Stations[shot.Station].At)
		to, paint := sc.onBoard(float64(shot.X)+0.5, float64(shot.Y)+0.5), sc.tonesOfShooter(shot.ID).face
		c.line(from, to, 1.3, paint)
		c.disc(to, sc.cell/4+1, paper)
	}
	for _, rider := range state.Belt {
		at, _ := sc.onBelt(rider.Pos)
		sc.drawShooter(c, at, rider.ID)
	}
	if state.Held != "" {
		gate, _ := sc.onBelt(0)
		c.disc(gate, shooterRadius+5, alarm)
		sc.drawShooter(c, gate, string(state.Held))
	}
	for slot, id := range state.Bench {
		if id != "" {
			sc.drawShooter(c, sc.below(0, slot, len(state.Bench)), string(id))
		}
	}
	sc.drawColumns(c, state)
}

func (sc *scene) drawCubes(c canvas) {
	half, lip := sc.cell/2, max(sc.cell/16, 0.5)
	if sc.cell >= 16 { // gaps between smaller cubes would wash the picture out
		half -= 0.5
	}
	for y := range sc.track.Height {
		for x := range sc.track.Width {
			cube, found := sc.sort.CellAt(x, y)
			if !found {
				continue
			}
			t, middle := sc.tonesOf(cube.Color), sc.onBoard(float64(x)+0.5, float64(y)+0.5)
			c.box(middle, half, half, sc.cell/6, t.shadow)
			c.box(point{middle.x, middle.y - lip}, half, half-lip, sc.cell/6, t.face)
			if cube.Hits == 1 {
				continue
			}
			hits := strconv.Itoa(cube.Hits)
			if dot := int(sc.cell) / max(4*len(hits)+1, 9); dot > 0 {
				c.label(middle, hits, dot, t.text)
			} else {
				c.disc(middle, sc.cell/5, t.text)
			}
		}
	}
}

func (sc *scene) drawColumns(c canvas, state conveyor.State) {
	shown := func(x int) []string { return state.Columns[x][:min(len(state.Columns[x]), sc.depth)] }
	lastOfLink := map[string]point{}
	for x := range state.Columns {
		for depth, id := range shown(x) {
			link, at := state.Links[id], sc.below(depth+1, x, len(state.Columns))
			if link == "" {
				continue
			}
			if last, seen := lastOfLink[link]; seen {
				c.line(last, at, 3, belt)
			}
			c.disc(at, shooterRadius+3, belt) // a ring as well, since the link's other shooters may not be shown
			lastOfLink[link] = at
		}
	}
	for x, column := range state.Columns {
		for depth, id := range shown(x) {
			sc.drawShooter(c, sc.below(depth+1, x, len(state.Columns)), id)
		}
		if more := len(column) - sc.depth; more > 0 {
			at := sc.below(sc.depth+1, x, len(state.Columns))
			c.label(point{at.x, at.y - pitch/4}, "+"+strconv.Itoa(more), 2, belt)
		}
	}
}

func (sc *scene) drawShooter(c canvas, at point, id string) {
	t, ammo, dot := sc.tonesOfShooter(id), strconv.Itoa(sc.sort.AmmoOf(id)), 2
	if len(ammo) > 3 {
		dot = 1
	}
	c.disc(at, shooterRadius+1, t.shadow)
	c.disc(point{at.x, at.y - 1}, shooterRadius-1.5, t.face)
	c.label(point{at.x, at.y - 1}, ammo, dot, t.text)
}

func (sc *scene) tonesOfShooter(id string) tones {
	css, _ := sc.sort.ColorOf(id)
	return sc.tonesOf(css)
}

func (sc *scene) tonesOf(css string) tones {
	t, known := sc.tones[css]
	if !known {
		t = tonesOf(css)
		sc.tones[css] = t
	}
	return t
}
