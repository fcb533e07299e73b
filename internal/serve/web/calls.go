package web

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

// errand is a call under way.
type errand struct {
	id      int // of the message to reply to
	name    string
	assists bool
	cancel  context.CancelFunc
	result  json.RawMessage
	err     error
}

const cancelled = game.Refusal("cancelled")

// call starts work beside the game, in place of any of the same name.
func (s *socket) call(id int, m wire.Value) error {
	name := m.Field("name").Text(1, 100)
	c, known := s.page.Calls[name]
	switch {
	case m.Err() != nil:
		return m.Err()
	case !known:
		return fmt.Errorf("%s has no call %s", s.page.game.Name, wire.Quote(name))
	case c.Assists && (s.table == nil || s.table.over()):
		return game.GameOver
	}
	s.cancel(name)
	input, held := m.Field("input").JSON(), share{quota: &s.app.inputs}
	if err := held.grow(len(input)); err != nil {
		return err
	}
	var state game.State
	if s.table != nil {
		state = s.table.run.State.Clone(nil)
	}
	ctx, cancel := context.WithCancel(s.ctx)
	e := &errand{id: id, name: name, assists: c.Assists, cancel: cancel}
	s.errands[name] = e
	go func() {
		e.result, e.err = c.do(ctx, state, input)
		cancel()
		held.release()
		select {
		case s.finished <- e:
		case <-s.ctx.Done():
		}
	}()
	return nil
}

func (c call) do(ctx context.Context, state game.State, input []byte) (json.RawMessage, error) {
	return work(ctx, heavyIf(c.Heavy || len(input) > lightInput, func(ctx context.Context) (json.RawMessage, error) {
		result, err := c.Run(ctx, state, wire.Parse(input, ""))
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	}))
}

func (s *socket) cancel(name string) {
	if e := s.errands[name]; e != nil {
		e.cancel()
		delete(s.errands, name)
	}
}

// cancelHints stops work on a position that the person has left.
func (s *socket) cancelHints() {
	for name, e := range s.errands {
		if e.assists {
			s.cancel(name)
		}
	}
}

// deliver answers a call. Help marks the run only once it has been given.
func (s *socket) deliver(e *errand) {
	if s.errands[e.name] != e {
		s.reply(e.id, nil, cancelled)
		return
	}
	delete(s.errands, e.name)
	if e.assists && e.err == nil {
		s.table.Assisted, s.dirty = true, true
		s.showStatus()
	}
	s.reply(e.id, e.result, e.err)
}
