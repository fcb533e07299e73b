package picture

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/base/canvas"
)

const rowPitch = 0.8660254 // between rows of cells whose centres are 1 apart

// directions run anticlockwise from the right.
var directions = []string{"E", "NE", "NW", "W", "SW", "SE"}

func angleOf(direction string) float64 {
	return -math.Pi / 3 * float64(slices.Index(directions, direction))
}

// lock is a picture of Intricacy. Its view's unit is a step from one cell to the next.
type lock struct {
	*sheet
	view
}

func newLock(s *sheet, seen intricacy.Observation) lock {
	var low, high point
	for _, piece := range seen.Pieces {
		for _, cell := range piece.Cells {
			p := lock{view: view{scale: 1}}.centre(cell)
			low, high = canvas.Pt(min(low.X, p.X), min(low.Y, p.Y)), canvas.Pt(max(high.X, p.X), max(high.Y, p.Y))
		}
	}
	low, high = low.Add(-0.7, -0.7), high.Add(0.7, 0.7)
	return lock{s, fit(low, high, canvas.Pt(0, captionHeight+16), canvas.Pt(Width, Height-16))}
}

func drawIntricacy(s *sheet, seen intricacy.Observation) {
	l := newLock(s, seen)
	for x := -seen.Size; x <= seen.Size; x++ {
		for y := max(-seen.Size, -seen.Size-x); y <= min(seen.Size, seen.Size-x); y++ {
			s.Polygon(l.hexagon(intricacy.Cell{x, y}, 0.92), canvas.Mix(ground, panel, 0.6))
		}
	}
	for _, cell := range seen.BoltArea {
		s.Polygon(l.hexagon(cell, 1), canvas.Mix(ground, mint, 0.3))
	}
	s.Text(l.origin, "0,0", 11, l.scale, muted)
	for _, spring := range seen.Springs {
		l.drawSpring(spring)
	}
	paints := []color.RGBA{
		{0x4f, 0x8f, 0xd6, 255}, {0xc8, 0x79, 0x4a, 255}, {0xa6, 0x78, 0xd1, 255},
		{0x4a, 0xae, 0xb5, 255}, {0xc9, 0x62, 0x7f, 255}, {0x9a, 0xa0, 0x48, 255},
	}
	for i, piece := range seen.Pieces {
		l.drawPiece(piece, paints[i%len(paints)])
	}
	for _, spring := range seen.Springs {
		if spring.Rail && seen.Pieces[spring.Root].Kind != "stop" {
			l.label(l.centre(spring.From), "|", 0.65*l.scale, ground) // a stop that is a cell of the track's carrier
		}
	}
	for _, piece := range seen.Pieces {
		if piece.Momentum != "" {
			centre, heading := l.centre(piece.Cells[0]), angleOf(piece.Momentum)
			l.arrow([]point{centre.Toward(heading, 0.4*l.scale), centre.Toward(heading, 0.75*l.scale)}, 1.5, rose)
		}
	}
	l.markBoltArea(seen.BoltArea)
	l.drawKey(seen.Pieces[0], seen.Pieces[1])
	status := "shut"
	if seen.Open {
		status = "open"
	}
	s.caption("%s after %d moves", status, seen.Moves)
}

func (l lock) centre(cell intricacy.Cell) point {
	return l.at(float64(cell[0])+float64(cell[1])/2, -rowPitch*float64(cell[1]))
}

// hexagon is a cell's outline, at some share of its full size. Its side i faces direction i.
func (l lock) hexagon(cell intricacy.Cell, share float64) []point {
	corners := make([]point, 6)
	for i := range corners {
		corners[i] = l.centre(cell).Toward(math.Pi/6-math.Pi/3*float64(i), share*l.scale/2/rowPitch)
	}
	return corners
}

// outline draws round some cells, and not between them.
func (l lock) outline(cells []intricacy.Cell, radius float64, paint color.RGBA) {
	steps := []intricacy.Cell{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}
	for _, cell := range cells {
		corners := l.hexagon(cell, 1)
		for i, step := range steps {
			if !slices.Contains(cells, intricacy.Cell{cell[0] + step[0], cell[1] + step[1]}) {
				l.Line(corners[i], corners[(i+1)%6], radius, paint)
			}
		}
	}
}

func (l lock) drawPiece(piece intricacy.Piece, paint color.RGBA) {
	centre := l.centre(piece.Cells[0])
	switch {
	case piece.Kind == "hook" || piece.Kind == "wrench":
		paint = gold
	case piece.Kind == "ball":
		paint = ink
	case piece.Fixed && piece.Kind != "pivot":
		paint = slate
	}
	for _, arm := range piece.Arms {
		l.Line(centre, centre.Toward(angleOf(arm), 1.1*l.scale), 0.15*l.scale, paint)
	}
	// A round piece bears its sign from the text picture.
	if sign, round := map[string]string{"hook": "@", "wrench": "*", "pivot": "o", "ball": "O"}[piece.Kind]; round {
		l.Disc(centre, 0.42*l.scale, paint)
		l.label(centre, sign, 0.65*l.scale, ground)
	} else {
		for _, cell := range piece.Cells {
			l.Polygon(l.hexagon(cell, 1), paint)
		}
		l.outline(piece.Cells, 0.75, ground)
	}
	for _, cell := range piece.Gaps {
		hollow := l.hexagon(cell, 0.85)
		l.path(append(hollow, hollow[0]), 1, paint)
	}
}

// drawSpring keeps its number of coils, so they crowd together as it is pressed.
func (l lock) drawSpring(spring intricacy.Spring) {
	root, heading, bends := l.centre(spring.From), angleOf(spring.Dir), 4*spring.Natural
	points := []point{root}
	for i := range bends {
		along := 0.5 + float64(spring.Length)*(float64(i)+0.5)/float64(bends)
		points = append(points, root.Toward(heading, along*l.scale).Toward(heading+math.Pi*(float64(i)+0.5), 0.24*l.scale))
	}
	paint := ink
	switch {
	case spring.Rail:
		paint = muted
	case spring.Length < spring.Natural:
		paint = compressed
	case spring.Length > spring.Natural:
		paint = stretched
	}
	l.path(append(points, l.centre(spring.To)), max(0.035*l.scale, 0.7), paint)
}

var compressed, stretched = color.RGBA{0xff, 0x8f, 0x6b, 255}, color.RGBA{0x7f, 0xd4, 0xff, 255}

func (l lock) markBoltArea(cells []intricacy.Cell) {
	l.outline(cells, 1.5, mint)
	top := l.centre(slices.MaxFunc(cells, func(a, b intricacy.Cell) int { return a[1] - b[1] }))
	name := canvas.Pt(Width-44, captionHeight+10)
	l.Line(name.Add(0, 10), top.Toward(top.AngleTo(name), l.scale/2), 0.75, mint)
	l.label(name, "bolt area", 14, mint)
}

// drawKey fills the corners that the lock leaves: the directions, the springs' colours, and the tools.
func (l lock) drawKey(wrench, hook intricacy.Piece) {
	compass := canvas.Pt(48, captionHeight+30)
	for _, direction := range directions {
		l.Line(compass, compass.Toward(angleOf(direction), 16), 0.75, muted)
		l.label(compass.Toward(angleOf(direction), 29), direction, 11, muted)
	}
	l.label(canvas.Pt(Width-50, Height-46), "springs:", 12, ink)
	l.label(canvas.Pt(Width-50, Height-30), "compressed", 12, compressed)
	l.label(canvas.Pt(Width-50, Height-14), "stretched", 12, stretched)
	tools := fmt.Sprintf("@ hook %d,%d    * wrench %d,%d",
		hook.Cells[0][0], hook.Cells[0][1], wrench.Cells[0][0], wrench.Cells[0][1])
	l.label(canvas.Pt(Width/2, Height-9), tools, 13, gold)
}
