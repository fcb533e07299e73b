package conveyor

import (
	"cmp"
	"encoding/json"
	"slices"
)

// Side is a side of the board. The empty Side is none, and is null in JSON.
type Side string

// The sides.
const (
	Bottom Side = "bottom"
	Right  Side = "right"
	Top    Side = "top"
	Left   Side = "left"
)

// MarshalJSON writes the empty side as null.
func (s Side) MarshalJSON() ([]byte, error) { return nullIfEmpty(string(s)) }

func nullIfEmpty(text string) ([]byte, error) {
	if text == "" {
		return []byte("null"), nil
	}
	return json.Marshal(text)
}

// Corner is a corner of the board.
type Corner string

// The corners.
const (
	BottomLeft  Corner = "bottom-left"
	BottomRight Corner = "bottom-right"
	TopRight    Corner = "top-right"
	TopLeft     Corner = "top-left"
)

// Direction is the way that the belt runs, as seen on screen.
type Direction string

// The directions.
const (
	Clockwise        Direction = "clockwise"
	Counterclockwise Direction = "counterclockwise"
)

// allSides and allCorners both run counterclockwise: side i leads from corner i to corner i + 1.
func allSides() []Side     { return []Side{Bottom, Right, Top, Left} }
func allCorners() []Corner { return []Corner{BottomLeft, BottomRight, TopRight, TopLeft} }

func (s Side) horizontal() bool { return s == Bottom || s == Top }

// far reports that the side lies beyond the last row or column.
func (s Side) far() bool { return s == Bottom || s == Right }

// TrackOptions lays the belt round the board.
type TrackOptions struct {
	Gate      Corner    `json:"gate,omitempty"`      // where shooters get on and off; default BottomLeft
	Direction Direction `json:"direction,omitempty"` // default Counterclockwise
	Firing    []Side    `json:"firing,omitempty"`    // the sides whose stations fire; default all
	CornerGap *float64  `json:"cornerGap,omitempty"` // stations round a corner, 0 to 8; default 1
}

func (o *TrackOptions) describe(f form) {
	f.object("gate", "direction", "firing", "cornerGap")
	optionalOneOf(f, "gate", &o.Gate, allCorners()...)
	optionalOneOf(f, "direction", &o.Direction, Clockwise, Counterclockwise)
	if f.has("firing", o.Firing != nil) {
		listOf(f, "firing", &o.Firing, 1, 4, func(item form, side *Side) { oneOf(item, side, allSides()...) })
	}
	if pointed(f, "cornerGap", &o.CornerGap) {
		f.number("cornerGap", o.CornerGap, 0, 8)
	}
}

func (o TrackOptions) withDefaults() TrackOptions {
	firing := allSides()
	if o.Firing != nil {
		firing = slices.Clone(o.Firing)
	}
	return TrackOptions{
		Gate:      cmp.Or(o.Gate, BottomLeft),
		Direction: cmp.Or(o.Direction, Counterclockwise),
		Firing:    firing,
		CornerGap: new(valueOr(o.CornerGap, 1)),
	}
}

// Track is the belt round a board. Distances are in stations, which stand one cell apart, and run
// from the gate, which is the middle of its corner.
type Track struct {
	Width    int           `json:"width"`
	Height   int           `json:"height"`
	Length   float64       `json:"length"`   // of a lap: four sides and four corners
	Gap      float64       `json:"gap"`      // the length of a corner
	Sides    []Side        `json:"sides"`    // in the order passed
	Stations []Station     `json:"stations"` // in the order passed
	Corners  []TrackCorner `json:"corners"`  // in the order passed, the gate's first
}

// Station is a place on the belt level with one row or column, where a passing shooter fires inward.
type Station struct {
	Side  Side    `json:"side"`
	Index int     `json:"index"` // the column, on the top and bottom, or else the row
	At    float64 `json:"at"`
	Fires bool    `json:"fires"`
}

// TrackCorner is a corner of the belt and the distance to its middle.
type TrackCorner struct {
	Corner Corner  `json:"corner"`
	At     float64 `json:"at"`
}

// NewTrack lays a belt round a board of 1 to 64 cells a side.
func NewTrack(width, height int, options TrackOptions) (Track, error) {
	err := checked(func(f form) {
		f.whole("width", &width, 1, maxSide)
		f.whole("height", &height, 1, maxSide)
		options.describe(f)
	})
	if err != nil {
		return Track{}, err
	}
	return layTrack(width, height, options.withDefaults()), nil
}

func layTrack(width, height int, o TrackOptions) Track {
	gap, clockwise := *o.CornerGap, o.Direction == Clockwise
	t := Track{Width: width, Height: height, Gap: gap, Length: float64(2*(width+height)) + float64(4*gap)}
	t.Stations = make([]Station, 0, 2*(width+height))
	corner, halfGap := slices.Index(allCorners(), o.Gate), float64(gap/2)
	start := halfGap
	for range 4 {
		t.Corners = append(t.Corners, TrackCorner{allCorners()[corner], start - halfGap})
		side := allSides()[corner]
		if clockwise {
			corner = (corner + 3) % 4
			side = allSides()[corner]
		} else {
			corner = (corner + 1) % 4
		}
		t.Sides = append(t.Sides, side)
		cells, fires := t.cellsAlong(side), slices.Contains(o.Firing, side)
		for n := range cells {
			index := n
			if !rising(side, clockwise) {
				index = cells - 1 - n
			}
			t.Stations = append(t.Stations, Station{side, index, start + float64(n) + 0.5, fires})
		}
		start += float64(cells) + gap
	}
	return t
}

// rising reports that the belt passes a side's rows or columns from index 0 up.
func rising(side Side, clockwise bool) bool { return (side == Bottom || side == Left) != clockwise }

func (t Track) cellsAlong(side Side) int {
	if side.horizontal() {
		return t.Width
	}
	return t.Height
}

func (t Track) clone() Track {
	t.Sides, t.Stations, t.Corners = slices.Clone(t.Sides), slices.Clone(t.Stations), slices.Clone(t.Corners)
	return t
}

// StationLine lists the cells that one of the track's stations fires along, outermost first, each
// as y*Width + x.
func (t Track) StationLine(station Station) []int {
	first, stride, n := station.Index*t.Width, 1, t.Width
	if station.Side.horizontal() {
		first, stride, n = station.Index, t.Width, t.Height
	}
	cells := make([]int, n)
	for i := range cells {
		cells[i] = first + i*stride
	}
	if station.Side.far() {
		slices.Reverse(cells)
	}
	return cells
}
