package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/contest/store/scores"
	"github.com/playfield/playfield/internal/rules/wire"
)

// wish is the game that a page asks for.
type wish struct {
	resume   string // the id of one to take up, if it is still kept
	seed     uint64
	link     json.RawMessage // the options
	practice bool
}

func readWish(m wire.Value) wish {
	w := wish{
		resume: m.Field("resume").Or("").Text(0, 100), seed: uint64(m.Field("seed").Int64(0, game.MaxSeed)),
		link: m.Field("options").JSON(), practice: m.Field("practice").Or(false).Bool(),
	}
	if w.link == nil {
		w.link = json.RawMessage("{}")
	}
	return w
}

func (s *socket) start(w wish) error {
	t, err := s.resume(w.resume)
	if t == nil && err == nil {
		t, err = s.begin(w)
	}
	if err != nil {
		return err
	}
	level := share{quota: &s.app.levels}
	if err := level.grow(len(t.Link) + len(t.Replay.Level)); err != nil {
		s.app.release(t.id, s)
		return err
	}
	s.leaveTable()
	s.table, s.level, s.speed, s.paused = t, level, 1, t.wantsClock()
	return s.greet()
}

// begin makes a new table, and claims it.
func (s *socket) begin(w wish) (t *table, err error) {
	job := func(ctx context.Context) (*table, error) { return newTable(ctx, s.page, w.seed, w.link) }
	if s.page.game.Generator == 0 { // with no level to make, it is always light
		t, err = job(s.ctx)
	} else {
		t, err = work(s.ctx, heavyIf(len(w.link) > lightInput, job))
	}
	if err != nil {
		return nil, err
	}
	t.Practice = w.practice
	s.app.claim(t.id, s)
	return t, nil
}

// resume claims a saved table. It gives nil and no error if there is no such game to take up.
func (s *socket) resume(id string) (t *table, err error) {
	if id == "" {
		return nil, nil
	}
	s.leaveTable()
	s.app.claim(id, s)
	data, err := s.app.store.Load(s.ctx, id)
	if err == nil {
		t, err = work(s.ctx, func(ctx context.Context) (*table, error) { return loadTable(ctx, id, data) })
	}
	if err == nil && t.page.game.Name == s.page.game.Name {
		return t, nil
	}
	s.app.release(id, s)
	switch {
	case turnedAway(err), s.ctx.Err() != nil:
		return nil, cmp.Or(err, s.ctx.Err()) // a new game would take the place of one that is not lost
	case err != nil && !errors.Is(err, scores.ErrNotFound):
		s.app.warn("taking up a game", err)
	}
	return nil, nil
}

func (s *socket) greet() error {
	t := s.table
	best, err := s.app.store.Best(context.WithoutCancel(s.ctx), t.Replay.Game, t.Variant)
	if err != nil {
		s.app.warn("reading the best score", err)
	}
	return s.pacer.do(s.ctx, s.level.bytes > lightInput, func() error {
		s.send(map[string]any{
			"type": "game", "id": t.id, "seed": t.Replay.Seed, "options": t.Link, "variant": t.Variant, "agents": t.Replay.Agents,
			"scene": t.page.scene(t.first), "rate": t.page.Rate, "realTime": t.page.Idle != nil, "best": best,
			"undo": t.page.Undo, "hint": t.page.Calls["hint"].Run != nil,
		})
		s.show("start")
		return nil
	})
}
