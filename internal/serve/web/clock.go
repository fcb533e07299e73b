package web

import (
	"errors"

	"github.com/playfield/playfield/game"
)

// grip is a move for the clock to take: on some ticks, or on every tick if ticks is 0.
type grip struct {
	move  game.Move
	ticks int
	used  bool
}

// hand is what a person is holding down. A press that ends before the clock has seen it still gets its tick.
type hand struct{ tapped, held *grip }

// hold replaces the grip. A nil one lets go.
func (h *hand) hold(g *grip) {
	if h.held != nil && !h.held.used && h.held.ticks == 0 {
		h.tapped = h.held
	}
	h.held = g
}

func (h *hand) next(idle game.Move) game.Move {
	g := h.held
	if h.tapped != nil {
		g, h.tapped = h.tapped, nil
	}
	if g == nil {
		return idle
	}
	g.used = true
	if g.ticks > 0 {
		g.ticks--
		if g.ticks == 0 {
			h.held = nil
		}
	}
	return g.move
}

// hold sets what the clock takes for a person's seat. A nil action lets go.
func (t *table) hold(seat int, action []byte, ticks int) error {
	if seat >= len(t.bots) || t.bots[seat] != nil {
		return errors.New("that seat is not yours")
	}
	if action == nil {
		t.hands[seat].hold(nil)
		return nil
	}
	move, err := t.run.State.ParseMove(action)
	if err == nil {
		t.hands[seat].hold(&grip{move: game.Move{Action: move.Action, Count: 1}, ticks: ticks})
	}
	return err
}

// wantsClock reports that time should pass, unless the game is paused.
func (t *table) wantsClock() bool {
	return t.page.Idle != nil && !t.over() && t.page.Idle(t.run.State) != ""
}

// tick gives every seat its turn.
func (t *table) tick() error {
	idle, ok := t.page.idle(t.run.State)
	if !ok {
		return errors.New("the clock has no move to take")
	}
	t.redos = nil
	for range t.bots {
		if t.over() {
			break
		}
		seat := t.run.State.Turn()
		move := t.hands[seat].next(idle)
		if t.bots[seat] != nil {
			move = t.run.Ask(t.bots[seat])
		}
		if t.pass(move) != nil {
			if err := t.pass(idle); err != nil {
				return err
			}
		}
	}
	return nil
}

// pass takes one of the clock's moves. Where the wire allows, it lengthens the last action in place of
// adding one, which keeps replays small and a long game clear of its cut-off.
func (t *table) pass(move game.Move) error {
	if longer := (game.Move{Action: move.Action, Count: t.stretch.Count + move.Count}); t.stretch.Count > 0 && t.stretch.Action == move.Action {
		action := t.run.State.FormatMove(longer)
		if again, err := t.run.State.ParseMove(action); err == nil && again == longer {
			t.run.Actions--
			if err := t.step(move); err != nil {
				t.run.Actions++
				return err
			}
			t.Replay.Actions[len(t.Replay.Actions)-1], t.stretch = action, longer
			return nil
		}
	}
	err := t.apply(move)
	if err == nil && len(t.bots) == 1 {
		t.stretch = move
	}
	return err
}
