package players

import (
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

const (
	maxTurns = 3 * layout.ShoppeSpokes // on the way to a point
	haste    = point / 4               // what a person would pay to save a move, since standings count them
)

// Ways lists, for a person, the moves that take a piece across each point of its wheel and to each order.
// A piece in the fire has no way to an order, since its shape may change as it goes.
func Ways(b *rules.Board, piece int) (ways [][]game.Action) {
	for p := range layout.Point(layout.Points) {
		if way := across(b, piece, p); way != nil {
			ways = append(ways, way)
		}
	}
	_, heat := b.HeatRange(piece)
	if b.On[layout.Forge].Has(piece) || b.On[layout.Anvil].Has(piece) && heat > unworkable {
		return ways
	}
	router := new(router)
	for spoke := range b.Open.All() {
		r := route{worth: worthless}
		router.improve(&r, b, piece, heat, &sale{delivery{board: b, piece: b.Pieces[piece]}, int8(spoke)})
		if r.found() {
			slices.Reverse(r.actions)
			ways = append(ways, r.actions)
		}
	}
	return ways
}

// across gives the fewest turns that bring a piece to a point with an empty spoke beyond it, and then the swap.
func across(b *rules.Board, piece int, p layout.Point) []game.Action {
	held := b.Pieces[piece]
	near, far, exists := b.Ends(p)
	if far.Wheel == held.Wheel {
		near, far = far, near
	}
	if !exists || near.Wheel != held.Wheel {
		return nil
	}
	gears := [...]layout.Gears{b.Gears, b.Gears}
	for turns := range maxTurns {
		for i, dir := range [...]int{1, -1} {
			g := &gears[i]
			beyond := stop{wheel: far.Wheel, spoke: g.Spoke(far)}
			if g.Spoke(near) == held.Spoke && vacant(b, &beyond, piece) && !onOrder(b, &beyond) {
				return append(slices.Repeat([]game.Action{rules.Turn(dir)}, turns), rules.Swap(p))
			}
			g.Turn(int8(dir))
		}
	}
	return nil
}

// sale is the goal of fulfilling one order, in a person's haste.
type sale struct {
	delivery
	spoke int8
}

func (g *sale) reached(s *stop) worth {
	if s.wheel != layout.Shoppe || s.spoke != g.spoke {
		return worthless
	}
	return g.delivery.reached(s) - worth(s.moves)*haste
}

func (g *sale) bound(moves int) worth {
	return g.value(g.board.Orders[g.spoke], moves, 0, 0) - worth(moves)*haste
}

// Advice is what [Best] would do next.
type Advice struct {
	Actions []game.Action
	Working int  // the piece that it is working on the forge or the anvil, or -1
	Shaped  bool // one more blow would not make that piece worth more
}

// Advise asks a [Best] that has seen nothing of the hour before this board.
func Advise(b *rules.Board, rng *game.Rand) Advice {
	p := new(Best)
	first := p.Choose(b, rng)
	if !p.working {
		actions := slices.Concat(p.route.actions, []game.Action{first})
		slices.Reverse(actions)
		return Advice{Actions: actions, Working: -1}
	}
	shape, worths := b.Pieces[p.piece].Shape, &p.smith.shapes
	return Advice{[]game.Action{first}, p.piece, shape <= rules.RoundestOrder && worths[shape] >= worths[shape-1]}
}
