package players

import (
	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

// moveCost is what a player would pay to save a move. The rules charge nothing, but a search needs
// a reason to stop, and short routes are the ones that new orders do not spoil.
const moveCost = point / 16

// delivery is the goal of fulfilling an order with a piece.
type delivery struct {
	board *rules.Board
	piece rules.Piece
	// Added to the pay: for the exact shape, for an ordinary order by its shape, and always.
	exact    worth
	ordinary [rules.RoundestOrder + 1]worth
	always   worth

	// The last bound worked out: a search asks for each many times.
	boundMoves int
	boundWorth worth
}

func (d *delivery) reached(s *stop) worth {
	if !onOrder(d.board, s) {
		return worthless
	}
	return d.value(d.board.Orders[s.spoke], int(s.moves), s.heat, int(s.wear))
}

func (d *delivery) bound(moves int) worth {
	if moves != d.boundMoves {
		d.boundMoves, d.boundWorth = moves, worthless
		for spoke := range d.board.Open.All() {
			d.boundWorth = max(d.boundWorth, d.value(d.board.Orders[spoke], moves, 0, 0))
		}
	}
	return d.boundWorth
}

func (d *delivery) value(order rules.Order, moves int, heat int8, wear int) worth {
	piece, w := d.piece, d.always-worth(moves)*moveCost-worth(wear)*point/3
	piece.Heat = heat
	if piece.Shape == order.Shape {
		w += d.exact
	}
	switch {
	case !order.Special():
		w += d.ordinary[order.Shape]
	case moves > int(order.MovesLeft):
		return worthless
	default:
		order.MovesLeft -= int8(moves - 1)
	}
	return w + worth(rules.Pay(piece, order, d.board.Combo(moves)))*point
}

// transfer is the goal of getting a piece onto another wheel. Each wheel has its worth, at most 0.
type transfer struct {
	board *rules.Board
	onto  [layout.Wheels]worth
}

func (t *transfer) reached(s *stop) worth {
	if onOrder(t.board, s) {
		return worthless
	}
	return t.onto[s.wheel] + t.bound(int(s.moves)) - worth(s.wear)*point/3
}

func (t *transfer) bound(moves int) worth { return -worth(moves) * moveCost }

// onto is a transfer to the wheels that pass a test.
func onto(b *rules.Board, wanted func(layout.Wheel) bool) *transfer {
	t := &transfer{board: b}
	for w := range layout.Wheel(layout.Wheels) {
		if !wanted(w) {
			t.onto[w] = worthless
		}
	}
	return t
}

// shelves is a transfer to where a finished piece can wait. A bench is nearest to the orders.
func shelves(b *rules.Board) *transfer {
	t := onto(b, func(w layout.Wheel) bool { return w != layout.Forge && w != layout.Anvil && !behindForge(b, w) })
	t.onto[layout.Shoppe], t.onto[layout.Bucket] = -detour, -detour
	return t
}

// detour is the cost of waiting anywhere else.
const detour = 2 * point
