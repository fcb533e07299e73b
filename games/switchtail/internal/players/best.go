package players

import (
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

const (
	maxAttempts = 3         // at forging one piece
	worthwhile  = 2 * point // the least that forging must gain
	pause       = 8         // moves to wait before planning again
)

// frail is the quality below which a piece may not survive another heat.
func frail(b *rules.Board) int { return max(40, 6*b.Wear()-20) }

// Best forges a stock of pieces to suit the orders, leaving each to cool while it works the next.
// It then delivers them in quick runs, for the combo, with the rest in hand for special orders.
type Best struct {
	courier
	feel     feel
	ledger   ledger
	smith    smith
	attempts [rules.Pieces]int

	// While working, the smith's plan holds for this piece.
	working bool
	piece   int
	station int
	quality int // when the plan was made
}

// Choose returns a legal action.
func (p *Best) Choose(b *rules.Board, rng *game.Rand) game.Action {
	p.feel.update(b, p.inStep(b))
	p.working = p.working && p.inStep(b) && inFire(b).Has(p.piece) &&
		b.Place(p.piece) == stationPlace(b, b.Pieces[p.piece].Wheel, p.station)
	p.check(b)
	if !p.route.found() {
		if action, ok := p.work(b); ok {
			return action
		}
		p.plan(b, rng)
	}
	return p.follow()
}

func inFire(b *rules.Board) rules.Set { return b.On[layout.Forge] | b.On[layout.Anvil] }

// work goes on with a piece on the forge or the anvil, if there is one that needs it.
func (p *Best) work(b *rules.Board) (game.Action, bool) {
	if p.working {
		// The plan assumes that a point of quality lost costs a point of pay. That is wrong at low quality, so plan again.
		q := quality(b, p.piece)
		if b.Report.Placed != 0 || p.quality-q > forgingLoss || q < frail(b) && p.quality >= frail(b) {
			p.setJob(b)
		}
	} else {
		p.working = p.pickUp(b)
	}
	if !p.working {
		return 0, false
	}
	action, ok := p.smith.choose(b, p.piece, p.station, p.feel[p.piece])
	p.working = ok && allowed(b, action)
	if p.working {
		p.station += rules.Dir(action)
	}
	return action, p.working
}

func (p *Best) pickUp(b *rules.Board) bool {
	for piece := range inFire(b).All() {
		if b.On[layout.Forge].Has(piece) || p.feel[piece].hi > unworkable {
			p.piece, p.station = piece, stationOf(b, b.Place(piece))
			p.attempts[piece]++
			p.setJob(b)
			return true
		}
	}
	return false
}

// setJob tells the smith what each shape would fetch and which exits are free, and has it plan.
func (p *Best) setJob(b *rules.Board) {
	p.ledger.draw(b, &p.smith)
	p.quality = quality(b, p.piece)
	p.smith.job = newJob(b.Wear())
	p.smith.shapes = p.ledger.shapeWorths(b, p.piece)
	p.smith.survey(b, p.piece, p.station)
	p.smith.solve()
}

// plan tries its goals in order of priority, and takes the first for which it finds a route. With none, it waits.
func (p *Best) plan(b *rules.Board, rng *game.Rand) {
	p.ledger.draw(b, &p.smith)
	var rough, hot rules.Set
	for piece := range b.Left.All() {
		if p.attempts[piece] < maxAttempts && p.ledger.forgingGain(b, piece) > worthwhile {
			rough |= 1 << piece
		}
		if p.feel[piece].hi > rules.Warm {
			hot |= 1 << piece
		}
	}
	stray, urgent := inFire(b), b.Specials != 0 || b.Combo(1) > 0
	routed := p.deliver(b, stray, 0, rng) ||
		p.carry(b, stray, shelves(b)) ||
		p.deliver(b, stray, worthless, rng) ||
		urgent && p.deliver(b, b.Left, 0, rng) ||
		p.carry(b, rough, onto(b, func(w layout.Wheel) bool { return w == layout.Forge })) ||
		hot == 0 && p.deliver(b, b.Left, worthless, rng) ||
		b.Open == 0 && p.carry(b, b.Fresh, shelves(b)) // the first piece to leave the shoppe brings the first order
	if !routed {
		p.route.actions = slices.Repeat([]game.Action{rules.Clockwise}, pause)
	}
}

// carry looks for the best transfer of one of some pieces.
func (p *Best) carry(b *rules.Board, pieces rules.Set, t *transfer) bool {
	p.route.reset()
	for piece := range pieces.All() {
		p.router.improve(&p.route, b, piece, p.feel[piece].hi, t)
	}
	return p.route.found()
}
