package web

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/replay"
)

// thinkTime is best's for a whole game. It leaves time for its last move, and to make the reel.
const thinkTime = 3 * time.Second

// bestReel has best play a finished game afresh, in each person's seat.
func bestReel(ctx context.Context, data []byte) (*reel, error) {
	record, err := replay.Parse(data)
	if err != nil {
		return nil, err
	}
	for seat, agent := range record.Agents {
		if agent == person {
			record.Agents[seat] = "best"
		}
	}
	began := time.Now()
	t, err := tableOf(ctx, record)
	if err == nil && t.page.TooHard != nil {
		err = t.page.TooHard(ctx, t.run.State, record.Options)
	}
	if err != nil {
		return nil, err
	}
	r, err := t.exhibit(ctx, func() bool { return time.Since(began) > thinkTime })
	if err == nil && !t.over() {
		r.Warning = fmt.Sprintf("This is as far as it got in %v of thought.", thinkTime)
	}
	return r, err
}

// newPosters needs no gate: a caller cannot choose the work, or have it done twice.
func newPosters() map[string]func() (*reel, error) {
	posters := map[string]func() (*reel, error){}
	for _, g := range games.All() {
		posters[g.Name] = sync.OnceValues(func() (*reel, error) { return posterReel(context.Background(), pageOf(g)) })
	}
	return posters
}

func posterReel(ctx context.Context, p *page) (*reel, error) {
	record, run, err := replay.Begin(ctx, p.game, game.Setup{Seed: p.Poster.Seed, Options: []byte(p.Poster.Options)})
	if err != nil {
		return nil, err
	}
	record.Agents = slices.Repeat([]string{cmp.Or(p.Poster.Player, "greedy")}, run.State.Shape().Seats)
	t, err := tableOf(ctx, record)
	if err != nil {
		return nil, err
	}
	return t.exhibit(ctx, func() bool { return t.run.Actions >= cmp.Or(p.Poster.Actions, 12) })
}

// exhibit has a table's agents, all built in, play from the start until it is over or there is enough.
func (t *table) exhibit(ctx context.Context, enough func() bool) (*reel, error) {
	t.Replay.Actions = nil
	for !t.over() && !enough() {
		t.steps = t.steps[:0]
		if err := cmp.Or(t.apply(t.run.Ask(t.bots[t.run.State.Turn()])), ctx.Err()); err != nil {
			return nil, err
		}
	}
	t.Replay.Finish(t.run, replay.EndOf(t.run))
	return reelOf(ctx, t.Replay)
}
