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
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/contest/watch"
	"github.com/playfield/playfield/internal/play/table"
)

// Episode is one agent's game on one seed, in one tier and from one seat.
type Episode struct {
	ID    string // also the path of its files, under replays, transcripts and logs
	Agent string
	Game  string
	Tier  *Tier
	Seed  uint64
	Seat  int

	*outcome.Record // nil until it is played

	published bool // so it has no transcript
	viewer    watch.Site
}

// Replay is the path of the episode's replay within its folder.
func (e Episode) Replay() string { return store.ReplayPath(e.ID) }

// Link is the path that a page links to for the episode.
func (e Episode) Link() string { return e.viewer.Link(e.ID) }

// Worth is what a played episode counts for: its merit in a tier, and otherwise its score.
func (e Episode) Worth() float64 {
	if e.Merit != nil {
		return *e.Merit
	}
	return float64(e.Score())
}

// pairing is an agent and a game, by name.
type pairing struct{ agent, game string }

// board is a tier's game on one seed.
type board struct {
	tier *Tier
	seed uint64
}

// Folder is an evaluation's output.
type Folder struct {
	Plan
	suite Suite
	dir   string
	store *store.Evaluation

	seats    map[string]int         // by game
	tiers    map[string][]Tier      // by game
	episodes map[string]*Episode    // all that the plan holds, by ID
	order    []*Episode             // by game, agent, seed, tier and seat
	paired   map[pairing][]*Episode // in the same order

	merits   map[board]func(outcome.Record) float64 // kept, since proving an optimum takes a search
	writing  map[pairing]outcome.Usage              // what coders used on their bots
	heldBack map[string]bool                        // agents that are not to play in this run
}

// Open checks a plan, and finds which of its episodes a folder holds. It writes nothing.
func Open(ctx context.Context, dir string, plan Plan) (*Folder, error) {
	f, err := layOut(ctx, dir, plan)
	if err != nil {
		return nil, err
	}
	return f, f.read(ctx)
}

// layOut checks a plan and lists its episodes, as yet unplayed.
func layOut(ctx context.Context, dir string, plan Plan) (f *Folder, err error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	f = &Folder{
		Plan: plan, dir: dir, seats: map[string]int{}, tiers: map[string][]Tier{}, episodes: map[string]*Episode{},
		paired: map[pairing][]*Episode{}, merits: map[board]func(outcome.Record) float64{}, heldBack: map[string]bool{},
	}
	f.suite, _ = FindSuite(plan.Suite) // another release's can still be reported, if it has no tiers
	planned := 0
	for _, g := range plan.Games {
		if err := f.addGame(ctx, g); err != nil {
			return nil, err
		}
		planned += len(f.plan("", g.Name, plan.Seeds[:1])) * len(plan.Seeds) * len(plan.players())
	}
	if planned > task.MaxTasks {
		const format = "%d episodes, with those of random and best, are past the limit of %d"
		return nil, fmt.Errorf(format, planned, task.MaxTasks)
	}
	for _, g := range plan.Games {
		for _, spec := range plan.players() {
			episodes := f.plan(spec.Name, g.Name, plan.Seeds)
			f.order, f.paired[pairing{spec.Name, g.Name}] = append(f.order, episodes...), episodes
		}
	}
	for _, e := range f.order {
		f.episodes[e.ID] = e
	}
	return f, nil
}

func (f *Folder) read(ctx context.Context) (err error) {
	f.store, err = store.OpenEvaluation(f.dir)
	if err != nil {
		return err
	}
	var ids []string
	for _, e := range f.order {
		ids = append(ids, e.ID)
	}
	records, err := f.store.Counted(ctx, ids...)
	if err != nil {
		return err
	}
	for i, e := range f.order {
		e.Record = records[i]
	}
	return f.countWriting()
}

// addGame checks that a game starts, takes the prompt and has the agents that are built in.
func (f *Folder) addGame(ctx context.Context, g Game) error {
	tiers, err := f.suite.Tiers(g)
	if err != nil {
		return err
	}
	settings := tiers[0].settings(f.Settings)
	t, err := f.start(ctx, g.Name, board{&tiers[0], f.Seeds[0]})
	if err == nil {
		_, err = agent.SamplePrompt(settings, *t.Game, &t.Run)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", terminal.Line(g.Name), err)
	}
	for _, a := range f.Agents {
		if err := a.Check(*t.Game); err != nil {
			return err
		}
	}
	f.tiers[g.Name], f.seats[g.Name] = tiers, t.Seats()
	return nil
}

// start opens a game under the rules that the plan was made for.
func (p Plan) start(ctx context.Context, name string, b board) (*table.Table, error) {
	rules, err := games.Version(name, p.Versions[name].Rules)
	if err != nil {
		return nil, err
	}
	return table.Open(ctx, rules, game.Setup{Seed: b.seed, Options: b.tier.Options})
}

// plan lists an agent's episodes of a game. A tier takes the seats in turn, a seed each; otherwise every seed is
// played from every seat.
func (f *Folder) plan(agentName, gameName string, seeds []uint64) (episodes []*Episode) {
	seats, tiers := f.seats[gameName], f.tiers[gameName]
	folder := path.Join(files.Name(agentName), gameName)
	for _, seed := range seeds {
		for i := range tiers {
			for seat := range seats {
				e := &Episode{Agent: agentName, Game: gameName, Tier: &tiers[i], Seed: seed, Seat: seat}
				e.published, e.viewer = f.Published, f.Viewer
				e.ID = fmt.Sprint(path.Join(folder, e.Tier.Name), "/", seed)
				if seats > 1 {
					e.ID += fmt.Sprint("-seat", seat)
				}
				if !f.suite.Tiered() || uint64(seat) == seed%uint64(seats) {
					episodes = append(episodes, e)
				}
			}
		}
	}
	return episodes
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

// HasScores reports that one of the plan's own agents has played an episode.
func (f *Folder) HasScores() bool {
	return slices.ContainsFunc(played(f.order), func(e *Episode) bool { return e.Agent != floor && e.Agent != ceiling })
}

// Missing lists the episodes to play in this run, but for coders'. Each agent that has any is first handed to enter.
func (f *Folder) Missing(enter func(agent.Spec) (bundle.Entry, error)) ([]task.Task, error) {
	entries := map[string]bundle.Entry{}
	for _, spec := range f.players() {
		if spec.Kind == agent.Coder || !f.hasDue(spec.Name) {
			continue
		}
		err := f.checkCode(spec.Name)
		if err == nil {
			entries[spec.Name], err = enter(spec)
		}
		if err != nil {
			return nil, err
		}
	}
	var tasks []task.Task
	for _, e := range f.order {
		if entry, entered := entries[e.Agent]; entered && e.Record == nil {
			tasks = append(tasks, f.task(e, task.Seat{Entry: entry}))
		}
	}
	return tasks, nil
}

// due lists an agent's episodes of a game that this run is to play.
func (f *Folder) due(agentName, gameName string) []*Episode {
	played := func(e *Episode) bool { return e.Record != nil || f.heldBack[agentName] }
	return slices.DeleteFunc(slices.Clone(f.paired[pairing{agentName, gameName}]), played)
}

func (f *Folder) hasDue(agentName string) bool {
	return slices.ContainsFunc(f.Games, func(g Game) bool { return len(f.due(agentName, g.Name)) > 0 })
}

func (f *Folder) task(e *Episode, own task.Seat) task.Task {
	seats := slices.Repeat([]task.Seat{task.PlayerSeat(e.Tier.Opponent)}, f.seats[e.Game])
	seats[e.Seat] = own
	t := task.Task{
		ID: e.ID, Game: e.Game, Seed: e.Seed, Options: e.Tier.Options, Seats: seats, Settings: e.Tier.settings(f.Settings),
	}
	return t.Pinned(f.Versions[e.Game])
}

// Journal opens the transcript of a model's episode.
func (f *Folder) Journal(id string) (agent.Journal, error) { return f.store.Journal(id) }

// Keep stores an episode that has been played.
func (f *Folder) Keep(ctx context.Context, o outcome.Outcome) error {
	e := f.episodes[o.ID]
	err := f.rate(ctx, e, &o.Record)
	if err == nil {
		err = f.store.Put(ctx, o)
	}
	if err != nil {
		return err
	}
	e.Record, err = f.store.Get(ctx, o.ID) // as a later run will read it, so that both give the same figures
	return err
}

// rate makes a record that of an episode's own seat, with its merit if the tier has a rule for one.
func (f *Folder) rate(ctx context.Context, e *Episode, record *outcome.Record) error {
	record.Subject = e.Seat
	if e.Tier.merit == nil {
		return nil
	}
	b := board{e.Tier, e.Seed}
	if f.merits[b] == nil {
		fresh, err := f.start(ctx, e.Game, b)
		if err != nil {
			return err
		}
		merit, err := e.Tier.merit(ctx, fresh)
		if err != nil {
			return fmt.Errorf("%s: %w", e.ID, err)
		}
		f.merits[b] = merit
	}
	record.Merit = new(report.Round(f.merits[b](*record), 9))
	return nil
}
