package picture

import (
	"fmt"
	"image/color"
	"math"

	"github.com/playfield/playfield/internal/base/canvas"
)

const captionHeight = 32 // pixels

var (
	ground = color.RGBA{0x14, 0x16, 0x1f, 255}
	panel  = color.RGBA{0x26, 0x2b, 0x3c, 255}
	slate  = color.RGBA{0x4a, 0x51, 0x68, 255}
	muted  = color.RGBA{0xa3, 0xab, 0xc2, 255}
	ink    = color.RGBA{0xee, 0xf0, 0xf6, 255}
	gold   = color.RGBA{0xff, 0xd1, 0x66, 255}
	rose   = color.RGBA{0xff, 0x7a, 0xa2, 255}
	mint   = color.RGBA{0x7b, 0xe4, 0x95, 255}
)

type point = canvas.Point

// sheet is a picture in the making. Its lengths are in pixels, and its angles in radians clockwise from the right.
type sheet struct {
	canvas.Canvas
	*canvas.Writer
}

func newSheet() *sheet {
	c := canvas.New(Width, Height, ground)
	return &sheet{c, c.Writer()}
}

// caption fills the top of the sheet, over whatever strayed there.
func (s *sheet) caption(format string, args ...any) {
	middle := canvas.Pt(Width/2, captionHeight/2)
	s.Box(middle, Width/2, captionHeight/2, 0.5, ground)
	s.Text(middle, fmt.Sprintf(format, args...), 16, Width-16, ink)
}

// label writes a word or a number that has room enough.
func (s *sheet) label(middle point, text any, size float64, paint color.RGBA) {
	s.Text(middle, fmt.Sprint(text), size, Width, paint)
}

// path joins points with a round pen of some radius.
func (s *sheet) path(points []point, radius float64, paint color.RGBA) {
	for i := 1; i < len(points); i++ {
		s.Line(points[i-1], points[i], radius, paint)
	}
}

// arrow is a path with a head at its end.
func (s *sheet) arrow(points []point, radius float64, paint color.RGBA) {
	s.path(points, radius, paint)
	end := points[len(points)-1]
	s.arrowhead(end, points[len(points)-2].AngleTo(end), 3+2*radius, paint)
}

func (s *sheet) arrowhead(middle point, angle, radius float64, paint color.RGBA) {
	s.Polygon([]point{
		middle.Toward(angle, radius), middle.Toward(angle+2.3, radius), middle.Toward(angle-2.3, radius),
	}, paint)
}

// band fills the part of a ring that lies between two angles.
func (s *sheet) band(centre point, inner, outer, from, to float64, paint color.RGBA) {
	s.Polygon(append(arc(centre, inner, from, to), arc(centre, outer, to, from)...), paint)
}

func (s *sheet) ring(centre point, inner, outer float64, paint color.RGBA) {
	s.band(centre, inner, outer, 0, 2*math.Pi, paint)
}

// arc is points along a circle, some 4 pixels apart.
func arc(centre point, radius, from, to float64) []point {
	points := make([]point, 3+int(math.Abs(radius*(to-from))/4))
	for i := range points {
		points[i] = centre.Toward(from+(to-from)*float64(i)/float64(len(points)-1), radius)
	}
	return points
}

// inkOn is a colour for text that can be read on another.
func inkOn(back color.RGBA) color.RGBA {
	if 30*int(back.R)+59*int(back.G)+11*int(back.B) > 100*130 {
		return ground
	}
	return ink
}

// view places a game's own units on the sheet.
type view struct {
	origin point
	scale  float64 // pixels to the unit
}

// fit shows a rectangle of a game as large as it can be, in the middle of a rectangle of the sheet.
// Each is given by its top left and bottom right corners.
func fit(from, to, sheetFrom, sheetTo point) view {
	scale := min((sheetTo.X-sheetFrom.X)/(to.X-from.X), (sheetTo.Y-sheetFrom.Y)/(to.Y-from.Y))
	x, y := sheetFrom.X+sheetTo.X-scale*(from.X+to.X), sheetFrom.Y+sheetTo.Y-scale*(from.Y+to.Y)
	return view{canvas.Pt(x/2, y/2), scale}
}

func (v view) at(x, y float64) point { return v.origin.Add(v.scale*x, v.scale*y) }
