// Package tournament ranks the entries of a game of one or two seats, and keeps a folder from which the
// ranking can be checked and the contest taken up again.
package tournament

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/contest/watch"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
)

// Tournament is a contest and its folder, which the caller must hold the lock of.
type Tournament struct {
	Plan
	dir     string
	store   *store.Tournament
	entries []entrant                  // by name, so that the order they were given in has no bearing
	numbers map[string]int             // of the entries, by name
	paired  [][]pair                   // by round
	games   []*Game                    // all that count, in the order they were scheduled
	counted map[string]*outcome.Record // by id, those that were found whole
}

type entrant struct {
	task.Seat
	from  string
	trial *Game // nil for a model
}

// Game is one game of an entry, or between two.
type Game struct {
	*outcome.Record // nil until it is played
	task            task.Task
	seats           []int // the entries' numbers; none in a trial
	viewer          watch.Site
}

// Replay is the path of the game's replay within the folder.
func (g *Game) Replay() string { return store.ReplayPath(g.task.ID) }

// Link is the path that a page links to for the game.
func (g *Game) Link() string { return g.viewer.Link(g.task.ID) }

// Open reads or begins the folder's database.
func Open(ctx context.Context, dir string, plan Plan) (*Tournament, error) {
	db, err := store.OpenTournament(ctx, dir)
	if err != nil {
		return nil, err
	}
	return newTournament(dir, plan, db), nil
}

func newTournament(dir string, plan Plan, db *store.Tournament) *Tournament {
	t := &Tournament{Plan: plan, dir: dir, store: db, numbers: map[string]int{}, counted: map[string]*outcome.Record{}}
	for _, s := range plan.Entries {
		t.entries = append(t.entries, entrant{Seat: task.Seat{Entry: s.Entry}, from: s.From})
	}
	if !slices.ContainsFunc(plan.specs(), isAsked) {
		t.Settings = t.settingsFor() // the stored plan has no use for a model's settings
	}
	if !plan.Published {
		slices.SortFunc(t.entries, func(a, b entrant) int { return strings.Compare(a.Name, b.Name) })
	}
	for i, e := range t.entries {
		t.numbers[e.Name] = i
	}
	return t
}

// Close releases the database.
func (t *Tournament) Close() error { return t.store.Close() }

// Run names the tournament in a shared queue.
func (t *Tournament) Run() string { return t.store.Run }

// idOf covers all that could change a game's result, and no more. Folders are keyed by it, so what
// it hashes must stay as it is.
func (t *Tournament) idOf(planned task.Task) string {
	confined := t.Confined && (planned.HasProgram() || !planned.HasModel())
	key := []any{
		t.Game, t.Version.Rules, t.Version.Generator, t.Options, planned.Seed,
		planned.Settings.MoveTime, planned.Settings.ThinkTime, confined,
	}
	for _, seat := range planned.Seats {
		key = append(key, seat.Name, seat.Kind, seat.Source, seat.Bundle, seat.Absent != "")
		if seat.Kind == agent.BuiltIn {
			key = append(key, t.Version.PlayerVersion(seat.Source))
		}
		if isAsked(seat.Spec) {
			key = append(key, seat.Profile, planned.Settings)
		}
	}
	against := t.Game
	if !t.Solo() {
		against = files.Name(planned.Seats[1].Name)
	}
	return fmt.Sprintf("%s/%s-%s", files.Name(planned.Seats[0].Name), against, task.Hash(key))
}

// schedule plans a game, which has no record yet.
func (t *Tournament) schedule(seed uint64, seats ...task.Seat) *Game {
	planned := task.Task{
		Game: t.Game, Seed: seed, Options: t.Options, Seats: seats, Settings: t.settingsFor(specsOf(seats)...),
	}
	planned.ID = t.idOf(planned)
	return &Game{task: planned.Pinned(t.Version), viewer: t.Viewer}
}

// seed is one of the tournament's seeds, which are numbered from 0.
func (t *Tournament) seed(number int) uint64 {
	rng := game.NewRand(t.Seed, "tournament", number)
	return rng.Uint64() & game.MaxSeed
}

// seat plans a game that counts.
func (t *Tournament) seat(seed uint64, entries ...int) *Game {
	var seats []task.Seat
	for _, number := range entries {
		seats = append(seats, t.entries[number].Seat)
	}
	g := t.schedule(seed, seats...)
	g.seats = entries
	return g
}

// planRound plans a round's games. Every pair plays the same seeds, each from both seats. In a game of one seat there
// are no pairs, and every entry plays the same seeds.
func (t *Tournament) planRound(pairs []pair) (games []*Game) {
	if t.IsLadder() {
		return t.planMeetings()
	}
	for _, p := range pairs {
		for i := range t.GamesPerPair / 2 {
			games = append(games, t.seat(t.seed(i), p[0], p[1]), t.seat(t.seed(i), p[1], p[0]))
		}
	}
	for number := range t.entries {
		for i := range t.GamesEach {
			games = append(games, t.seat(t.seed(i), number))
		}
	}
	return games
}

// gamesOf gives a round's games, with the records that count. No replay is looked at twice, unless it was wanting.
func (t *Tournament) gamesOf(ctx context.Context, pairs []pair) ([]*Game, error) {
	games := t.planRound(pairs)
	var ids []string
	for _, g := range games {
		if t.counted[g.task.ID] == nil {
			ids = append(ids, g.task.ID)
		}
	}
	records, err := t.store.Counted(ctx, ids...)
	for i, id := range ids {
		t.counted[id] = records[i]
	}
	for _, g := range games {
		g.Record = t.counted[g.task.ID]
	}
	return games, err
}

// play plays those of some games that are missing, and stores each as it finishes.
func (t *Tournament) play(ctx context.Context, runner task.Runner, games []*Game, played func()) error {
	var tasks []task.Task
	missing := map[string]*Game{}
	for _, g := range games {
		if g.Record == nil {
			tasks, missing[g.task.ID] = append(tasks, g.task), g
		}
	}
	if len(tasks) == 0 {
		return nil
	}
	return runner.Run(ctx, tasks, func(o outcome.Outcome) error {
		g := missing[o.ID]
		if err := noteForfeiter(ctx, &o); err != nil {
			return err
		}
		g.Record = new(o.Record) // a copy, so that the replay and the logs can be freed
		if g.seats == nil {
			o.Replay = nil // the folder's replays are the games that count
		}
		played()
		return t.store.Put(ctx, o)
	})
}

// noteForfeiter finds the seat whose turn it was when a game was forfeited.
func noteForfeiter(ctx context.Context, o *outcome.Outcome) error {
	if o.End != replay.Forfeit || len(o.Seats) == 1 {
		return nil
	}
	ctx = context.WithoutCancel(ctx) // the game has been paid for
	played, err := table.Load(ctx, o.Replay)
	if err == nil {
		err = played.Follow(ctx, o.Replay.Actions)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", o.ID, err)
	}
	o.Forfeiter = played.Run.State.Turn()
	return nil
}

// Play plays every game that is missing, and calls played after each.
func (t *Tournament) Play(ctx context.Context, runner task.Runner, played func()) error {
	if err := t.playRounds(ctx, runner, played); err != nil {
		return err
	}
	t.ByRule = t.SwissRounds > 0 && t.firstStrayRound() < 0
	return t.store.SetPlan(ctx, t.Plan)
}

func (t *Tournament) playRounds(ctx context.Context, runner task.Runner, played func()) error {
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
		t.paired, t.games = append(t.paired, pairs), append(t.games, games...)
	}
	return nil
}

// Recall is [Tournament.Trial] and [Tournament.Play] for a folder that holds every game already.
func (t *Tournament) Recall(ctx context.Context) error {
	if _, err := t.Trial(ctx, noRunner{}); err != nil {
		return err
	}
	return t.playRounds(ctx, noRunner{}, func() {})
}

type noRunner struct{}

func (noRunner) Run(_ context.Context, tasks []task.Task, _ func(outcome.Outcome) error) error {
	return fmt.Errorf("%d of its games are missing or have damaged replays, such as %s; "+
		"run the tournament again to play them", len(tasks), tasks[0].ID)
}
