package conveyor

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// DefaultMargin is the usual distance from the board's edge to the belt, in cells.
const DefaultMargin = 1

// Point is a place on the belt, in cells from the board's top left corner, with y down.
type Point struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Angle float64 `json:"angle"` // of travel, in radians above -π and up to π: 0 along +x, clockwise on screen
	Side  Side    `json:"side"`  // the side being passed; empty on a corner
}

// Point says where to draw a shooter that is pos along the belt, when the belt runs margin cells
// (0 to 16) outside the board. Corners are quarter circles, and pos wraps at the track's length.
func (t Track) Point(pos, margin float64) (Point, error) {
	switch inRange := 0 <= margin && margin <= 16; {
	case !inRange:
		return Point{}, fmt.Errorf("margin: found %v, want a number from 0 to 16", margin)
	case math.IsNaN(pos) || math.IsInf(pos, 0):
		return Point{}, fmt.Errorf("pos: found %v, want a finite number", pos)
	case len(t.Sides) != 4 || len(t.Corners) != 4:
		return Point{}, errors.New("track: found one that NewTrack did not make")
	}
	pos = math.Mod(pos, t.Length)
	if pos < 0 {
		pos += t.Length
	}
	i := 3
	for i > 0 && pos < t.Corners[i].At {
		i--
	}
	side := t.Sides[i]
	clockwise := slices.Index(allSides(), side) != slices.Index(allCorners(), t.Corners[i].Corner)
	along, cells := pos-t.Corners[i].At-t.Gap/2, float64(t.cellsAlong(side))
	onSide := min(max(along, 0), cells)
	turned := 0.0 // quarter turns made past the side's end; negative before its start
	if along != onSide && t.Gap > 0 {
		turned = (along - onSide) / t.Gap
	}
	if !rising(side, clockwise) {
		onSide = cells - onSide
	}
	return t.beside(side, onSide, turned, margin, clockwise), nil
}

// beside is the point that is margin out from a place on a side, swung about it by some quarter
// turns in the direction of travel.
func (t Track) beside(side Side, place, turned, margin float64, clockwise bool) Point {
	p, spin := Point{Side: side}, -1.0
	if clockwise {
		spin = 1
	}
	switch side {
	case Bottom:
		p.X, p.Y = place, float64(t.Height)
	case Right:
		p.X, p.Y = float64(t.Width), place
	case Top:
		p.X = place
	case Left:
		p.Y = place
	}
	outward := float64(1-slices.Index(allSides(), side)) + float64(spin*turned) // in quarter turns
	sin, cos := math.Sincos(outward * math.Pi / 2)
	if turned == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	} else {
		p.Side = ""
	}
	p.X, p.Y = p.X+float64(margin*cos), p.Y+float64(margin*sin)
	heading := outward + spin
	if heading <= -2 {
		heading += 4
	} else if heading > 2 {
		heading -= 4
	}
	p.Angle = heading * math.Pi / 2
	return p
}
