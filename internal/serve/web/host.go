package web

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"sync"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/serve/gate"
)

// This file makes a socket a [live.Host], over the app's gate and store.

func (s *socket) Warn(doing string, err error) { s.app.warn(doing, err) }

func (s *socket) Work(ctx context.Context, kind live.Kind, heavy bool, job func(context.Context) error) error {
	return s.app.work(ctx, gate.Kind(kind), heavy, job)
}

func (s *socket) Begin(call *live.Call) error {
	share, err := s.app.gate.Inputs.Take(gate.ClientOf(s.ctx), len(call.Input), gate.AtWork, s.giveWay)
	if err != nil {
		return err
	}
	go func() {
		call.Run(s)
		share.Release()
		select {
		case s.finished <- call:
		case <-s.ctx.Done():
		}
	}()
	return nil
}

// storing is the context of the store's work, which goes on when the page has gone.
func (s *socket) storing() context.Context { return context.WithoutCancel(s.ctx) }

func (s *socket) Save(id string, data []byte, moves int) error {
	return s.store.Save(s.storing(), id, data, moves)
}

func (s *socket) Load(id string) ([]byte, error) {
	data, err := s.store.Load(s.storing(), id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return data, err
}

func (s *socket) Keep(f live.Finished) (id string, best bool, err error) {
	o := outcome.Of(rand.Text(), f.Replay)
	o.Options, o.Assisted = f.Variant, f.Assisted
	_, _, builtIn := table.SplitPlayer(f.Opponent)
	for seat := 1; builtIn && seat < len(o.Seats); seat++ {
		o.Seats[seat].Player = f.Opponent
	}
	if err := s.store.Put(s.storing(), o); err != nil {
		return "", false, err
	}
	top, _ := s.store.Best(s.storing(), o.Game, o.Rules, o.Options) // on an error, a new best goes unannounced
	return o.ID, top != nil && top.ID == o.ID, nil
}

func (s *socket) Best(game string, rules int, variant json.RawMessage) (*live.Listing, error) {
	best, err := s.store.Best(s.storing(), game, rules, variant)
	if best == nil || err != nil {
		return nil, err
	}
	return &s.app.listed([]outcome.Record{*best})[0], nil
}

func (s *socket) Reserve(id string, bytes int) (err error) {
	s.levels[id], err = s.app.gate.Levels.Take(gate.ClientOf(s.ctx), bytes, gate.Use{Worth: gate.Unmoved}, s.giveWay)
	return err
}

// statusTaken closes the connection of a page whose game was opened elsewhere.
const statusTaken = websocket.StatusCode(4000)

// holders is which socket holds each game in play.
type holders struct {
	mutex sync.Mutex
	byID  map[string]holder
}

type holder struct {
	socket   *socket
	released chan struct{}
}

func (s *socket) Hold(id string) {
	all := &s.app.holders
	for {
		all.mutex.Lock()
		other, taken := all.byID[id]
		if !taken {
			all.byID[id] = holder{s, make(chan struct{})}
		}
		all.mutex.Unlock()
		if !taken {
			return
		}
		other.socket.stop(websocket.CloseError{Code: statusTaken, Reason: "This game is now open somewhere else."})
		<-other.released
	}
}

func (s *socket) Release(id string) {
	s.stopBot()
	if level := s.levels[id]; level != nil {
		level.Release()
		delete(s.levels, id)
	}
	all := &s.app.holders
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if held := all.byID[id]; held.socket == s {
		close(held.released)
		delete(all.byID, id)
	}
}
