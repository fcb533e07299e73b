package rules

// The terms of orders.
const (
	RoundestOrder = 5  // an order asks for a shape from the square to this, or rarely the circle
	SpecialMoves  = 50 // for which a special order lasts
	SpecialOdds   = 5  // one fulfilment in this many brings a special order
	ComboMoves    = 25 // within which two exact fulfilments pay a bonus

	minOrderWait, maxOrderWait = 10, 200 // moves between timed orders
	circleOdds                 = 40      // one special order in this many asks for the circle

	maxPay = 2 * (FullQuality + SpecialMoves + ComboMoves - 1)
)

// Quarters is the share of full pay, in quarters, that a shape gets from an order for another.
func Quarters(shape, wanted int8) int { return max(4-int(max(shape-wanted, wanted-shape)), 1) }

// Combo is the bonus for an exact fulfilment that is this many moves from now.
func (b *Board) Combo(moves int) int {
	if b.LastExact == 0 {
		return 0
	}
	return max(ComboMoves-(b.Move+moves-b.LastExact), 0)
}

// Pay is what an order gives for a piece. The combo counts only if the shape is exact.
func Pay(p Piece, o Order, combo int) int {
	pay := int(p.Quality) + int(o.MovesLeft)
	if p.Shape == o.Shape {
		pay += combo
	}
	pay = pay * Quarters(p.Shape, o.Shape) / 4
	if p.Heat > Warm {
		pay /= 2
	}
	if o.Special() {
		pay *= 2
	}
	return pay
}

// fulfil scores a piece that has just been swapped onto an order, before the move is counted.
func (s *State) fulfil(piece int, spoke int8) {
	b := &s.board
	p, order := b.Pieces[piece], b.Orders[spoke]
	combo := 0
	if p.Shape == order.Shape {
		combo, b.LastExact = b.Combo(1), b.Move+1
	} else {
		b.LastExact = 0
	}
	pay := Pay(p, order, combo)
	b.Report.Payment = Payment{
		Order: order, Hot: p.Heat > Warm, Combo: int8(combo), Quality: b.BlurQuality(p.Quality), Points: int16(pay),
	}
	b.Score += pay
	b.Fulfilled |= 1 << piece
	s.qualityPaid += int(p.Quality)
	s.remove(piece)
	s.closeOrder(int(spoke))
}

// takeOrders ends a move. It is told whether any order was open when the move began, and whether a
// piece has left the shoppe for its first time.
func (s *State) takeOrders(hadOrders, freshLeft bool) {
	b := &s.board
	s.countDownSpecials()
	if hadOrders && b.Open == 0 {
		s.placeOrder(false)
	}
	if freshLeft {
		s.placeOrder(false)
	}
	switch {
	case s.orderDue > 1:
		s.orderDue--
	case s.orderDue == 1:
		s.placeOrder(false)
		fallthrough
	case freshLeft:
		s.orderDue = s.rng.Between(minOrderWait, maxOrderWait)
	}
	if b.Report.Paid() && s.rng.IntN(SpecialOdds) == 0 {
		s.placeOrder(true)
	}
}

func (s *State) countDownSpecials() {
	b := &s.board
	for spoke := range b.Specials.All() {
		order := &b.Orders[spoke]
		order.MovesLeft--
		if order.MovesLeft == 0 {
			b.Report.Expired, b.Report.ExpiredSpoke = order.ID, int8(spoke)
			s.closeOrder(spoke)
		}
	}
}

// placeOrder does nothing if no spoke is blank.
func (s *State) placeOrder(special bool) {
	b := &s.board
	blank := b.Blank()
	if blank == 0 {
		return
	}
	b.OrdersPlaced++
	spoke := s.pick(blank)
	order := Order{ID: b.OrdersPlaced, Shape: int8(s.rng.Between(Square, RoundestOrder))}
	if special {
		order.MovesLeft = SpecialMoves
		b.Specials |= 1 << spoke
		if s.rng.IntN(circleOdds) == 0 {
			order.Shape = Circle
		}
	}
	b.Orders[spoke] = order
	b.Open |= 1 << spoke
	b.Report.Placed |= 1 << spoke
}

func (s *State) closeOrder(spoke int) {
	s.board.Orders[spoke] = Order{}
	s.board.Open &^= 1 << spoke
	s.board.Specials &^= 1 << spoke
}
