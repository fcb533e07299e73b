package eval

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agent"
	"github.com/playfield/playfield/internal/bundle"
	"github.com/playfield/playfield/internal/episode"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/wire"
)

// Episode is one agent's game on one seed, from one seat. Once played it is a line of episodes.jsonl.
type Episode struct {
	ID    string `json:"id"` // also the path of its files, under replays, transcripts and logs
	Agent string `json:"agent"`
	Game  string `json:"game"`
	Seed  uint64 `json:"seed"`
	Seat  int    `json:"seat"`

	Score   int           `json:"score"`
	End     replay.End    `json:"end"`
	Actions int           `json:"actions"` // of all seats
	Faults  []match.Fault `json:"faults,omitempty"`
	Usage
}

// Usage is what a model cost.
type Usage struct {
	Calls        int   `json:"calls,omitempty"`
	Setbacks     int   `json:"setbacks,omitempty"` // failures of the provider's, which were retried
	InputTokens  int64 `json:"inputTokens,omitempty"`
	OutputTokens int64 `json:"outputTokens,omitempty"`
}

func (u *Usage) add(more Usage) {
	u.Calls, u.Setbacks = u.Calls+more.Calls, u.Setbacks+more.Setbacks
	u.InputTokens, u.OutputTokens = u.InputTokens+more.InputTokens, u.OutputTokens+more.OutputTokens
}

// Replay is the path of the episode's replay within its folder.
func (e Episode) Replay() string { return "replays/" + e.ID + ".json" }

// Folder is an evaluation's output.
type Folder struct {
	Plan
	dir      string
	seats    map[string]int // by game
	log      *files.Log[Episode]
	episodes map[string]*Episode // all that the plan holds, by ID
	order    []*Episode
}

// StoredPlan gives a folder's manifest, if it has one. It refuses a folder with other results in it.
func StoredPlan(dir string) (plan Plan, found bool, err error) {
	plan, err = ReadPlan(filepath.Join(dir, manifestFile))
	if !errors.Is(err, fs.ErrNotExist) {
		return plan, err == nil, err
	}
	for _, name := range []string{"report.html", "results.json", "episodes.jsonl"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return plan, false, fmt.Errorf("%s holds %s but no %s, so it is not an evaluation's; choose another folder", dir, name, manifestFile)
		}
	}
	return plan, false, nil
}

// Open checks a plan's options, and finds which of its episodes a folder holds. It writes nothing.
func Open(ctx context.Context, dir string, plan Plan) (*Folder, error) {
	f := &Folder{Plan: plan, dir: dir, seats: map[string]int{}, episodes: map[string]*Episode{}}
	for _, g := range plan.Games {
		rules, run, err := plan.sample(ctx, g)
		if err == nil {
			_, err = agent.SamplePrompt(plan.Settings.Prompt, rules, run)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", g.Name, err)
		}
		f.seats[g.Name] = run.State.Shape().Seats
		for _, spec := range plan.players() {
			f.plan(spec.Name, g.Name)
		}
	}
	var err error
	if f.log, err = files.OpenLog[Episode](filepath.Join(dir, "episodes.jsonl")); err != nil {
		return nil, err
	}
	for _, e := range f.log.Items {
		if _, err := os.Stat(filepath.Join(dir, e.Replay())); err == nil && f.episodes[e.ID] != nil {
			*f.episodes[e.ID] = e
		}
	}
	return f, nil
}

// sample starts a game on the first seed.
func (p Plan) sample(ctx context.Context, g Game) (game.Game, *game.Run, error) {
	rules, err := games.Named(g.Name)
	if err != nil {
		return rules, nil, err
	}
	_, run, err := replay.Begin(ctx, rules, game.Setup{Seed: p.Seeds[0], Options: g.Options})
	return rules, run, err
}

func (f *Folder) plan(agentName, gameName string) {
	for _, seed := range f.Seeds {
		for seat := range f.seats[gameName] {
			e := &Episode{ID: path.Join(files.Name(agentName), gameName, fmt.Sprint(seed)), Agent: agentName, Game: gameName, Seed: seed, Seat: seat}
			if f.seats[gameName] > 1 {
				e.ID += fmt.Sprint("-seat", seat)
			}
			f.episodes[e.ID], f.order = e, append(f.order, e)
		}
	}
}

// Planned is how many episodes there are, played or not.
func (f *Folder) Planned() int { return len(f.order) }

// Missing lists the episodes yet to be played. Each agent is first handed to enter, if it has any.
func (f *Folder) Missing(enter func(agent.Spec) (bundle.Entry, error)) ([]episode.Task, error) {
	var tasks []episode.Task
	players, entries := f.players(), map[string]bundle.Entry{}
	for _, e := range f.order {
		if e.End != "" {
			continue
		}
		if _, entered := entries[e.Agent]; !entered {
			if err := f.checkCode(e.Agent); err != nil {
				return nil, err
			}
			entry, err := enter(players[slices.IndexFunc(players, func(s agent.Spec) bool { return s.Name == e.Agent })])
			if entries[e.Agent] = entry; err != nil {
				return nil, err
			}
		}
		seats := slices.Repeat([]episode.Seat{{Entry: bundle.Entry{Spec: builtIn(opponent)}}}, f.seats[e.Game])
		seats[e.Seat].Entry = entries[e.Agent]
		options := f.Games[slices.IndexFunc(f.Games, func(g Game) bool { return g.Name == e.Game })].Options
		tasks = append(tasks, episode.Task{ID: e.ID, Game: e.Game, Seed: e.Seed, Options: options, Seats: seats, Settings: f.Settings})
	}
	return tasks, nil
}

// SavePlan writes the manifest, which must come before any episode.
func (f *Folder) SavePlan() error { return files.WriteIn(f.dir, manifestFile, wire.Indented(f.Plan)) }

// transcript is a model's journal, as a file.
type transcript struct{ log *files.Log[agent.Exchange] }

func (t transcript) Past() []agent.Exchange                        { return t.log.Items }
func (t transcript) Add(_ context.Context, e agent.Exchange) error { return t.log.Append(e) }

// Journal opens a task's transcript.
func (f *Folder) Journal(task episode.Task) (agent.Journal, error) {
	log, err := files.OpenLog[agent.Exchange](filepath.Join(f.dir, "transcripts", task.ID+".jsonl"))
	return transcript{log}, err
}

// Keep stores an outcome. The line that marks it as played is written last.
func (f *Folder) Keep(task episode.Task, o episode.Outcome) error {
	e := *f.episodes[task.ID]
	e.Score, e.End, e.Actions, e.Faults = o.Replay.Scores[e.Seat], o.Replay.End, len(o.Replay.Actions), o.Faults
	var lines []byte
	for _, exchange := range o.Transcript {
		e.add(Usage{1, len(exchange.Setbacks), exchange.InputTokens, exchange.OutputTokens})
		lines = append(append(lines, wire.Marshal(exchange)...), '\n')
	}
	err := files.WriteAll(f.dir, map[string][]byte{
		e.Replay(): o.Replay.Text(), "transcripts/" + e.ID + ".jsonl": lines, "logs/" + e.ID + ".txt": []byte(o.Logs[e.Seat]),
	})
	if err != nil {
		return err
	}
	*f.episodes[e.ID] = e
	return f.log.Append(e)
}

// Cost is what playing some tasks would take.
type Cost struct {
	Episodes      int `json:"episodes"`
	ModelEpisodes int `json:"modelEpisodes"`
	Calls         int `json:"calls"`       // if a model took as many moves as greedy, each at the first ask
	InputTokens   int `json:"inputTokens"` // at four characters a token
}

// Estimate plays greedy on each game that a model has yet to play, and counts its moves.
func (f *Folder) Estimate(ctx context.Context, tasks []episode.Task) (Cost, error) {
	cost, episodes := Cost{Episodes: len(tasks)}, map[string]int{}
	for _, task := range tasks {
		if task.HasModel() {
			episodes[task.Game]++
			cost.ModelEpisodes++
		}
	}
	for _, g := range f.Games {
		if episodes[g.Name] == 0 {
			continue
		}
		rules, run, err := f.sample(ctx, g)
		if err != nil {
			return cost, err
		}
		messages, err := agent.SamplePrompt(f.Settings.Prompt, rules, run)
		for player := rules.Greedy(); err == nil && !run.Over(); {
			err = run.Apply(run.Ask(player))
		}
		if err != nil {
			return cost, err
		}
		calls := episodes[g.Name] * run.Actions / f.seats[g.Name]
		cost.Calls += calls
		cost.InputTokens += calls * (len(messages[0].Content) + (1+f.Settings.History)*len(messages[1].Content)) / 4
	}
	return cost, nil
}
