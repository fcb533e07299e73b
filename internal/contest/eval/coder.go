package eval

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
)

const (
	// MaxRounds is the most in which a coder writes one bot. In five games that is the calls of quick.
	MaxRounds = 60

	practiceSeeds = 3
	botFile       = "bot.py"
)

// botPath is where a coder's bot for a game lies within the folder. It is written once the last round is over, and
// is empty if no reply held one.
func (p pairing) botPath() string { return path.Join("bots", files.Name(p.agent), p.game+".py") }

// writingID names the transcript of the rounds.
func (p pairing) writingID() string { return path.Join(files.Name(p.agent), p.game, "writing") }

// mustWrite reports that a coder has episodes of a game to play in this run, and no bot for them yet.
func (f *Folder) mustWrite(a Agent, gameName string) bool {
	if a.Kind != agent.Coder || len(f.due(a.Name, gameName)) == 0 {
		return false
	}
	_, err := os.Stat(filepath.Join(f.dir, pairing{a.Name, gameName}.botPath()))
	return errors.Is(err, fs.ErrNotExist)
}

// HasCoder reports that this run is to play a bot that a model wrote, which must be confined.
func (f *Folder) HasCoder() bool {
	return slices.ContainsFunc(f.Agents, func(a Agent) bool { return a.Kind == agent.Coder && f.hasDue(a.Name) })
}

// WriteBots has each coder write the bots that it lacks, and lists the episodes that its bots are to play. The runner
// plays the practice games. A coder that fails writes no more, and the others go on.
func (f *Folder) WriteBots(
	ctx context.Context, m task.Machine, runner task.Runner, tell func(format string, args ...any),
) (tasks []task.Task, err error) {
	var failures []error
	for _, a := range f.Agents {
		var failure error
		for i := 0; a.Kind == agent.Coder && failure == nil && i < len(f.Games); i++ {
			p := pairing{a.Name, f.Games[i].Name}
			if f.mustWrite(a, p.game) {
				tell("%s writes a bot for %s", terminal.Line(a.Name), p.game)
				failure = f.writeBot(ctx, a, p.game, m, runner)
			}
			if failure == nil {
				tasks, failure = f.appendBotTasks(tasks, p, m.Bundles)
			}
		}
		failures = append(failures, failure)
	}
	return tasks, errors.Join(append(failures, f.countWriting())...)
}

func (f *Folder) writeBot(ctx context.Context, a Agent, gameName string, m task.Machine, runner task.Runner) error {
	p, seeds := pairing{a.Name, gameName}, f.practiceSeeds()
	sample, err := f.start(ctx, gameName, board{&f.tiers[gameName][0], seeds[0]})
	if err != nil {
		return err
	}
	config := m.Config(bundle.Entry{}, f.writingSettings(a))
	config.Journal, err = f.store.Journal(p.writingID())
	if err != nil {
		return err
	}
	best, err := f.practise(ctx, runner, gameName, task.PlayerSeat(ceiling))
	if err != nil {
		return err
	}
	author := agent.Author{Spec: a.Spec, Config: config, Game: *sample.Game, Sample: sample.Run.State}
	author.Practise = func(code string) (agent.Practice, error) {
		seat, err := botSeat(a.Name, []byte(code), m.Bundles)
		if err != nil {
			return agent.Practice{}, err
		}
		own, err := f.practise(ctx, runner, gameName, seat)
		for i := range own.Games {
			own.Games[i].Reference = best.Games[i].Scores
		}
		return own, err
	}
	for _, tier := range f.tiers[gameName] {
		author.Options = append(author.Options, tier.Options)
	}
	code, err := author.Write(ctx)
	if err != nil {
		return err
	}
	return files.WriteIn(f.dir, p.botPath(), []byte(code))
}

// writingSettings gives a coder its allowance for one game: a call a round, and a fifth of the suite's tokens at most.
func (f *Folder) writingSettings(a Agent) agent.Settings {
	settings := f.Settings
	settings.Calls, settings.InputTokens = a.Rounds, a.Rounds*agent.MaxRoundTokens
	if f.suite.tokens > 0 {
		settings.InputTokens = min(settings.InputTokens, f.suite.tokens/len(pinned))
	}
	return settings
}

// practiceSeeds are the same in every folder, unless it scores one of them.
func (f *Folder) practiceSeeds() (seeds []uint64) {
	for seed := uint64(game.MaxSeed); len(seeds) < practiceSeeds; seed-- {
		if !slices.Contains(f.Seeds, seed) {
			seeds = append(seeds, seed)
		}
	}
	return seeds
}

// practise plays a game's tiers on the practice seeds, and stores nothing.
func (f *Folder) practise(ctx context.Context, r task.Runner, gameName string, seat task.Seat) (agent.Practice, error) {
	episodes := f.plan("practice", gameName, f.practiceSeeds())
	tasks, numbers := make([]task.Task, len(episodes)), map[string]int{}
	for i, e := range episodes {
		tasks[i], numbers[e.ID] = f.task(e, seat), i
	}
	practice := agent.Practice{Games: make([]agent.PracticeGame, len(episodes))}
	err := r.Run(ctx, tasks, func(o outcome.Outcome) error {
		e := episodes[numbers[o.ID]]
		e.Record = &o.Record
		practice.Games[numbers[o.ID]] = agent.PracticeGame{
			Options: e.Tier.Options, Seat: e.Seat, Scores: o.Scores(), End: string(o.End),
			Faults: o.Faults, Log: o.Logs[e.Seat],
		}
		return f.rate(ctx, e, e.Record)
	})
	for i := 0; err == nil && i < len(episodes); i++ {
		practice.Worth += episodes[i].Worth()
	}
	return practice, err
}

func botSeat(name string, code []byte, bundles bundle.Folder) (task.Seat, error) {
	spec := agent.Spec{Name: name, Kind: agent.Python, Source: botFile}
	hash, err := bundles.Put(bundle.Bundle{botFile: {Data: code}})
	seat := task.Seat{Entry: bundle.Entry{Spec: spec, Bundle: hash}}
	if len(code) == 0 {
		seat.Absent = "no reply held a fenced python block"
	}
	return seat, err
}

func (f *Folder) appendBotTasks(tasks []task.Task, p pairing, bundles bundle.Folder) ([]task.Task, error) {
	episodes := f.due(p.agent, p.game)
	if len(episodes) == 0 {
		return tasks, nil
	}
	code, err := files.Read(filepath.Join(f.dir, p.botPath()), nil, agent.MaxBytes)
	if err != nil {
		return tasks, err
	}
	seat, err := botSeat(p.agent, code, bundles)
	for i := 0; err == nil && i < len(episodes); i++ {
		tasks = append(tasks, f.task(episodes[i], seat))
	}
	return tasks, err
}

// countWriting adds up the calls that coders have made.
func (f *Folder) countWriting() error {
	f.writing = map[pairing]outcome.Usage{}
	for _, a := range f.Agents {
		for i := 0; a.Kind == agent.Coder && i < len(f.Games); i++ {
			p := pairing{a.Name, f.Games[i].Name}
			if f.Published {
				f.writing[p] = a.Writing[p.game]
				continue
			}
			journal, err := f.store.Journal(p.writingID())
			if err != nil {
				return err
			}
			f.writing[p] = outcome.UsageOf(journal.Past())
		}
	}
	return nil
}
