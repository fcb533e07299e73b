package players

import "github.com/playfield/playfield/games/switchtail/internal/rules"

// The outlets for a piece: the open orders of each shape, the orders of each shape that are likely
// to come, and whatever is left over, which has no limit.
const (
	leftover = 0
	outlets  = 1 + 2*rules.RoundestOrder
)

func openOutlet(shape int8) int   { return int(shape) }
func comingOutlet(shape int8) int { return rules.RoundestOrder + int(shape) }

// offers is what a piece is worth at each outlet.
type offers [outlets]worth

// net is the most that a piece gets after paying an outlet's price.
func (o *offers) net(prices *offers) worth {
	most := worthless
	for outlet := range o {
		most = max(most, o[outlet]-prices[outlet])
	}
	return most
}

// market shares the orders out among the pieces for the most pay in all.
type market struct {
	room   [outlets]int
	offers [rules.Pieces]offers
}

// sharing is the best assignment of some pieces, built one piece at a time by shortest paths.
type sharing struct {
	*market
	placed rules.Set
	outlet [rules.Pieces]int
	used   [outlets]int
	// prices is what the placed pieces would lose by making room at each outlet, which is done by
	// moving the piece evict to the outlet onward, and so on until one has room.
	prices        offers
	evict, onward [outlets]int
}

// prices is what each outlet would cost a piece that is not among these.
func (m *market) prices(pieces rules.Set) offers {
	s := sharing{market: m}
	s.reprice()
	for piece := range pieces.All() {
		s.place(piece)
		s.reprice()
	}
	return s.prices
}

func (s *sharing) full(outlet int) bool {
	return outlet != leftover && s.used[outlet] >= s.room[outlet]
}

func (s *sharing) place(piece int) {
	outlet := leftover
	for o, offer := range s.offers[piece] {
		if offer-s.prices[o] > s.offers[piece][outlet]-s.prices[outlet] {
			outlet = o
		}
	}
	s.placed |= 1 << piece
	for s.outlet[piece] = outlet; s.full(outlet); s.outlet[piece] = outlet {
		piece, outlet = s.evict[outlet], s.onward[outlet]
	}
	s.used[outlet]++
}

// reprice is Bellman and Ford's method. The assignment is the best, so no cycle of moves gains.
func (s *sharing) reprice() {
	for outlet := range s.prices {
		s.prices[outlet] = 0
		if s.full(outlet) {
			s.prices[outlet] = -worthless
		}
	}
	for changed := true; changed; {
		changed = false
		for piece := range s.placed.All() {
			from := s.outlet[piece]
			if !s.full(from) {
				continue
			}
			for to, offer := range s.offers[piece] {
				if price := s.offers[piece][from] - offer + s.prices[to]; price < s.prices[from] {
					s.prices[from], s.evict[from], s.onward[from], changed = price, piece, to, true
				}
			}
		}
	}
}
