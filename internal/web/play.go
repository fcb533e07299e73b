package web

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/store/scores"
	"github.com/playfield/playfield/internal/wire"
)

// result is how a game ended.
type result struct {
	Replay  string     `json:"replay"` // its id in the store; empty if it is not kept
	End     replay.End `json:"end"`
	NewBest bool       `json:"newBest"`
}

// start takes up the game with the given id if it is still kept, and otherwise begins one.
func (s *socket) start(m wire.Value) error {
	resume := m.Field("resume").Or("").Text(0, 100)
	seed := uint64(m.Field("seed").Int64(0, game.MaxSeed))
	practice := m.Field("practice").Or(false).Bool()
	link := m.Field("options").JSON()
	if link == nil {
		link = json.RawMessage("{}")
	}
	if err := m.Err(); err != nil {
		return err
	}
	var t *table
	err := s.app.starters.do(s.ctx, func(ctx context.Context) (err error) {
		if t = s.resume(ctx, resume); t == nil {
			if t, err = newTable(ctx, s.page, seed, link); err == nil {
				t.Practice = practice
				s.leaveTable()
				s.app.claim(t.id, s)
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	s.table, s.speed, s.paused = t, 1, t.wantsClock()
	return s.greet()
}

// resume gives nil if there is no such game to take up.
func (s *socket) resume(ctx context.Context, id string) *table {
	if id == "" {
		return nil
	}
	s.leaveTable()
	s.app.claim(id, s)
	data, err := s.app.store.Load(ctx, id)
	if err == nil {
		var t *table
		if t, err = loadTable(ctx, id, data); err == nil && t.page.game.Name == s.page.game.Name {
			return t
		}
	}
	if err != nil && !errors.Is(err, scores.ErrNotFound) && ctx.Err() == nil {
		s.app.log.Printf("taking up a game: %v", err)
	}
	s.app.release(id, s)
	return nil
}

func (s *socket) greet() error {
	t := s.table
	best, err := s.app.store.Best(s.ctx, t.Replay.Game, t.Variant)
	if err != nil {
		s.app.log.Printf("reading the best score: %v", err)
	}
	err = s.send(map[string]any{
		"type": "game", "id": t.id, "seed": t.Replay.Seed, "options": t.Link, "variant": t.Variant, "agents": t.Replay.Agents,
		"scene": t.page.scene(t.first), "rate": t.page.Rate, "realTime": t.page.Idle != nil, "best": best,
		"undo": t.page.Undo, "hint": t.page.Calls["hint"].Run != nil,
	})
	if err != nil {
		return err
	}
	return s.show("start")
}

// play takes a message about the game in play.
func (s *socket) play(kind string, m wire.Value) error {
	t := s.table
	var err error
	switch kind {
	case "hold":
		seat, ticks := m.Field("seat").Or(0).Int(0, 1000), m.Field("ticks").Or(0).Int(0, 1000)
		if action := m.Field("action"); m.Err() == nil && action.IsNull() {
			return t.hold(seat, nil, 0)
		} else if m.Err() == nil {
			return t.hold(seat, action.JSON(), ticks)
		}
		return m.Err()
	case "pause":
		s.paused = m.Field("paused").Bool()
		clear(t.hands)
		return errors.Join(m.Err(), s.showStatus())
	case "speed":
		s.speed = m.Field("speed").Int(1, max(1, t.page.MaxSpeed))
		return errors.Join(m.Err(), s.showStatus())
	case "act":
		if err = t.act(m.Field("action").JSON()); err == nil {
			s.paused = false
		}
	case "undo":
		err = t.undo()
	case "redo":
		err = t.redo()
	case "resign":
		s.finish()
	}
	if err != nil {
		return err
	}
	s.dirty = true
	s.cancelHints()
	return s.show(kind)
}

func (s *socket) tick() error {
	if !s.running() {
		return nil
	}
	if err := s.table.tick(); err != nil {
		return err
	}
	s.lead++
	s.dirty = true
	return s.show("tick")
}

// status is what the frame round the board shows.
type status struct {
	Fresh    bool    `json:"fresh,omitempty"` // nothing has been played
	Paused   bool    `json:"paused,omitempty"`
	Running  bool    `json:"running,omitempty"`
	Speed    int     `json:"speed"`
	CanUndo  bool    `json:"canUndo,omitempty"`
	CanRedo  bool    `json:"canRedo,omitempty"`
	Assisted bool    `json:"assisted,omitempty"`
	Result   *result `json:"result,omitempty"`
}

func (s *socket) status() status {
	t := s.table
	return status{
		Fresh: t.run.Steps == 0, Paused: s.paused && !t.over(), Running: s.running(), Speed: s.speed,
		CanUndo: t.canUndo(), CanRedo: len(t.redos) > 0, Assisted: t.Assisted, Result: t.Result,
	}
}

func (s *socket) showStatus() error {
	return s.send(map[string]any{"type": "status", "status": s.status()})
}

func (s *socket) show(cause string) error {
	if s.table.over() {
		s.finish()
	}
	return s.send(struct {
		Type  string `json:"type"`
		Cause string `json:"cause"`
		frame
		Status status `json:"status"`
	}{"frame", cause, s.table.frame(), s.status()})
}

// finish ends the game where it stands, and keeps it.
func (s *socket) finish() {
	t := s.table
	if t.Result != nil {
		return
	}
	t.Replay.Finish(t.run, replay.EndOf(t.run))
	t.Result = &result{End: t.Replay.End}
	if t.Practice {
		return
	}
	ctx := context.WithoutCancel(s.ctx)
	kept := scores.Game{
		ID: rand.Text(), Game: t.Replay.Game, Variant: t.Variant, Seed: t.Replay.Seed,
		Score: t.Replay.Scores[0], Assisted: t.Assisted, At: time.Now(),
	}
	if len(t.bots) > 1 && t.Replay.End == replay.Unfinished {
		kept.Variant += ", abandoned" // a rival could still have taken points back
	}
	if err := s.app.store.Add(ctx, kept, wire.Marshal(t.Replay)); err != nil {
		s.app.log.Printf("keeping a finished game: %v", err)
		return
	}
	best, _ := s.app.store.Best(ctx, kept.Game, kept.Variant) // at worst a record goes unannounced
	t.Result.Replay, t.Result.NewBest = kept.ID, best != nil && best.ID == kept.ID && kept.Score > 0 && kept.Variant == t.Variant
	s.dirty = true
	s.save()
}

func (s *socket) save() {
	if s.table == nil || !s.dirty {
		return
	}
	s.dirty = false
	if err := s.app.store.Save(context.WithoutCancel(s.ctx), s.table.id, wire.Marshal(s.table.ledger)); err != nil {
		s.app.log.Printf("saving a game in play: %v", err)
	}
}

func (s *socket) leaveTable() {
	if s.table != nil {
		s.cancelHints()
		s.save()
		s.app.release(s.table.id, s)
		s.table = nil
	}
}

// tenancy is a socket's hold on a game.
type tenancy struct {
	socket   *socket
	released chan struct{}
}

// claim makes a game one socket's alone. Any other that holds it is closed, and has saved it on return.
func (a *App) claim(id string, s *socket) {
	for {
		a.mu.Lock()
		other, taken := a.tenants[id]
		if !taken {
			a.tenants[id] = tenancy{s, make(chan struct{})}
		}
		a.mu.Unlock()
		if !taken {
			return
		}
		other.socket.stop(websocket.CloseError{Code: statusTaken, Reason: "This game is now open somewhere else."})
		<-other.released
	}
}

func (a *App) release(id string, s *socket) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if held := a.tenants[id]; held.socket == s {
		close(held.released)
		delete(a.tenants, id)
	}
}
