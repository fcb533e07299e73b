package players

import (
	"cmp"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

// The effort spent on looking one fulfilment further.
const (
	shortlist = 8          // routes weighed
	slack     = 12 * point // how far behind the first they may be, and the worst that a sequel counts
	placings  = 6          // of the benches, tried after each
)

// deliver looks for the best fulfilment, by one of some pieces, that gains more than a floor. It
// weighs the most promising by the fulfilment that could follow each.
func (p *Best) deliver(b *rules.Board, pieces rules.Set, floor worth, rng *game.Rand) bool {
	var routes []route
	top := floor
	for piece := range pieces.All() {
		r := route{worth: max(floor, top-slack)}
		p.router.improve(&r, b, piece, p.feel[piece].hi, p.ledger.delivery(b, piece))
		if r.found() {
			routes, top = append(routes, r), max(top, r.worth)
		}
	}
	p.route.reset()
	if len(routes) == 0 {
		return false
	}
	bestFirst := func(x, y route) int { return cmp.Compare(y.worth, x.worth) }
	slices.SortStableFunc(routes, bestFirst)
	routes = slices.DeleteFunc(routes[:min(len(routes), shortlist)], func(r route) bool { return r.worth < top-slack })
	if len(routes) > 1 {
		for i := range routes {
			routes[i].worth += p.sequel(b, routes[i], *rng) // a copy of rng, so that every route gets the same draws
		}
	}
	p.route = slices.MinFunc(routes, bestFirst)
	return true
}

// sequel is the mean gain of the best fulfilment after a route, over some placings of the benches.
func (p *Best) sequel(b *rules.Board, r route, rng game.Rand) worth {
	var sum worth
	var after rules.Board
	var next route
	for range placings {
		s := rules.Imagine(b, &rng)
		for _, action := range slices.Backward(r.actions) {
			_ = s.Step(action) // chance may make a step illegal; the route is then valued without it
		}
		s.Serve(&after)
		after.Open &= b.Open &^ after.Report.Placed // new orders would only add noise
		next.worth = -slack
		for piece := range after.Left.All() {
			_, heat := after.HeatRange(piece)
			p.router.improve(&next, &after, piece, heat, p.ledger.delivery(&after, piece))
		}
		sum += next.worth
	}
	return sum / placings
}
