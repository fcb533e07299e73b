// Package tournament ranks the entries of a two-player game, and keeps a folder from which the
// ranking can be checked and the contest taken up again.
package tournament

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/episode"
	"github.com/playfield/playfield/internal/contest/store/contest"
)

// Database is the name of the SQLite file in a tournament's folder.
const Database = "tournament.db"

// Tournament is a contest and its folder, which the caller must hold the lock of.
type Tournament struct {
	Plan
	dir     string
	store   *contest.Store
	entries []entrant // by name, so that the order they were given in has no bearing
	games   []*Game   // all that count, in the order they were scheduled
}

type entrant struct {
	episode.Seat
	from  string
	trial *Game
}

// Game is one game between two entries, by their numbers.
type Game struct {
	*contest.Summary // nil until it is played
	task             episode.Task
	seats            []int // none in a trial
}

// Replay is the path of the game's replay within the folder.
func (g *Game) Replay() string { return "replays/" + g.task.ID + ".json" }

// Open reads or begins the folder's database.
func Open(ctx context.Context, dir string, plan Plan) (*Tournament, error) {
	store, err := contest.Open(ctx, filepath.Join(dir, Database))
	if err != nil {
		return nil, err
	}
	t := &Tournament{Plan: plan, dir: dir, store: store}
	for _, s := range plan.Entries {
		t.entries = append(t.entries, entrant{Seat: episode.Seat{Entry: s.Entry}, from: s.From})
	}
	slices.SortFunc(t.entries, func(a, b entrant) int { return strings.Compare(a.Name, b.Name) })
	return t, nil
}

// Close releases the database.
func (t *Tournament) Close() error { return t.store.Close() }

// Run names the tournament in a shared queue.
func (t *Tournament) Run() string { return t.store.Run }

// idOf covers all that could change a game's result, and no more. Folders are keyed by it, so what
// it hashes must stay as it is.
func (t *Tournament) idOf(seed uint64, a, b episode.Seat) string {
	key := []any{t.Game, t.Version.Rules, t.Version.Generator, t.Options, seed, t.Settings.MoveTime, t.Settings.ThinkTime, t.Confined}
	for _, seat := range []episode.Seat{a, b} {
		key = append(key, seat.Name, seat.Kind, seat.Source, seat.Bundle, seat.Absent != "")
		if seat.Kind == agent.BuiltIn {
			key = append(key, t.Version.Players)
		}
	}
	return fmt.Sprintf("%s/%s-%s", files.Name(a.Name), files.Name(b.Name), episode.Hash(key))
}

// schedule finds or plans a game.
func (t *Tournament) schedule(ctx context.Context, seed uint64, a, b episode.Seat) (g *Game, err error) {
	g = &Game{task: episode.Task{ID: t.idOf(seed, a, b), Game: t.Game, Seed: seed, Options: t.Options, Seats: []episode.Seat{a, b}, Settings: t.Settings}}
	g.Summary, err = t.store.Game(ctx, g.task.ID)
	return g, err
}

// pair gives two entries' games: every pair plays the same seeds, each from both seats.
func (t *Tournament) pair(ctx context.Context, a, b int) ([]*Game, error) {
	var games []*Game
	for i := range t.GamesPerPair {
		rng := game.NewRand(t.Seed, "tournament", i/2)
		g, err := t.schedule(ctx, rng.Uint64()&game.MaxSeed, t.entries[a].Seat, t.entries[b].Seat)
		if err != nil {
			return nil, err
		}
		if _, err := os.Stat(filepath.Join(t.dir, g.Replay())); err != nil {
			g.Summary = nil // a result counts only with its replay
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
		if g.seats != nil {
			if err := files.WriteIn(t.dir, g.Replay(), o.Replay.Text()); err != nil {
				return err
			}
		}
		played()
		return t.store.Put(context.WithoutCancel(ctx), task.ID, *g.Summary, o.Logs)
	})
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
	return t.store.SetPlan(ctx, t.Plan)
}

// Recall is [Tournament.Trial] and [Tournament.Play] for a folder that holds every game already.
func (t *Tournament) Recall(ctx context.Context) error {
	if _, err := t.Trial(ctx, noRunner{}); err != nil {
		return err
	}
	return t.Play(ctx, noRunner{}, func() {})
}

type noRunner struct{}

func (noRunner) Run(_ context.Context, tasks []episode.Task, _ func(episode.Task, episode.Outcome) error) error {
	return fmt.Errorf("%d of its games or replays are missing, such as %s; run the tournament again to play them", len(tasks), tasks[0].ID)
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
