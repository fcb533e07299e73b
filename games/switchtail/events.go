package switchtail

import (
	"fmt"

	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

// event is one thing that the last move did. Which fields it has depends on its type.
type event struct {
	Type  string `json:"type"`
	Dir   int8   `json:"dir,omitempty"`
	Piece int    `json:"piece,omitempty"`
	Order int8   `json:"order,omitempty"`
	From  *place `json:"from,omitempty"`
	At    *place `json:"at,omitempty"`
	Shape int8   `json:"shape,omitempty"`
	Pay   *pay   `json:"pay,omitempty"`

	words string // for the text picture
}

// pay gives the terms of a fulfilment.
type pay struct {
	Points    int16 `json:"points"`
	Quality   int16 `json:"quality"`
	MovesLeft int8  `json:"movesLeft"`
	Combo     int8  `json:"combo"`
	Wanted    int8  `json:"wanted"`
	Quarters  int   `json:"quarters"`
	Hot       bool  `json:"hot"`
	Special   bool  `json:"special"`
}

// chronicle lists the events of a board's last move.
type chronicle struct {
	board  *rules.Board
	events []event
}

// eventsOf gives the events in the order in which they happened.
func eventsOf(b *rules.Board) []event {
	c, r := chronicle{board: b, events: []event{}}, &b.Report
	if r.Dir != 0 {
		c.add(event{Type: "turned", Dir: r.Dir}, "turned %d", r.Dir)
	}
	for i := range r.Swapped.All() {
		c.swap(i)
	}
	c.metal("quenched", r.Quenched)
	c.metal("heated", r.Heated)
	c.reshaped(r.Rounded, "rounded")
	c.metal("struck", r.Struck)
	c.reshaped(r.Squared, "squared")
	c.metal("shattered", r.Shattered)
	c.orders()
	if r.Paid() {
		c.add(event{Type: "benchesMoved"}, "the benches moved")
	}
	return c.events
}

func (c *chronicle) add(e event, format string, args ...any) {
	e.words = fmt.Sprintf(format, args...)
	c.events = append(c.events, e)
}

func (c *chronicle) about(kind string, piece int) event {
	return event{Type: kind, Piece: piece + 1, At: new(placeOf(c.board.Place(piece)))}
}

func (c *chronicle) metal(kind string, pieces rules.Set) {
	for i := range pieces.All() {
		c.add(c.about(kind, i), "piece %d %s", i+1, kind)
	}
}

func (c *chronicle) reshaped(pieces rules.Set, how string) {
	for i := range pieces.All() {
		e := c.about("reshaped", i)
		e.Shape = c.board.Pieces[i].Shape
		c.add(e, "piece %d %s to shape %d", e.Piece, how, e.Shape)
	}
}

func (c *chronicle) swap(piece int) {
	r := &c.board.Report
	e := c.about("swapped", piece)
	e.From = new(placeOf(r.From))
	c.add(e, "piece %d went from %s to %s", e.Piece, e.From.Wheel, e.At.Wheel)
	if !r.Paid() {
		return
	}
	e, p := c.about("paid", piece), r.Payment
	e.Order, e.Shape = p.Order.ID, c.board.Pieces[piece].Shape
	e.Pay = &pay{
		Points: p.Points, Quality: p.Quality, MovesLeft: p.Order.MovesLeft, Combo: p.Combo,
		Wanted: p.Order.Shape, Quarters: rules.Quarters(e.Shape, p.Order.Shape), Hot: p.Hot, Special: p.Order.Special(),
	}
	c.add(e, "order %d paid %d (%s)", e.Order, p.Points, e.Pay.reasons(e.Shape, c.board.Exact))
}

func (p *pay) reasons(shape int8, exact bool) string {
	words := fmt.Sprintf("true quality, which showed as %d", p.Quality)
	if exact {
		words = fmt.Sprintf("quality %d", p.Quality)
	}
	if p.Special {
		words += fmt.Sprintf(" + %d moves left", p.MovesLeft)
	}
	if p.Combo > 0 {
		words += fmt.Sprintf(" + combo %d", p.Combo)
	}
	if shape == p.Wanted {
		words += ", exact shape"
	} else {
		words += fmt.Sprintf(", x%d/4 for shape %d against %d", p.Quarters, shape, p.Wanted)
	}
	if p.Hot {
		words += ", halved as hot"
	}
	if p.Special {
		words += ", doubled as special"
	}
	return words
}

func (c *chronicle) orders() {
	b, r := c.board, &c.board.Report
	if r.Expired != 0 {
		at := placeOf(layout.Place{Wheel: layout.Shoppe, Position: b.Position(layout.Shoppe, r.ExpiredSpoke)})
		c.add(event{Type: "orderVanished", Order: r.Expired, At: &at}, "special order %d vanished", r.Expired)
	}
	for _, o := range ordersOf(b, r.Placed) {
		kind, at := "order", placeOf(layout.Place{Wheel: layout.Shoppe, Position: o.Position})
		if o.Special {
			kind = "special order"
		}
		placed := event{Type: "orderPlaced", Order: o.ID, At: &at, Shape: o.Shape}
		c.add(placed, "%s %d placed for shape %d", kind, o.ID, o.Shape)
	}
}
