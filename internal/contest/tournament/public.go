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
	plan := Plan{Terms: t.Terms, ByRule: t.ByRule, Meetings: t.Meetings, Published: true, Viewer: viewer}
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
	return t.adopt(ctx, func(number int) (outcome.Outcome, error) {
		record := from.games[number].Record
		played, err := store.ReadReplay(from.dir, record.ID)
		return outcome.Outcome{Record: record.Public(""), Replay: played, Logs: make([]string, len(record.Seats))}, err
	})
}

// adopt stores the planned games, which were played elsewhere, under the ids and names that they have here. It then
// writes the results.
func (t *Tournament) adopt(ctx context.Context, played func(number int) (outcome.Outcome, error)) error {
	for number, g := range t.games {
		o, err := played(number)
		if err != nil {
			return err
		}
		o.ID, o.Replay.Agents = g.task.ID, nil
		for i, seat := range g.task.Seats {
			o.Seats[i].Name, o.Replay.Agents = seat.Name, append(o.Replay.Agents, seat.Name)
		}
		g.Record = new(o.Record)
		if err := errors.Join(ctx.Err(), t.store.Put(ctx, o)); err != nil {
			return err
		}
	}
	if err := t.store.SetPlan(ctx, t.Plan); err != nil {
		return err
	}
	return t.Publish(ctx, t.Results())
}
