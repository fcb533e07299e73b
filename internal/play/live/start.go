package live

import (
	"context"
	"encoding/json"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

// request is the game that a page asks for.
type request struct {
	resume   string // the id of one to take up, if it is still kept
	seed     uint64
	link     json.RawMessage // the options
	practice bool
	keep     bool // the page has a way back to the game that it leaves

	bot *table.Opponent // that the link names, if it names one
}

func readRequest(m wire.Value) request {
	r := request{
		resume: m.Field("resume").Or("").Text(0, 100), seed: uint64(m.Field("seed").Int64(0, game.MaxSeed)),
		link: m.Field("options").JSON(), practice: m.Field("practice").Or(false).Bool(),
		keep: m.Field("keep").Or(false).Bool(),
	}
	if r.link == nil {
		r.link = json.RawMessage("{}")
	}
	return r
}

func (s *Session) start(ctx context.Context, r request) (err error) {
	if bots, ok := s.host.(Bots); ok {
		name := wire.Parse(r.link, "").Field(table.OpponentOption).Or("").Text(0, 100)
		r.bot, err = bots.Bot(s.page.Game, name)
	}
	if err != nil {
		return err
	}
	g, err := s.resume(ctx, r.resume, r.bot)
	if g == nil && err == nil {
		g, err = s.begin(ctx, r)
	}
	if err != nil {
		return err
	}
	size := len(g.Link) + len(g.table.Record.Level)
	if err := s.host.Reserve(g.id, size); err != nil {
		s.host.Release(g.id)
		return err
	}
	if s.game != nil {
		s.game.replaced = !r.keep
	}
	s.Leave()
	s.game, s.speed, s.paused = g, 1, g.wantsClock()
	return s.sendGame(ctx, size > LightInput)
}

// begin makes a new game, and holds it.
func (s *Session) begin(ctx context.Context, r request) (g *liveGame, err error) {
	job := func(ctx context.Context) (err error) {
		g, err = newGame(ctx, s.page, r)
		return err
	}
	if s.page.Game.Generator == 0 { // with no level to make, it is always light
		err = job(ctx)
	} else {
		err = s.host.Work(ctx, Kind{s.page.Game.Name, r.link}, len(r.link) > LightInput, job)
	}
	if err != nil {
		return nil, err
	}
	s.host.Hold(g.id)
	return g, nil
}

// resume loads a saved game, and holds it. It gives nil and no error if the game is missing or damaged, and the
// caller then starts a new one. A host that is too busy gives an error instead, since the game is still there.
func (s *Session) resume(ctx context.Context, id string, bot *table.Opponent) (g *liveGame, err error) {
	if id == "" {
		return nil, nil
	}
	s.Leave()
	s.host.Hold(id)
	data, loadErr := s.host.Load(id)
	if data != nil {
		err = s.host.Work(ctx, s.kindOf("resume"), false, func(ctx context.Context) error {
			g, loadErr = loadGame(ctx, s.pages, id, data, bot)
			if loadErr == nil {
				return nil
			}
			return ctx.Err()
		})
	}
	if err == nil && g != nil && g.page.Game.Name == s.page.Game.Name {
		return g, nil
	}
	s.host.Release(id)
	if err == nil && loadErr != nil {
		s.host.Warn("taking up a game", loadErr)
	}
	return nil, err
}

// sendGame sends what never changes in the game, and its first frame.
func (s *Session) sendGame(ctx context.Context, heavy bool) error {
	g, p, record := s.game, s.game.page, s.game.table.Record
	best, err := s.host.Best(record.Game, record.Version, g.variant)
	if err != nil {
		s.host.Warn("reading the best score", err)
	}
	if g.people() > 1 {
		best = nil
	}
	return s.host.Pace(ctx, heavy, func() error {
		s.send(map[string]any{
			"type": "game", "id": g.id, "seed": record.Seed, "options": g.Link, "agents": record.Agents,
			"variant": p.LabelOf(g.variant), "best": best, "scene": p.SceneOf(g.table.First()),
			"rate": g.rate, "realTime": p.Idle != nil, "undo": p.Undo, "hint": p.Calls["hint"].Run != nil,
			"againstBot": g.againstBot(),
		})
		s.show("start")
		return nil
	})
}
