package players

import (
	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

// Estimates, tuned on seeds 1,000 to 1,099.
const (
	exactBonus  = 18 * point // what the exact shape adds later, in combos
	chainBonus  = 4 * point  // what an exact fulfilment now adds to the next
	doubt       = 10 * point // taken off the pay of an order that has yet to come
	forgingLoss = 25         // quality

	// In percent of the pieces left.
	timedOrders = 35 // orders to come beside those of the fresh pieces, if they have room
	freedSpokes = 20 // the room that they gain in time
	coverSpan   = 30 // fulfilments for which a piece could stay in hand
)

// ledger knows what each piece is likely to fetch, and what using an order would cost the others.
type ledger struct {
	market market
	prices [rules.Pieces]offers // of the outlets, to each piece

	// forged is the mean worth of a whole piece that is forged for an order: by the order's shape,
	// then by the piece's. It is worked out once, for this wear.
	forged [rules.RoundestOrder + 1][rules.Circle + 1]worth
	wear   int
}

func quality(b *rules.Board, piece int) int {
	lo, hi := b.QualityRange(piece)
	return (lo + hi) / 2
}

// fetches is what a cold piece is worth to an order, with the combo that it may expect.
func fetches(shape, wanted int8, quality int) worth {
	w := worth(quality*rules.Quarters(shape, wanted)) * point / 4
	if shape == wanted {
		w += exactBonus
	}
	return w
}

// offer spreads a piece's worth to an order of each shape over the outlets.
func offer(to func(wanted int8) worth) (o offers) {
	var sum worth
	for wanted := int8(rules.Square); wanted <= rules.RoundestOrder; wanted++ {
		w := to(wanted)
		o[openOutlet(wanted)], o[comingOutlet(wanted)] = w, w-doubt
		sum += w
	}
	o[leftover] = sum/rules.RoundestOrder - doubt
	return o
}

// appraise fills in forged, for a piece that goes from the shoppe and back to it.
func (l *ledger) appraise(b *rules.Board, s *smith) {
	l.wear = b.Wear()
	_, in, _ := b.Ends(layout.ToHeat)
	_, out, _ := b.Ends(layout.ToSell)
	s.job = newJob(l.wear)
	s.anvil[stationOf(b, out)] = exit{swap: rules.Swap(layout.ToSell), worth: -detour}
	for wanted := int8(rules.Square); wanted <= rules.RoundestOrder; wanted++ {
		for shape := int8(rules.Square); shape <= rules.Circle; shape++ {
			s.shapes[shape] = fetches(shape, wanted, rules.FullQuality-forgingLoss) + forgingLoss*point
		}
		s.solve()
		for shape := rules.Square; shape <= rules.Circle; shape++ {
			l.forged[wanted][shape] = s.toForge[0][shape][stationOf(b, in)]
		}
	}
}

// draw brings the ledger up to date. When the wear is new to it, it uses the smith and overwrites its job.
func (l *ledger) draw(b *rules.Board, s *smith) {
	if l.wear != b.Wear() {
		l.appraise(b, s)
	}
	var m market
	for spoke := range (b.Open &^ b.Specials).All() {
		m.room[openOutlet(b.Orders[spoke].Shape)]++
	}
	left := b.Left.Len()
	coming := b.Fresh.Len() + min(left*timedOrders/100, b.Blank().Len()+left*freedSpokes/100)
	for shape := int8(rules.Square); shape <= rules.RoundestOrder; shape++ {
		m.room[comingOutlet(shape)] = (coming + 1) / rules.RoundestOrder
	}
	for piece := range b.Left.All() {
		shape, q := b.Pieces[piece].Shape, quality(b, piece)
		m.offers[piece] = offer(func(wanted int8) worth {
			return max(fetches(shape, wanted, q), l.forged[wanted][shape]-worth(rules.FullQuality-q)*point)
		})
	}
	if m == l.market {
		return
	}
	l.market = m
	for piece := range b.Left.All() {
		l.prices[piece] = m.prices(b.Left &^ (1 << piece))
	}
}

// kept is what a piece adds to the pay of the rest if it is put to its best use.
func (l *ledger) kept(piece int) worth { return l.market.offers[piece].net(&l.prices[piece]) }

// finished is what a piece would add to the pay of the rest if it ended in this shape and quality.
func (l *ledger) finished(piece int, shape int8, quality int) worth {
	o := offer(func(wanted int8) worth { return fetches(shape, wanted, quality) })
	return o.net(&l.prices[piece])
}

// forgingGain is how much of a piece's worth depends on forging it.
func (l *ledger) forgingGain(b *rules.Board, piece int) worth {
	return l.kept(piece) - l.finished(piece, b.Pieces[piece].Shape, quality(b, piece))
}

// shapeWorths is what a piece would be worth in each shape, once it is forged.
func (l *ledger) shapeWorths(b *rules.Board, piece int) (worths [rules.Circle + 1]worth) {
	q := quality(b, piece)
	for shape := int8(rules.Square); shape <= rules.Circle; shape++ {
		worths[shape] = l.finished(piece, shape, max(q-forgingLoss, 1))
		if q < frail(b) {
			worths[shape] /= 4 // so that no shape is worth another heat
		}
	}
	return worths
}

// delivery values a fulfilment by what it gains over keeping the piece and the order for later.
func (l *ledger) delivery(b *rules.Board, piece int) *delivery {
	d := &delivery{board: b, piece: b.Pieces[piece], exact: chainBonus}
	d.piece.Quality = int16(quality(b, piece))
	d.always = -l.kept(piece) - cover(b, piece)*worth((b.Left.Len()-1)*coverSpan)/100
	for shape := int8(rules.Square); shape <= rules.RoundestOrder; shape++ {
		d.ordinary[shape] = -l.prices[piece][openOutlet(shape)]
	}
	return d
}

// cover is what having a piece in hand adds to the mean pay for the special order that one
// fulfilment may bring. Only the best piece for each shape adds anything.
func cover(b *rules.Board, piece int) worth {
	const movesLeft, combo = 40, 20 // when it is fulfilled; the combo stands also for the one after
	sum := 0
	for wanted := int8(rules.Square); wanted <= rules.RoundestOrder; wanted++ {
		gain := func(piece int) int {
			cold := rules.Piece{Shape: b.Pieces[piece].Shape, Quality: b.Pieces[piece].Quality}
			return rules.Pay(cold, rules.Order{Shape: wanted, MovesLeft: movesLeft}, combo) - int(cold.Quality)
		}
		rival := 0
		for other := range (b.Left &^ (1 << piece)).All() {
			rival = max(rival, gain(other))
		}
		sum += max(gain(piece)-rival, 0)
	}
	return worth(sum) * point / (rules.SpecialOdds * rules.RoundestOrder)
}
