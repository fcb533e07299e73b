package switchtail

import (
	"maps"
	"testing"
)

// follower keeps a table up to date from the events alone, as a page that animates them would.
type follower struct {
	shapes map[int]int8 // by piece
	wheels map[int]string
	orders map[int8]int8 // shapes
	score  int
}

func follow(o observation) follower {
	f := follower{map[int]int8{}, map[int]string{}, map[int8]int8{}, o.Score}
	for _, p := range o.Pieces {
		f.shapes[p.ID], f.wheels[p.ID] = p.Shape, p.Wheel
	}
	for _, order := range o.Orders {
		f.orders[order.ID] = order.Shape
	}
	return f
}

func (f *follower) take(e event) {
	switch e.Type {
	case "swapped":
		f.wheels[e.Piece] = e.At.Wheel
	case "reshaped":
		f.shapes[e.Piece] = e.Shape
	case "orderPlaced":
		f.orders[e.Order] = e.Shape
	case "paid":
		f.score += int(e.Pay.Points)
		fallthrough
	case "shattered", "orderVanished":
		delete(f.shapes, e.Piece)
		delete(f.wheels, e.Piece)
		delete(f.orders, e.Order)
	}
}

func TestEventsAccountForEveryChangeAndEveryPoint(t *testing.T) {
	seen := map[string]bool{}
	for seed, player := range []string{"random", "random", "random", "best"} {
		s := begin(t, uint64(seed), `{"exact": true}`)
		f := follow(s.observation())
		finish(t, s, uint64(seed), player, func() {
			o := s.observation()
			for _, e := range o.Events {
				seen[e.Type] = true
				f.take(e)
				if e.Pay != nil && e.Pay.total() != int(e.Pay.Points) {
					t.Fatalf("the terms of %+v come to %d", *e.Pay, e.Pay.total())
				}
			}
			want := follow(o)
			if !maps.Equal(f.shapes, want.shapes) || !maps.Equal(f.wheels, want.wheels) ||
				!maps.Equal(f.orders, want.orders) || f.score != want.score {
				t.Fatalf("move %d: the events give %+v, and the observation %+v", o.Move, f, want)
			}
		})
	}
	if len(seen) != 11 {
		t.Errorf("only these types of event were met: %v", seen)
	}
}

func (p *pay) total() int {
	total := (int(p.Quality) + int(p.MovesLeft) + int(p.Combo)) * p.Quarters / 4
	if p.Hot {
		total /= 2
	}
	if p.Special {
		total *= 2
	}
	return total
}
