package web

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/playfield/playfield/internal/contest/store/scores"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

// result is how a game ended.
type result struct {
	Replay  string     `json:"replay"` // its id in the store; empty if it is not kept
	End     replay.End `json:"end"`
	NewBest bool       `json:"newBest"`
}

// play takes a message about the game in play.
func (s *socket) play(kind string, m wire.Value) error {
	t := s.table
	var err error
	switch kind {
	case "hold":
		seat, ticks := m.Field("seat").Or(0).Int(0, 1000), m.Field("ticks").Or(0).Int(0, 1000)
		if m.Err() != nil {
			return m.Err()
		} else if m.Field("action").IsNull() {
			return t.hold(seat, nil, 0)
		}
		return t.hold(seat, m.Field("action").JSON(), ticks)
	case "pause":
		if paused := m.Field("paused").Bool(); m.Err() == nil {
			s.paused = paused
			clear(t.hands)
			s.showStatus()
		}
		return m.Err()
	case "speed":
		if speed := m.Field("speed").Int(1, max(1, t.page.MaxSpeed)); m.Err() == nil {
			s.speed = speed
			s.showStatus()
		}
		return m.Err()
	case "act":
		err = t.act(m.Field("action").JSON())
		if err == nil {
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
	s.show(kind)
	return nil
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
	s.show("tick")
	return nil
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

func (s *socket) showStatus() {
	s.send(map[string]any{"type": "status", "status": s.status()})
}

func (s *socket) show(cause string) {
	if s.table.over() {
		s.finish()
	}
	s.send(struct {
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
		s.app.warn("keeping a finished game", err)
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
		s.app.warn("saving a game in play", err)
	}
}

func (s *socket) leaveTable() {
	if s.table != nil {
		s.cancelHints()
		s.save()
		s.app.release(s.table.id, s)
		s.level.release()
		s.table = nil
	}
}
