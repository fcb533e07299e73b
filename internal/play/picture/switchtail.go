package picture

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/playfield/playfield/internal/base/canvas"
)

// switchtailSeen is the part of the observation that is drawn.
type switchtailSeen struct {
	Move, Score, PiecesLeft int
	Wheels                  []wheel
	Points                  []struct{ A, B place }
	Pieces                  []struct {
		place
		Shape, Heat int
	}
	Orders []struct {
		Position, Shape int
		Special         bool
	}
	Struck []int
	Table  struct{ Width, Height float64 }
}

type wheel struct {
	point         // its centre
	ID            string
	Spokes, Sense int
	Radius, Angle float64
}

type place struct {
	Wheel    string
	Position int
}

// Sizes, in pixels. A bench is too small to read on the table, so it is drawn large in a column at the right.
const (
	benchColumn  = 84
	benchRadius  = 38
	benchPitch   = 116
	socketRadius = 11.6
)

var (
	benchWood = color.RGBA{0x6d, 0x56, 0x30, 255}
	struck    = color.RGBA{0x6b, 0x5a, 0xd6, 255}
)

// smithy is a picture of Switchtail.
type smithy struct {
	*sheet
	wheels map[string]wheel // by id, in pixels; a bench as it is in the column
}

func drawSwitchtail(s *sheet, seen switchtailSeen) {
	v := fit(point{}, canvas.Pt(seen.Table.Width, seen.Table.Height),
		canvas.Pt(0, captionHeight-4), canvas.Pt(Width-benchColumn, Height))
	t, onTable := smithy{s, map[string]wheel{}}, map[string]wheel{}
	for _, w := range seen.Wheels {
		w.point, w.Radius = v.at(w.X, w.Y), v.scale*w.Radius
		onTable[w.ID] = w
		if number, isBench := strings.CutPrefix(w.ID, "bench"); isBench {
			s.Disc(w.point, w.Radius, benchWood)
			s.label(w.point, "b"+number, 14, ink)
			w.point, w.Radius = canvas.Pt(Width-benchColumn/2, benchPitch*float64(number[0]-'0')-24), benchRadius
		}
		t.wheels[w.ID] = w
		t.drawWheel(w)
	}
	for _, p := range seen.Points {
		a, b := onTable[p.A.Wheel], onTable[p.B.Wheel]
		s.Line(a.Toward(a.bearing(p.A.Position), a.Radius-1), b.Toward(b.bearing(p.B.Position), b.Radius-3), 2, ink)
		for _, end := range []place{p.A, p.B} {
			s.ring(t.socket(end), socketRadius-0.5, socketRadius+1, ink)
		}
	}
	for _, position := range seen.Struck {
		s.Disc(t.socket(place{"anvil", position}), socketRadius-1, struck)
	}
	for _, order := range seen.Orders {
		paint := mint
		if order.Special {
			paint = gold
		}
		t.drawOrder(t.socket(place{"shoppe", order.Position}), order.Shape, paint)
	}
	for _, piece := range seen.Pieces {
		t.drawPiece(t.socket(piece.place), piece.Shape, piece.Heat)
	}
	t.drawKey()
	s.caption("move %d    score %d    pieces left %d", seen.Move, seen.Score, seen.PiecesLeft)
}

// bearing is the angle at which a position lies from its wheel's centre.
func (w wheel) bearing(position int) float64 {
	return (w.Angle - 90 + 360*float64(position)/float64(w.Spokes)) * math.Pi / 180
}

// socket is the middle of the circle in which a piece or an order sits.
func (t smithy) socket(p place) point {
	w := t.wheels[p.Wheel]
	return w.Toward(w.bearing(p.Position), w.Radius-socketRadius-1)
}

// drawWheel names it, numbers its positions, and shows by an arrow how a turn with dir 1 moves it.
func (t smithy) drawWheel(w wheel) {
	paint, main := map[string]color.RGBA{
		"shoppe": {0x46, 0x3a, 0x63, 255}, "forge": {0x63, 0x35, 0x2e, 255},
		"anvil": {0x43, 0x49, 0x54, 255}, "bucket": {0x2b, 0x4c, 0x68, 255},
	}[w.ID]
	name := w.point
	if !main {
		paint, name = benchWood, w.Add(0, -w.Radius-10)
	}
	t.Disc(w.point, w.Radius, paint)
	hub := w.Radius - 2*socketRadius - 1 // the radius that the sockets leave free
	for position := range w.Spokes {
		at := t.socket(place{w.ID, position})
		t.Disc(at, socketRadius, ground)
		if hub > 50 {
			t.label(w.Toward(w.bearing(position), hub-9), position, 11, muted)
		} else {
			t.label(at, position, 10, canvas.Mix(slate, muted, 0.4))
		}
	}
	t.Text(name, w.ID, 16, max(2*hub-8, 50), ink)
	t.drawSense(w.point, min(hub-7, 32), w.Sense)
}

func (t smithy) drawSense(centre point, radius float64, sense int) {
	sweep := min(20/radius, 2) * float64(sense)
	t.arrow(arc(centre, radius, -math.Pi/2-sweep, -math.Pi/2+sweep), 0.6, ink)
}

// blank fills a shape: 1 is square, 2 rectangular, 3 diamond, 4 octagonal and 5 rounded. The rest are discs.
func (t smithy) blank(at point, half float64, shape int, paint color.RGBA) {
	polygon := func(corners int, from, reach float64) {
		var points []point
		for i := range corners {
			points = append(points, at.Toward(2*math.Pi*(float64(i)+from)/float64(corners), reach))
		}
		t.Polygon(points, paint)
	}
	switch shape {
	case 1:
		t.Box(at, half, half, 0.5, paint)
	case 2:
		t.Box(at, half+1.8, half-2.3, 0.5, paint)
	case 3:
		polygon(4, 0, 1.33*half)
	case 4:
		polygon(8, 0.5, 1.2*half)
	case 5:
		t.Box(at, half-1.5, half+1.8, half-1.5, paint)
	default:
		t.Disc(at, half, paint)
	}
}

// drawPiece shows heat by colour. Cold metal stays pale even once fired, since black would read as an order.
func (t smithy) drawPiece(at point, shape, heat int) {
	glow := color.RGBA{uint8(min(255, 205+2*heat)), uint8(212 - 1.3*float64(heat)), uint8(max(40, 225-4*heat)), 255}
	t.blank(at, 0.8*socketRadius, shape, glow)
	t.Text(at, fmt.Sprint(shape), 1.2*socketRadius, 1.6*socketRadius, ground)
}

func (t smithy) drawOrder(at point, shape int, paint color.RGBA) {
	t.blank(at, 0.8*socketRadius, shape, paint)
	t.blank(at, 0.8*socketRadius-1.5, shape, ground)
	t.Text(at, fmt.Sprint(shape), 1.2*socketRadius, 1.5*socketRadius, paint)
}

// drawKey fills the corner under the shoppe, four things to a row.
func (t smithy) drawKey() {
	at := canvas.Pt(26, Height-78)
	explain := func(words string) {
		t.label(at.Add(0, 20), words, 11, muted)
		at = at.Add(48, 0)
		if at.X > 200 {
			at = at.Add(-4*48, 45)
		}
	}
	for _, heat := range []int{0, 50, 100} {
		t.drawPiece(at, 7, heat)
		explain(fmt.Sprint("heat ", heat))
	}
	t.drawOrder(at, 3, mint)
	explain("order")
	t.drawOrder(at, 3, gold)
	explain("special")
	t.ring(at, socketRadius-0.5, socketRadius+1, ink)
	explain("point")
	t.Disc(at, socketRadius-1, struck)
	explain("struck")
	t.drawSense(at.Add(0, 8), 14, 1)
	explain("dir 1")
}
