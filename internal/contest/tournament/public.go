package tournament

import (
	"context"
	"errors"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/watch"
)

// Specs lists the entries, by their numbers.
func (t *Tournament) Specs() (specs []agent.Spec) {
	for _, e := range t.entries {
		specs = append(specs, e.Spec)
	}
	return specs
}

// WritePublic writes a verified tournament anew in an empty folder, with only what may be shown to anyone. No file
// is copied, so nothing comes along unseen.
func (t *Tournament) WritePublic(ctx context.Context, out string, viewer watch.Site) error {
	plan := Plan{Terms: t.Terms, ByRule: t.ByRule, Published: true, Viewer: viewer}
	for i, spec := range outcome.PublicSpecs(t.Specs()) {
		plan.Entries = append(plan.Entries, bundle.Submission{Entry: bundle.Entry{Spec: spec, Bundle: t.entries[i].Bundle}})
	}
	public, err := Open(ctx, out, plan)
	if err != nil {
		return err
	}
	return errors.Join(public.copyGames(ctx, t), public.Close())
}

func (t *Tournament) copyGames(ctx context.Context, from *Tournament) error {
	for round, pairs := range from.paired {
		t.games = append(t.games, t.planRound(pairs)...)
		if t.SwissRounds == 0 {
			continue
		}
		if err := t.keepPairs(ctx, round, pairs); err != nil {
			return err
		}
	}
	for i, g := range t.games {
		if err := t.copyGame(ctx, g, from.dir, *from.games[i].Record); err != nil {
			return err
		}
	}
	if err := t.store.SetPlan(ctx, t.Plan); err != nil {
		return err
	}
	return t.Publish(ctx, t.Results())
}

func (t *Tournament) copyGame(ctx context.Context, g *Game, dir string, record outcome.Record) error {
	played, err := store.ReadReplay(dir, record.ID)
	if err != nil {
		return err
	}
	record = record.Public(g.task.ID)
	played.Agents = nil
	for i, seat := range g.task.Seats {
		record.Seats[i].Name, played.Agents = seat.Name, append(played.Agents, seat.Name)
	}
	g.Record = &record
	logs := make([]string, len(record.Seats))
	return errors.Join(ctx.Err(), t.store.Put(ctx, outcome.Outcome{Record: record, Replay: played, Logs: logs}))
}
