package picture

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/canvas"
)

// Sizes, in pixels.
const (
	beltOut   = 22 // from the board to the middle of the belt
	beltHalf  = 11
	boardEdge = 46 // from the board to the end of its part of the sheet
	largeCube = 36 // the most
	smallCube = 12 // the least that is lettered
)

// conveyorState is a [conveyor.State] without its reader, which would refuse the observation's other fields.
type conveyorState conveyor.State

type conveyorSeen struct {
	conveyorState
	Config    conveyor.Config
	Available []conveyor.Choice
}

// level is a picture of Conveyor: the board inside its belt on the left, and the shooters on the right.
type level struct {
	*sheet
	conveyorSeen
	colors  []string          // in the order that gives them their letters in the text picture
	colorOf map[string]string // by shooter
}

func newLevel(s *sheet, seen conveyorSeen) *level {
	l := &level{sheet: s, conveyorSeen: seen, colorOf: map[string]string{}}
	for _, cube := range seen.Config.Cells {
		l.note(cube.Color)
	}
	for _, shooter := range slices.Concat(seen.Config.Columns...) {
		l.note(shooter.Color)
		l.colorOf[shooter.ID] = shooter.Color
	}
	return l
}

func drawConveyor(s *sheet, seen conveyorSeen) {
	l := newLevel(s, seen)
	right := l.drawRack()
	width, height := float64(seen.Config.Width), float64(seen.Config.Height)
	cube := math.Floor(min((right-2*boardEdge)/width, (Height-captionHeight-2*boardEdge)/height, largeCube))
	v := view{canvas.Pt(math.Round((right-cube*width)/2), math.Round((Height+captionHeight-cube*height)/2)), cube}
	l.drawBelt(v)
	s.caption("%s    shots %d    launches %d    bench peak %d", seen.Status, seen.Shots, seen.Launches, seen.BenchPeak)
}

// note gives a colour the next letter, while there are any.
func (l *level) note(css string) {
	if len(l.colors) < 26 && !slices.Contains(l.colors, css) {
		l.colors = append(l.colors, css)
	}
}

func (l *level) letter(css string) string {
	if i := slices.Index(l.colors, css); i >= 0 {
		return string(rune('a' + i))
	}
	return "?"
}

// drawBelt draws the belt, the board inside it, and whoever rides it or waits at its gate.
func (l *level) drawBelt(v view) {
	track, _ := conveyor.NewTrack(l.Config.Width, l.Config.Height, l.Config.Track) // the config has been checked
	onBelt := func(pos float64) (point, float64) {
		p, _ := track.Point(pos, beltOut/v.scale) // the margin is in range, as a cube is 3 pixels or more
		return v.at(p.X, p.Y), p.Angle
	}
	middle := v.at(float64(track.Width)/2, float64(track.Height)/2)
	around := func(out float64, paint color.RGBA) {
		l.Box(middle, middle.X-v.origin.X+out, middle.Y-v.origin.Y+out, out, paint)
	}
	around(beltOut+beltHalf, slate)
	around(beltOut-beltHalf, ground)
	for i := 0; i < len(track.Stations); i += int(math.Ceil(40 / v.scale)) {
		paint := ink
		if !track.Stations[i].Fires {
			paint = panel
		}
		at, heading := onBelt(track.Stations[i].At)
		l.arrowhead(at, heading, 5, paint)
	}
	l.drawCubes(v)
	gate, _ := onBelt(0)
	l.Box(gate, 19, 10, 4, ink)
	l.label(gate, "gate", 13, ground)
	for _, rider := range l.Belt {
		at, _ := onBelt(rider.Pos)
		l.drawShooter(at, 19, rider.ID)
	}
	if len(l.Staging) > 0 {
		l.drawShooter(gate, 19, l.Staging[0])
	}
	if l.Held != "" {
		l.Box(gate, 23, shooterHalf+4, 8, rose)
		l.drawShooter(gate, 19, string(l.Held))
	}
}

// drawCubes marks each with its colour's letter, or with the hits that it needs if those are several.
func (l *level) drawCubes(v view) {
	for _, cube := range l.Config.Cells {
		hits := l.Hits[cube.Y*l.Config.Width+cube.X]
		if hits == 0 {
			continue
		}
		middle, paint := v.at(float64(cube.X)+0.5, float64(cube.Y)+0.5), canvas.CSS(cube.Color)
		l.Box(middle, v.scale/2, v.scale/2, 0.5, canvas.Mix(paint, slate, 0.5)) // a rim, or a dark cube would not show
		l.Box(middle.Add(-0.5, -0.5), v.scale/2-0.5, v.scale/2-0.5, 0.5, paint)
		switch {
		case v.scale >= smallCube && hits > 1:
			l.Text(middle, fmt.Sprint(hits), 0.7*v.scale, v.scale+2, inkOn(paint))
		case v.scale >= smallCube:
			l.label(middle.Add(-0.5, -1), l.letter(cube.Color), 0.7*v.scale, canvas.Mix(paint, inkOn(paint), 0.6))
		case hits > 1:
			l.Disc(middle, v.scale/4, inkOn(paint))
		}
	}
}
