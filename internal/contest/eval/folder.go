package eval

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/play/table"
)

// Episode is one agent's game on one seed, from one seat.
type Episode struct {
	ID    string // also the path of its files, under replays, transcripts and logs
	Agent string
	Game  string
	Seed  uint64
	Seat  int

	*outcome.Record // nil until it is played
}

// Replay is the path of the episode's replay within its folder.
func (e Episode) Replay() string { return store.ReplayPath(e.ID) }

// Folder is an evaluation's output.
type Folder struct {
	Plan
	dir      string
	store    *store.Evaluation
	seats    map[string]int      // by game
	episodes map[string]*Episode // all that the plan holds, by ID
	order    []*Episode
}

// Open checks a plan, and finds which of its episodes a folder holds. It writes nothing.
func Open(ctx context.Context, dir string, plan Plan) (f *Folder, err error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	f = &Folder{Plan: plan, dir: dir, seats: map[string]int{}, episodes: map[string]*Episode{}}
	planned := 0
	for _, g := range plan.Games {
		f.seats[g.Name], err = plan.checkGame(ctx, g)
		if err != nil {
			return nil, err
		}
		planned += f.seats[g.Name] * len(plan.Seeds) * len(plan.players())
	}
	if planned > task.MaxTasks {
		const format = "%d episodes, with those of random and best, are past the limit of %d"
		return nil, fmt.Errorf(format, planned, task.MaxTasks)
	}
	for _, g := range plan.Games {
		for _, spec := range plan.players() {
			f.plan(spec.Name, g.Name)
		}
	}
	f.store, err = store.OpenEvaluation(dir)
	for i := 0; err == nil && i < len(f.order); i++ {
		f.order[i].Record, err = f.store.Counted(ctx, f.order[i].ID)
	}
	return f, err
}

// checkGame checks that a game starts, takes the prompt and has the agents that are built in.
func (p Plan) checkGame(ctx context.Context, g Game) (seats int, err error) {
	t, err := p.sample(ctx, g)
	if err == nil {
		_, err = agent.SamplePrompt(p.Settings, *t.Game, &t.Run)
	}
	if err != nil {
		return 0, fmt.Errorf("%s: %w", terminal.Line(g.Name), err)
	}
	for _, a := range p.Agents {
		if err := a.Check(*t.Game); err != nil {
			return 0, err
		}
	}
	return t.Seats(), nil
}

// sample starts a game on the first seed, under the rules that the plan was made for.
func (p Plan) sample(ctx context.Context, g Game) (*table.Table, error) {
	rules, err := games.Version(g.Name, p.Versions[g.Name].Rules)
	if err != nil {
		return nil, err
	}
	return table.Open(ctx, rules, game.Setup{Seed: p.Seeds[0], Options: g.Options})
}

func (f *Folder) plan(agentName, gameName string) {
	folder := path.Join(files.Name(agentName), gameName)
	for _, seed := range f.Seeds {
		for seat := range f.seats[gameName] {
			e := &Episode{ID: fmt.Sprint(folder, "/", seed), Agent: agentName, Game: gameName, Seed: seed, Seat: seat}
			if f.seats[gameName] > 1 {
				e.ID += fmt.Sprint("-seat", seat)
			}
			f.episodes[e.ID], f.order = e, append(f.order, e)
		}
	}
}

// Planned is how many episodes there are, played or not.
func (f *Folder) Planned() int { return len(f.order) }

// Unplayed is how many of them are yet to be played.
func (f *Folder) Unplayed() (n int) {
	for _, e := range f.order {
		if e.Record == nil {
			n++
		}
	}
	return n
}

// Missing lists the episodes yet to be played. Each agent is first handed to enter, if it has any.
func (f *Folder) Missing(enter func(agent.Spec) (bundle.Entry, error)) ([]task.Task, error) {
	var tasks []task.Task
	players, entries := f.players(), map[string]bundle.Entry{}
	for _, e := range f.order {
		if e.Record != nil {
			continue
		}
		if _, entered := entries[e.Agent]; !entered {
			if err := f.checkCode(e.Agent); err != nil {
				return nil, err
			}
			entry, err := enter(players[slices.IndexFunc(players, func(s agent.Spec) bool { return s.Name == e.Agent })])
			if err != nil {
				return nil, err
			}
			entries[e.Agent] = entry
		}
		seats := slices.Repeat([]task.Seat{task.PlayerSeat(opponent)}, f.seats[e.Game])
		seats[e.Seat].Entry = entries[e.Agent]
		options := f.Games[slices.IndexFunc(f.Games, func(g Game) bool { return g.Name == e.Game })].Options
		t := task.Task{ID: e.ID, Game: e.Game, Seed: e.Seed, Options: options, Seats: seats, Settings: f.Settings}
		tasks = append(tasks, t.Pinned(f.Versions[e.Game]))
	}
	return tasks, nil
}

// Journal opens the transcript of a model's episode.
func (f *Folder) Journal(id string) (agent.Journal, error) { return f.store.Journal(id) }

// Keep stores an episode that has been played.
func (f *Folder) Keep(ctx context.Context, o outcome.Outcome) error {
	e := f.episodes[o.ID]
	o.Subject = e.Seat
	if err := f.store.Put(ctx, o); err != nil {
		return err
	}
	var err error
	e.Record, err = f.store.Get(ctx, o.ID) // as a later run will read it, so that both give the same figures
	return err
}
