package eval

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/watch"
)

// Specs lists the agents, and then random and best if they are not among them.
func (f *Folder) Specs() []agent.Spec { return f.players() }

// WritePublic writes a verified evaluation anew in an empty folder, with only what may be shown to anyone. No file
// is copied, so nothing comes along unseen.
func (f *Folder) WritePublic(ctx context.Context, out string, viewer watch.Site) error {
	public, err := layOut(ctx, out, f.publicPlan(viewer))
	if err != nil {
		return err
	}
	var records []*outcome.Record
	for i, e := range public.order {
		if f.order[i].Record == nil {
			continue
		}
		record, err := f.order[i].copyTo(f.dir, e, out)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		records = append(records, record)
	}
	err = cmp.Or(store.WriteEpisodes(out, records), public.SavePlan())
	if err == nil {
		err = public.read(ctx)
	}
	if err != nil {
		return err
	}
	return public.Publish(ctx, public.Results())
}

func (f *Folder) publicPlan(viewer watch.Site) Plan {
	p, specs := f.Plan, outcome.PublicSpecs(f.players())
	p.Run, p.Published, p.Viewer, p.Agents = rand.Text(), true, viewer, nil
	for i, a := range f.Agents {
		public := Agent{Spec: specs[i], Code: a.Code, Rounds: a.Rounds}
		if price := a.model().Price; price != nil {
			public.Model = &llm.Model{Price: price}
		}
		for _, g := range f.Games {
			used := f.writing[pairing{a.Name, g.Name}]
			if used.Calls > 0 && public.Writing == nil {
				public.Writing = map[string]outcome.Usage{}
			}
			if used.Calls > 0 {
				public.Writing[g.Name] = used
			}
		}
		p.Agents = append(p.Agents, public)
	}
	return p
}

// copyTo writes a played episode's replay as that of a published one, and gives its record.
func (e *Episode) copyTo(dir string, public *Episode, out string) (*outcome.Record, error) {
	played, err := store.ReadReplay(dir, e.ID)
	if err != nil {
		return nil, err
	}
	record := e.Public(public.ID)
	record.Seats[e.Seat].Name, played.Agents = public.Agent, nil
	for _, seat := range record.Seats {
		played.Agents = append(played.Agents, seat.Name)
	}
	text := played.Text()
	record.ReplaySum = store.ReplaySum(text)
	return &record, files.WriteIn(out, public.Replay(), text)
}
