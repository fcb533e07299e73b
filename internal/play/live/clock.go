package live

import (
	"context"
	"errors"

	"github.com/playfield/playfield/game"
)

// press is a move for the clock to take: on some ticks, or on every tick if ticks is 0.
type press struct {
	move  game.Move
	ticks int
	taken bool // on at least one tick
}

// input is what one person is holding down.
type input struct {
	held   *press
	tapped *press // let go before the clock took it; it still gets one tick
}

// hold replaces what is held. A nil press lets go.
func (in *input) hold(p *press) {
	if in.held != nil && !in.held.taken && in.held.ticks == 0 {
		in.tapped = in.held
	}
	in.held = p
}

// next gives the move for this tick.
func (in *input) next(idle game.Move) game.Move {
	p := in.held
	if in.tapped != nil {
		p, in.tapped = in.tapped, nil
	}
	if p == nil {
		return idle
	}
	p.taken = true
	if p.ticks == 1 {
		in.held = nil
	}
	p.ticks = max(0, p.ticks-1)
	return p.move
}

// hold sets what the clock takes for a person's seat. A nil action lets go.
func (g *liveGame) hold(seat int, action []byte, ticks int) error {
	if seat >= g.people() {
		return errors.New("that seat is not yours")
	}
	if action == nil {
		g.inputs[seat].hold(nil)
		return nil
	}
	move, err := g.state().ParseMove(action)
	if err == nil {
		g.inputs[seat].hold(&press{move: game.Move{Action: move.Action, Count: 1}, ticks: ticks})
	}
	return err
}

// wantsClock reports that time should pass, unless the game is paused.
func (g *liveGame) wantsClock() bool {
	return g.page.Idle != nil && !g.over() && g.page.Idle(g.state()) != ""
}

// tick gives every seat its turn. If the rules refuse a held move, the idle one is taken instead.
func (g *liveGame) tick() error {
	idle, ok := g.page.IdleMove(g.state())
	if !ok {
		return errors.New("the clock has no move to take")
	}
	idle = g.withinFrame(idle)
	g.beginFrame()
	for people := g.people(); people > 0 && !g.over(); people-- {
		err := g.table.Repeat(g.inputs[g.state().Turn()].next(idle))
		if err != nil {
			err = g.table.Repeat(idle)
		}
		if err != nil {
			return err
		}
	}
	return g.table.PlayOpponents(context.Background()) // a saved game must not stop in mid-tick
}
