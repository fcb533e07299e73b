package live

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Call is work that a page has asked for, such as a hint, and that is done beside the game.
type Call struct {
	// Input is as the page sent it. A host may count its bytes.
	Input json.RawMessage

	id     int // of the message to reply to
	name   string
	kind   Kind
	work   page.Call
	state  game.State // a clone of the one in play, or nil
	ctx    context.Context
	cancel context.CancelFunc

	result json.RawMessage
	err    error
}

// Run does the work. It shares nothing with the session, so it may run on any goroutine.
func (c *Call) Run(scheduler Scheduler) {
	defer c.cancel()
	heavy := c.work.Heavy || len(c.Input) > LightInput
	c.err = scheduler.Work(c.ctx, c.kind, heavy, func(ctx context.Context) error {
		result, err := c.work.Run(ctx, c.state, wire.Parse(c.Input, ""))
		if err == nil {
			c.result, err = json.Marshal(result)
		}
		return err
	})
}

// call begins a call, in place of any of the same name.
func (s *Session) call(ctx context.Context, id int, m wire.Value) error {
	name := m.Field("name").Text(1, 100)
	work, known := s.page.Calls[name]
	switch {
	case m.Err() != nil:
		return m.Err()
	case !known:
		return fmt.Errorf("%s has no call %s", s.page.Game.Name, wire.Quote(name))
	case work.Assists && (s.game == nil || s.game.over()):
		return game.GameOver
	}
	s.cancel(name)
	c := &Call{Input: m.Field("input").JSON(), id: id, name: name, kind: s.kindOf(name), work: work}
	if s.game != nil {
		c.state = s.game.state().Clone(nil)
	}
	c.ctx, c.cancel = context.WithCancel(ctx)
	if err := s.host.Begin(c); err != nil {
		c.cancel()
		return err
	}
	s.calls[name] = c
	return nil
}

func (s *Session) kindOf(work string) Kind { return Kind{Name: s.page.Game.Name + " " + work} }

func (s *Session) cancel(name string) {
	if c := s.calls[name]; c != nil {
		c.cancel()
		delete(s.calls, name)
	}
}

// cancelHints stops work on a position that the person has left.
func (s *Session) cancelHints() {
	for name, c := range s.calls {
		if c.work.Assists {
			s.cancel(name)
		}
	}
}

// Deliver answers a call that has run. A hint marks the game as assisted only once it is given.
func (s *Session) Deliver(c *Call) {
	if s.calls[c.name] != c {
		s.reply(c.id, nil, game.Refusal("cancelled"))
		return
	}
	delete(s.calls, c.name)
	if c.work.Assists && c.err == nil {
		s.game.Assisted, s.game.unsaved = true, true
		s.showStatus()
	}
	s.reply(c.id, c.result, c.err)
}
