// Package tournament ranks the entries of a two-player game, and keeps a folder from which the
// ranking can be checked and the contest taken up again.
package tournament

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agent"
	"github.com/playfield/playfield/internal/bundle"
	"github.com/playfield/playfield/internal/episode"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/store/contest"
)

// Database is the name of the SQLite file in a tournament's folder.
const Database = "tournament.db"

// Terms are the same for every game.
type Terms struct {
	Game         string
	Options      json.RawMessage
	Seed         uint64
	GamesPerPair int // even: each seed is played from both seats
	SwissRounds  int // 0 for a round robin
	Settings     agent.Settings
	Confined     bool
}

// Tournament is a contest and its folder, which the caller must hold the lock of.
type Tournament struct {
	Terms
	dir     string
	store   *contest.Store
	version string    // of the game
	entries []entrant // by name, so that the order they were given in has no bearing
	notes   []string
	games   []*Game // all that count, in the order they were scheduled
}

type entrant struct {
	episode.Seat
	trial *Game
}

// Game is one game between two entries, by their numbers.
type Game struct {
	*contest.Summary // nil until it is played
	task             episode.Task
	seats            []int
}

// Replay is the path of the game's replay within the folder.
func (g *Game) Replay() string { return "replays/" + g.task.ID + ".json" }

// Open reads or begins the folder's database.
func Open(ctx context.Context, dir string, terms Terms, gathered bundle.Gathering) (*Tournament, error) {
	store, err := contest.Open(ctx, filepath.Join(dir, Database))
	if err != nil {
		return nil, err
	}
	t := &Tournament{Terms: terms, dir: dir, store: store, version: episode.Versions()[terms.Game], notes: gathered.Notes}
	for _, entry := range gathered.Entries {
		t.entries = append(t.entries, entrant{Seat: episode.Seat{Entry: entry}})
	}
	slices.SortFunc(t.entries, func(a, b entrant) int { return strings.Compare(a.Name, b.Name) })
	return t, nil
}

// Close releases the database.
func (t *Tournament) Close() error { return t.store.Close() }

// Run names the tournament in a shared queue.
func (t *Tournament) Run() string { return t.store.Run }

// schedule finds or plans a game. Its ID covers all that could change its result.
func (t *Tournament) schedule(ctx context.Context, folder string, seed uint64, seats ...episode.Seat) (*Game, error) {
	g := &Game{task: episode.Task{Game: t.Game, Seed: seed, Options: t.Options, Seats: seats, Settings: t.Settings}}
	g.task.ID = fmt.Sprintf("%s/%s-%s", folder, files.Name(seats[1].Name), episode.Hash([]any{g.task, t.version}))
	if _, err := os.Stat(filepath.Join(t.dir, g.Replay())); err != nil {
		return g, nil
	}
	var err error
	g.Summary, err = t.store.Game(ctx, g.task.ID)
	return g, err
}

// pair gives two entries' games: every pair plays the same seeds, each from both seats.
func (t *Tournament) pair(ctx context.Context, a, b int) ([]*Game, error) {
	var games []*Game
	for i := range t.GamesPerPair {
		rng := game.NewRand(t.Seed, "tournament", i/2)
		g, err := t.schedule(ctx, files.Name(t.entries[a].Name), rng.Uint64()&game.MaxSeed, t.entries[a].Seat, t.entries[b].Seat)
		if err != nil {
			return nil, err
		}
		g.seats, games, a, b = []int{a, b}, append(games, g), b, a
	}
	return games, nil
}

// play plays those of some games that are missing, and stores each as it finishes.
func (t *Tournament) play(ctx context.Context, runner episode.Runner, games []*Game, played func()) error {
	var tasks []episode.Task
	missing := map[string]*Game{}
	for _, g := range games {
		if g.Summary == nil {
			tasks, missing[g.task.ID] = append(tasks, g.task), g
		}
	}
	if len(tasks) == 0 {
		return nil
	}
	return runner.Run(ctx, tasks, func(task episode.Task, o episode.Outcome) error {
		g := missing[task.ID]
		g.Summary = &contest.Summary{Scores: o.Replay.Scores, Faults: o.Faults, Elapsed: o.Elapsed}
		if err := files.WriteIn(t.dir, g.Replay(), o.Replay.Text()); err != nil {
			return err
		}
		played()
		return t.store.Put(context.WithoutCancel(ctx), task.ID, *g.Summary, o.Logs)
	})
}

// Trial has each entry play one game that does not count, unless it has before, and words its faults.
// An entry that never finishes loading is not waited for again.
func (t *Tournament) Trial(ctx context.Context, runner episode.Runner) (faults []string, err error) {
	sparring := episode.Seat{Entry: bundle.Entry{Spec: agent.Spec{Name: "greedy", Kind: agent.BuiltIn, Source: "greedy"}}}
	trials := make([]*Game, len(t.entries))
	for i, e := range t.entries {
		if trials[i], err = t.schedule(ctx, "trials/"+files.Name(e.Name), 0, e.Seat, sparring); err != nil {
			return nil, err
		}
	}
	if err := t.play(ctx, runner, trials, func() {}); err != nil {
		return nil, err
	}
	for i := range t.entries {
		e := &t.entries[i]
		e.trial = trials[i]
		for _, fault := range e.trial.Faults {
			if faults = append(faults, fmt.Sprintf("%q in its trial, %s", e.Name, fault.Describe("tick"))); fault.Reason == agent.StillLoading {
				e.Absent = fault.Reason + " in its trial"
			}
		}
	}
	return faults, nil
}

// Forecast is the work ahead.
type Forecast struct {
	Games, Missing int
	Time           time.Duration // for the missing games on one core, going by the trials
}

// Forecast follows [Tournament.Trial]. For Swiss rounds that are yet to be paired it is approximate.
func (t *Tournament) Forecast(ctx context.Context) (Forecast, error) {
	var f Forecast
	var total time.Duration
	cost := make([]time.Duration, len(t.entries))
	for i, e := range t.entries {
		if e.Absent == "" {
			cost[i] = e.trial.Elapsed
		}
		total += cost[i]
	}
	for round := range t.rounds() {
		pairs, unpaired, err := t.knownPairs(ctx, round)
		if err != nil {
			return f, err
		}
		games, err := t.gamesOf(ctx, pairs)
		if err != nil {
			return f, err
		}
		ahead := (len(unpaired) + 1) / 2 * t.GamesPerPair
		f.Games, f.Missing = f.Games+len(games)+ahead, f.Missing+ahead
		f.Time += time.Duration(2*ahead) * total / time.Duration(len(t.entries))
		for _, g := range games {
			if g.Summary == nil {
				f.Missing, f.Time = f.Missing+1, f.Time+cost[g.seats[0]]+cost[g.seats[1]]
			}
		}
	}
	return f, nil
}

// Play plays every game that is missing, and calls played after each.
func (t *Tournament) Play(ctx context.Context, runner episode.Runner, played func()) error {
	for round := range t.rounds() {
		pairs, err := t.pairs(ctx, round)
		if err != nil {
			return err
		}
		games, err := t.gamesOf(ctx, pairs)
		if err != nil {
			return err
		}
		if err := t.play(ctx, runner, games, played); err != nil {
			return err
		}
		t.games = append(t.games, games...)
	}
	return nil
}

func (t *Tournament) gamesOf(ctx context.Context, pairs []pair) (all []*Game, err error) {
	for _, p := range pairs {
		games, err := t.pair(ctx, p[0], p[1])
		if err != nil {
			return nil, err
		}
		all = append(all, games...)
	}
	return all, nil
}
