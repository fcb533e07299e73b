package eval

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/episode"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

const episodeLog = "episodes.jsonl"

// Episode is one agent's game on one seed, from one seat. Once played it is a line of episodes.jsonl.
type Episode struct {
	ID    string `json:"id"` // also the path of its files, under replays, transcripts and logs
	Agent string `json:"agent"`
	Game  string `json:"game"`
	Seed  uint64 `json:"seed"`
	Seat  int    `json:"seat"`
	Outcome
}

// Outcome is how an episode went. It has no End until it is played.
type Outcome struct {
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

// Open checks a plan, and finds which of its episodes a folder holds. It writes nothing.
func Open(ctx context.Context, dir string, plan Plan) (*Folder, error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	f, planned := &Folder{Plan: plan, dir: dir, seats: map[string]int{}, episodes: map[string]*Episode{}}, 0
	for _, g := range plan.Games {
		rules, run, err := plan.sample(ctx, g)
		if err == nil {
			_, err = agent.SamplePrompt(plan.Settings.Prompt, rules, run)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", terminal.Line(g.Name), err)
		}
		f.seats[g.Name] = run.State.Shape().Seats
		planned += f.seats[g.Name] * len(plan.Seeds) * len(plan.players())
	}
	if planned > episode.MaxTasks {
		return nil, fmt.Errorf("%d episodes, with those of random and best, are past the limit of %d", planned, episode.MaxTasks)
	}
	for _, g := range plan.Games {
		for _, spec := range plan.players() {
			f.plan(spec.Name, g.Name)
		}
	}
	var err error
	f.log, err = files.OpenLog[Episode](filepath.Join(dir, episodeLog))
	if err != nil {
		return nil, err
	}
	for _, e := range f.log.Items {
		if _, err := os.Stat(filepath.Join(dir, e.Replay())); err == nil && f.episodes[e.ID] != nil {
			f.episodes[e.ID].Outcome = e.Outcome
		}
	}
	return f, nil
}

// sample starts a game on the first seed, under the rules that the plan was made for.
func (p Plan) sample(ctx context.Context, g Game) (game.Game, *game.Run, error) {
	rules, err := games.Version(g.Name, p.Versions[g.Name].Rules)
	if err != nil {
		return rules, nil, err
	}
	_, run, err := replay.Begin(ctx, rules, game.Setup{Seed: p.Seeds[0], Options: g.Options})
	return rules, run, err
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
		if e.End == "" {
			n++
		}
	}
	return n
}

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
			entries[e.Agent] = entry
			if err != nil {
				return nil, err
			}
		}
		seats := slices.Repeat([]episode.Seat{episode.PlayerSeat(opponent)}, f.seats[e.Game])
		seats[e.Seat].Entry = entries[e.Agent]
		options := f.Games[slices.IndexFunc(f.Games, func(g Game) bool { return g.Name == e.Game })].Options
		tasks = append(tasks, episode.Task{ID: e.ID, Game: e.Game, Seed: e.Seed, Options: options, Seats: seats, Settings: f.Settings})
	}
	return tasks, nil
}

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
