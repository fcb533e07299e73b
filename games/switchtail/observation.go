package switchtail

import (
	"math"
	"slices"

	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

// observation is described field by field in spec/observation.json.
type observation struct {
	Move       int          `json:"move"`
	Score      int          `json:"score"`
	PiecesLeft int          `json:"piecesLeft"`
	Fulfilled  int          `json:"fulfilled"`
	Shattered  int          `json:"shattered"`
	Forged     int          `json:"forged"`
	Rank       int          `json:"rank"`
	Wear       int          `json:"wear"`
	Exact      bool         `json:"exact"`
	Combo      int          `json:"combo"`
	Wheels     []wheel      `json:"wheels"`
	Points     []point      `json:"points"`
	Pieces     []piece      `json:"pieces"`
	Orders     []order      `json:"orders"`
	Struck     []int        `json:"struck"`
	Events     []event      `json:"events"`
	Table      drawingGuide `json:"table"`
	Result     *result      `json:"result,omitempty"`
	Standing   string       `json:"standing,omitempty"`
}

type wheel struct {
	ID     string `json:"id"`
	Spokes int8   `json:"spokes"`
	Sense  int8   `json:"sense"`
	Offset int8   `json:"offset"`
	layout.Disc
}

type place struct {
	Wheel    string `json:"wheel"`
	Position int8   `json:"position"`
}

type point struct {
	ID string `json:"id"`
	A  place  `json:"a"`
	B  place  `json:"b"`
}

type piece struct {
	ID int `json:"id"`
	place
	Shape   int8  `json:"shape"`
	Heat    int8  `json:"heat"`
	Quality int16 `json:"quality"`
	Fresh   bool  `json:"fresh"`
	Fired   bool  `json:"fired"`
}

type order struct {
	ID        int8 `json:"id"`
	Position  int8 `json:"position"`
	Shape     int8 `json:"shape"`
	Special   bool `json:"special"`
	MovesLeft int8 `json:"movesLeft"`
}

// drawingGuide is the sizes and the aids that a picture of the table needs. Play does not depend on it.
type drawingGuide struct {
	Width        int         `json:"width"`
	Height       int         `json:"height"`
	Drive        layout.Disc `json:"drive"`
	Arrows       bool        `json:"arrows"`
	SpokeColours bool        `json:"spokeColours"`
}

type result struct {
	Grade       string  `json:"grade"`
	MeanQuality float64 `json:"meanQuality"`
}

func (s *state) Observe(int) any { return s.observation() }

func (s *state) observation() observation {
	b := s.served()
	o := observation{
		Move: b.Move, Score: b.Score, PiecesLeft: b.Left.Len(), Fulfilled: b.Fulfilled.Len(), Shattered: b.Shattered(),
		Forged: b.Forged(), Rank: b.Rank, Wear: b.Wear(), Exact: b.Exact, Combo: b.Combo(1),
		Wheels: wheelsOf(&b), Points: pointsOf(&b), Pieces: piecesOf(&b), Orders: ordersOf(&b, b.Open),
		Struck: slices.AppendSeq([]int{}, b.Struck.All()), Events: eventsOf(&b),
		Table: drawingGuide{
			Width: layout.Width, Height: layout.Height, Drive: layout.Drive(),
			Arrows: b.Rank < 2, SpokeColours: b.Rank < 3,
		},
	}
	if b.Over() || s.CutOff(b.Move) {
		wholeHour := b.Score * rules.Pieces / b.Dealt // at the same pay a piece
		o.Result = &result{Grade: grade(b.Rank, wholeHour), MeanQuality: math.Round(10*s.MeanQuality()) / 10}
		if b.Dealt == rules.Pieces {
			o.Standing = standingOf(b.Rank, standing{Sold: o.Fulfilled, Score: o.Score, Forged: o.Forged, Moves: o.Move})
		}
	}
	return o
}

func placeOf(p layout.Place) place { return place{p.Wheel.String(), p.Position} }

func wheelsOf(b *rules.Board) []wheel {
	wheels := make([]wheel, b.Wheels())
	for w := range b.Wheels() {
		wheels[w] = wheel{w.String(), w.Spokes(), b.Sense[w], b.Offset[w], b.Disc(w)}
	}
	return wheels
}

func pointsOf(b *rules.Board) []point {
	points := make([]point, 0, layout.Points)
	for p := range layout.Point(layout.Points) {
		if one, other, exists := b.Ends(p); exists {
			points = append(points, point{pointID(one.Wheel, other.Wheel), placeOf(one), placeOf(other)})
		}
	}
	return points
}

func piecesOf(b *rules.Board) []piece {
	pieces := make([]piece, 0, b.Left.Len())
	for i := range b.Left.All() {
		p := b.Pieces[i]
		pieces = append(pieces, piece{i + 1, placeOf(b.Place(i)), p.Shape, p.Heat, p.Quality, b.Fresh.Has(i), b.Fired.Has(i)})
	}
	return pieces
}

// ordersOf lists the orders on some spokes, oldest first.
func ordersOf(b *rules.Board, spokes rules.Set) []order {
	orders := make([]order, 0, spokes.Len())
	for spoke := range spokes.All() {
		o := b.Orders[spoke]
		orders = append(orders, order{o.ID, b.Position(layout.Shoppe, int8(spoke)), o.Shape, o.Special(), o.MovesLeft})
	}
	slices.SortFunc(orders, func(x, y order) int { return int(x.ID - y.ID) })
	return orders
}
