package web

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/wire"
)

const callTime = 20 * time.Second // for one piece of work, its wait included

// crew bounds how much work runs at once, and for how long.
type crew chan struct{}

func (c crew) do(ctx context.Context, job func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	select {
	case c <- struct{}{}:
		defer func() { <-c }()
	case <-ctx.Done():
		return errors.New("the server is too busy; try again")
	}
	err := guarded(func() error { return job(ctx) })
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("stopped after %v of work", callTime)
	}
	return err
}

// work is a call under way.
type work struct {
	id      int
	name    string
	assists bool
	cancel  context.CancelFunc
	result  any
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
	var state game.State
	if s.table != nil {
		state = s.table.run.State.Clone(nil)
	}
	workers := s.app.solvers
	if c.Quick {
		workers = s.app.starters
	}
	ctx, cancel := context.WithCancel(s.ctx)
	w, input := &work{id: id, name: name, assists: c.Assists, cancel: cancel}, wire.Parse(m.Field("input").JSON(), "")
	s.calls[name] = w
	go func() {
		defer cancel()
		w.err = workers.do(ctx, func(ctx context.Context) (err error) {
			w.result, err = c.Run(ctx, state, input)
			return err
		})
		select {
		case s.finished <- w:
		case <-s.ctx.Done():
		}
	}()
	return nil
}

func (s *socket) cancel(name string) {
	if w := s.calls[name]; w != nil {
		w.cancel()
		delete(s.calls, name)
	}
}

// cancelHints stops work on a position that the person has left.
func (s *socket) cancelHints() {
	for name, w := range s.calls {
		if w.assists {
			s.cancel(name)
		}
	}
}

// deliver answers a call. Help marks the run only once it has been given.
func (s *socket) deliver(w *work) error {
	if s.calls[w.name] != w {
		return s.reply(w.id, nil, cancelled)
	}
	delete(s.calls, w.name)
	if w.assists && w.err == nil {
		s.table.Assisted, s.dirty = true, true
		if err := s.showStatus(); err != nil {
			return err
		}
	}
	return s.reply(w.id, w.result, w.err)
}
