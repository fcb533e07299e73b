package rules

import (
	"testing"

	"github.com/playfield/playfield/games/switchtail/internal/layout"
)

func TestPay(t *testing.T) {
	for name, c := range map[string]struct {
		piece                  Piece
		wanted, movesLeft, pay int
	}{
		"exact":                {Piece{Shape: 3, Quality: 101}, 3, 0, 101},
		"one step rounder":     {Piece{Shape: 4, Quality: 101}, 3, 0, 75},
		"one step squarer":     {Piece{Shape: 2, Quality: 101}, 3, 0, 75},
		"two steps off":        {Piece{Shape: 5, Quality: 101}, 3, 0, 50},
		"three steps off":      {Piece{Shape: 6, Quality: 101}, 3, 0, 25},
		"nine steps off":       {Piece{Shape: 10, Quality: 101}, 1, 0, 25},
		"warm":                 {Piece{Shape: 3, Heat: 10, Quality: 101}, 3, 0, 101},
		"hot, before cooling":  {Piece{Shape: 3, Heat: 11, Quality: 101}, 3, 0, 50},
		"special":              {Piece{Shape: 3, Quality: 101}, 3, 30, 262},
		"special, last move":   {Piece{Shape: 10, Quality: 101}, 10, 1, 204},
		"rounded at each step": {Piece{Shape: 4, Heat: 50, Quality: 101}, 3, 31, 98},
	} {
		s := bare(1, 1)
		equal(t, name, s.sell(t, 0, c.piece, c.wanted, c.movesLeft), c.pay)
		equal(t, name+": the piece is gone", s.board.Fulfilled&^s.board.Left, 1)
		for _, order := range s.board.Orders {
			equal(t, name+": the order is still open", order.ID == 1, false)
		}
	}
}

func TestTwoExactFulfilmentsCloseTogetherPayACombo(t *testing.T) {
	for name, c := range map[string]struct{ firstShape, gap, shape, heat, movesLeft, pay int }{
		"on the next move":      {3, 1, 3, 0, 0, 124},
		"24 moves apart":        {3, 24, 3, 0, 0, 101},
		"25 moves apart":        {3, 25, 3, 0, 0, 100},
		"40 moves apart":        {3, 40, 3, 0, 0, 100},
		"the first inexact":     {4, 5, 3, 0, 0, 100},
		"the second inexact":    {3, 5, 4, 0, 0, 75},
		"halved with the rest":  {3, 5, 3, 20, 0, 60},
		"doubled with the rest": {3, 5, 3, 0, 10, 260},
	} {
		s := bare(1, 1)
		equal(t, name+": the very first", s.sell(t, 0, Piece{Shape: 3, Quality: 100}, 3, 0), 100)
		s.spin(t, 1)
		s.sell(t, 1, Piece{Shape: int8(c.firstShape), Quality: 100}, 3, 0)
		s.spin(t, c.gap-1)
		equal(t, name, s.sell(t, 2, Piece{Shape: int8(c.shape), Heat: int8(c.heat), Quality: 100}, 3, c.movesLeft), c.pay)
	}
}

// leave takes a fresh piece from the shoppe to the anvil.
func (s *State) leave(t *testing.T, piece int) {
	t.Helper()
	onShoppe, _, _ := s.board.Ends(layout.ToSell)
	s.lay(piece, onShoppe, 5, 0, FullQuality)
	s.board.Fresh |= 1 << piece
	s.must(t, Swap(layout.ToSell))
}

func TestAnOrderAppearsWhenAPieceFirstLeavesTheShoppe(t *testing.T) {
	spokes, shapes := tally{}, tally{}
	for seed := range trials {
		s := bare(seed, 1)
		s.lay(1, on(layout.Shoppe, 24), 5, 0, 128)
		s.ask(23, 1, 0)
		s.leave(t, 0)
		equal(t, "orders placed", s.board.Report.Placed.Len(), 1)
		spoke := s.board.Report.Placed.first()
		spokes[spoke]++
		shapes[int(s.board.Orders[spoke].Shape)]++
		equal(t, "special", s.board.Orders[spoke].Special(), false)
		if spoke != 8 {
			s.must(t, Swap(layout.ToSell), Swap(layout.ToSell))
			equal(t, "orders after it leaves again", s.board.Open.Len(), 2)
		}
	}
	spokes.follows(t, "spoke", uniform(0, 22))
	shapes.follows(t, "shape", uniform(1, 5))
}

func TestTimedOrdersComeEveryTenToTwoHundredMovesUntilNoSpokeIsBlank(t *testing.T) {
	waits := tally{}
	for seed := range 400 {
		s := bare(seed, 1)
		s.spin(t, 201)
		equal(t, "orders before a piece has left", s.board.Open, 0)
		s.leave(t, 0)
		s.remove(0)
		for last := s.board.Move; s.board.Blank() != 0; {
			s.spin(t, 1)
			if s.board.Report.Placed != 0 {
				waits[s.board.Move-last]++
				last = s.board.Move
			}
		}
		s.spin(t, 201)
		equal(t, "orders ever placed", s.board.OrdersPlaced, 25)
	}
	waits.follows(t, "wait", uniform(10, 200))
}

func TestALaterPieceLeavingDoesNotRestartTheTimer(t *testing.T) {
	s := bare(1, 1)
	s.orderDue = 100
	s.leave(t, 0)
	equal(t, "moves to the next timed order", s.orderDue, 99)
}

func TestAFulfilmentRenewsTheLastOrderAndMayBringASpecialOne(t *testing.T) {
	specials, circles, shapes := tally{}, tally{}, tally{}
	for seed := range 4 * trials {
		s, last := bare(seed, 1), seed%2
		if last == 0 {
			s.ask(0, 1, 0)
		}
		s.sell(t, 0, Piece{Shape: 5, Quality: 128}, 5, 0)
		equal(t, "ordinary orders placed", (s.board.Report.Placed &^ s.board.Specials).Len(), last)
		specials[s.board.Specials.Len()]++
		for spoke := range s.board.Specials.All() {
			order := s.board.Orders[spoke]
			equal(t, "a special order comes last and lasts 50 moves", order, Order{s.board.OrdersPlaced, order.Shape, 50})
			circles[int(order.Shape/Circle)]++
			if order.Shape != Circle {
				shapes[int(order.Shape)]++
			}
		}
	}
	specials.follows(t, "special orders", chance(1.0/5))
	circles.follows(t, "circles", chance(1.0/40))
	shapes.follows(t, "shape", uniform(1, 5))
}

func TestASpecialOrderVanishesAndIsReplacedOnlyIfItWasTheLast(t *testing.T) {
	for others := range 2 {
		s := bare(1, 1)
		s.ask(3, 2, 50)
		if others > 0 {
			s.ask(4, 2, 0)
		}
		s.spin(t, 49)
		equal(t, "after 49 moves", s.board.Orders[3], Order{1, 2, 1})
		s.spin(t, 1)
		equal(t, "vanished", s.board.Report.Expired, 1)
		equal(t, "orders placed", s.board.Report.Placed.Len(), 1-others)
		equal(t, "open, and special", [2]int{s.board.Open.Len(), s.board.Specials.Len()}, [2]int{1, 0})
	}
}
