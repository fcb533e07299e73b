package players

import (
	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

// Greedy never forges. It takes whichever piece pays most, as it is, to the order that pays it.
type Greedy struct{ courier }

// Choose returns a legal action.
func (g *Greedy) Choose(b *rules.Board, _ *game.Rand) game.Action {
	g.check(b)
	if !g.route.found() {
		g.plan(b)
	}
	return g.follow()
}

func (g *Greedy) plan(b *rules.Board) {
	for piece := range b.Left.All() {
		_, heat := b.HeatRange(piece)
		g.router.improve(&g.route, b, piece, heat, &delivery{board: b, piece: b.Pieces[piece]})
	}
	if g.route.found() {
		return
	}
	// There is no order until a piece has left the shoppe.
	for piece := range b.Fresh.All() {
		g.router.improve(&g.route, b, piece, 0, onto(b, layout.Wheel.IsBench))
	}
}
