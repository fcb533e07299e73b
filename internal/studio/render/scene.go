package render

import (
	"image/color"
	"math"
	"strconv"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/canvas"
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
	cell       float64      // pixels to a side of a cube
	origin     canvas.Point // the board's top left
	depth      int          // shooters shown of each column
	background canvas.Canvas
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
	sc.origin = canvas.Pt(float64((width-boardWidth)/2), border)
	sc.background = canvas.New(width, boardHeight+2*border+(sc.depth+2)*pitch, backdrop)
	sc.drawBackground(len(state.Bench))
	return sc
}

func (sc *scene) onBoard(x, y float64) canvas.Point {
	return canvas.Pt(sc.origin.X+x*sc.cell, sc.origin.Y+y*sc.cell)
}

func (sc *scene) onBelt(pos float64) (at canvas.Point, heading float64) {
	p, _ := sc.track.Point(pos, beltOut/sc.cell) // the margin is in range, as a cell is 7 pixels or more
	return sc.onBoard(p.X, p.Y), p.Angle
}

// below is the ith of n places in a row under the belt. The bench is row 0.
func (sc *scene) below(row, i, n int) canvas.Point {
	top := sc.onBoard(0, float64(sc.track.Height)).Y + border + pitch/2
	if row > 0 {
		top += pitch / 3
	}
	return canvas.Pt(float64(sc.background.Rect.Dx())/2+(float64(i)-float64(n-1)/2)*pitch, top+float64(row)*pitch)
}

func (sc *scene) drawBackground(slots int) {
	c := sc.background
	middle := sc.onBoard(float64(sc.track.Width)/2, float64(sc.track.Height)/2)
	ring := func(out float64, paint color.RGBA) {
		c.Box(middle, middle.X-sc.origin.X+out, middle.Y-sc.origin.Y+out, out, paint)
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
			paint = canvas.Mix(belt, rail, 0.5)
		}
		c.Line(tip, tip.Toward(heading+0.75*math.Pi, 7), 1.2, paint)
		c.Line(tip, tip.Toward(heading-0.75*math.Pi, 7), 1.2, paint)
	}
	gate, heading := sc.onBelt(0)
	c.Line(gate.Toward(heading+math.Pi/2, beltHalf+2), gate.Toward(heading-math.Pi/2, beltHalf+2), 4, paper)
	for slot := range slots {
		c.Box(sc.below(0, slot, slots), pitch/2-2, pitch/2-2, 9, well)
	}
}

// draw paints the level as it stands over all of c, with the shots just fired.
func (sc *scene) draw(c canvas.Canvas, shots []conveyor.Event) {
	copy(c.Pix, sc.background.Pix)
	sc.drawCubes(c)
	state := sc.sort.State()
	for _, shot := range shots {
		from, _ := sc.onBelt(sc.track.Stations[shot.Station].At)
		to, paint := sc.onBoard(float64(shot.X)+0.5, float64(shot.Y)+0.5), sc.tonesOfShooter(shot.ID).face
		c.Line(from, to, 1.3, paint)
		c.Disc(to, sc.cell/4+1, paper)
	}
	for _, rider := range state.Belt {
		at, _ := sc.onBelt(rider.Pos)
		sc.drawShooter(c, at, rider.ID)
	}
	if state.Held != "" {
		gate, _ := sc.onBelt(0)
		c.Disc(gate, shooterRadius+5, alarm)
		sc.drawShooter(c, gate, string(state.Held))
	}
	for slot, id := range state.Bench {
		if id != "" {
			sc.drawShooter(c, sc.below(0, slot, len(state.Bench)), string(id))
		}
	}
	sc.drawColumns(c, state)
}

func (sc *scene) drawCubes(c canvas.Canvas) {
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
			c.Box(middle, half, half, sc.cell/6, t.shadow)
			c.Box(canvas.Pt(middle.X, middle.Y-lip), half, half-lip, sc.cell/6, t.face)
			if cube.Hits == 1 {
				continue
			}
			hits := strconv.Itoa(cube.Hits)
			if dot := int(sc.cell) / max(4*len(hits)+1, 9); dot > 0 {
				label(c, middle, hits, dot, t.text)
			} else {
				c.Disc(middle, sc.cell/5, t.text)
			}
		}
	}
}

func (sc *scene) drawColumns(c canvas.Canvas, state conveyor.State) {
	shown := func(x int) []string { return state.Columns[x][:min(len(state.Columns[x]), sc.depth)] }
	lastOfLink := map[string]canvas.Point{}
	for x := range state.Columns {
		for depth, id := range shown(x) {
			link, at := state.Links[id], sc.below(depth+1, x, len(state.Columns))
			if link == "" {
				continue
			}
			if last, seen := lastOfLink[link]; seen {
				c.Line(last, at, 3, belt)
			}
			c.Disc(at, shooterRadius+3, belt) // a ring as well, since the link's other shooters may not be shown
			lastOfLink[link] = at
		}
	}
	for x, column := range state.Columns {
		for depth, id := range shown(x) {
			sc.drawShooter(c, sc.below(depth+1, x, len(state.Columns)), id)
		}
		if more := len(column) - sc.depth; more > 0 {
			at := sc.below(sc.depth+1, x, len(state.Columns))
			label(c, canvas.Pt(at.X, at.Y-pitch/4), "+"+strconv.Itoa(more), 2, belt)
		}
	}
}

func (sc *scene) drawShooter(c canvas.Canvas, at canvas.Point, id string) {
	t, ammo, dot := sc.tonesOfShooter(id), strconv.Itoa(sc.sort.AmmoOf(id)), 2
	if len(ammo) > 3 {
		dot = 1
	}
	c.Disc(at, shooterRadius+1, t.shadow)
	c.Disc(canvas.Pt(at.X, at.Y-1), shooterRadius-1.5, t.face)
	label(c, canvas.Pt(at.X, at.Y-1), ammo, dot, t.text)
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
