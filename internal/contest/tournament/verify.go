package tournament

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"slices"

	"github.com/playfield/playfield/internal/contest/audit"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/stats"
	"github.com/playfield/playfield/internal/contest/store"
)

// ratingTolerance is how far a stated rating may be from ours: half of that for its rounding, and half for a fit that
// stops a step sooner on another processor.
const ratingTolerance = 0.1

// Verify holds a tournament's folder to its replays. The error is for a folder that cannot be checked at all. The
// tournament has no database, and is fit only for [Tournament.WritePublic] once no difference is found.
func Verify(ctx context.Context, a *audit.Audit) (*Tournament, error) {
	scratch, err := os.MkdirTemp("", "playfield-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	db, err := store.OpenTournamentCopy(ctx, a.Dir, scratch)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	var plan *Plan
	if err := db.Plan(ctx, &plan); err != nil {
		return nil, err
	}
	if plan == nil && !a.Has("results.json", "standings.csv", "games.csv", "report.html", report.Index) {
		a.Unfinished = true
		return nil, a.PlayAlone(ctx, a.Replays())
	}
	if plan == nil {
		a.Differf(store.TournamentFile, "it holds no finished tournament, though the folder has results")
		return nil, nil
	}
	t := newTournament(a.Dir, *plan, db)
	if err := t.checkStored(); err != nil {
		a.Differf(store.TournamentFile, "its plan is none that could be played: %v", err)
		return nil, nil
	}
	if !a.Plain(a.Below("transcripts")...) {
		return nil, nil
	}
	if err := t.verify(ctx, a); err != nil && ctx.Err() == nil {
		a.Unreadable(store.TournamentFile, err)
	}
	return t, ctx.Err()
}

func (t *Tournament) verify(ctx context.Context, a *audit.Audit) error {
	misfiled, err := t.store.Misfiled(ctx)
	for _, id := range misfiled {
		a.Differf(store.TournamentFile, "%s: its row's columns are not those of its record", id)
	}
	if err == nil {
		_, err = t.Trial(ctx, noRunner{}) // an entry that did not load in its trial has other ids
	}
	if err == nil {
		err = t.verifyRounds(ctx, a)
	}
	if err != nil {
		return err
	}
	sound, err := t.verifyGames(ctx, a)
	if err == nil {
		err = t.verifyOthers(ctx, a)
	}
	if err != nil || !sound {
		return err
	}
	if t.SwissRounds > 0 {
		t.verifySwiss(a)
	}
	return t.verifyFiles(a)
}

// verifyRounds lists the games that the plan and the stored pairs call for.
func (t *Tournament) verifyRounds(ctx context.Context, a *audit.Audit) error {
	anyOrder := t.ranking(0, nil)
	for round := range t.rounds() {
		pairs, unpaired, met, err := t.settled(ctx)
		if err != nil {
			return err
		}
		for _, p := range swiss(anyOrder, unpaired, met) {
			a.Differf(store.TournamentFile, "round %d lacks a pair, such as %q and %q",
				round+1, t.entries[p[0]].Name, t.entries[p[1]].Name)
		}
		t.paired, t.games = append(t.paired, pairs), append(t.games, t.planRound(pairs)...)
	}
	return nil
}

// verifyGames gives each game the record that its replay gives, and reports that all have one.
func (t *Tournament) verifyGames(ctx context.Context, a *audit.Audit) (sound bool, err error) {
	var games []*audit.Game
	for _, g := range t.games {
		stored, err := t.store.Get(ctx, g.task.ID)
		if err != nil {
			return false, err
		} else if stored == nil {
			a.Differf(store.TournamentFile, "%s: the plan calls for this game, and it is missing", g.task.ID)
			continue
		}
		games = append(games, &audit.Game{Task: g.task, Stored: stored})
	}
	sound, err = a.Play(ctx, store.TournamentFile, games)
	sound = sound && len(games) == len(t.games)
	for i, g := range games {
		if g.Played == nil {
			continue
		}
		a.Record(store.TournamentFile, g.Task.ID, *g.Stored, storedLike(*g.Played, g.Stored))
		if !t.Published {
			journal, err := t.store.Journal(g.Task.ID)
			a.Usage(store.TournamentFile, g.Played, journal, err)
		}
		if sound {
			t.games[i].Record = g.Played
		}
	}
	return sound, err
}

// storedLike takes from a stored record what is no claim: its checksum, and the gaps that the first release left.
func storedLike(r outcome.Record, stored *outcome.Record) outcome.Record {
	r.ReplaySum, r.Seats = stored.ReplaySum, slices.Clone(r.Seats)
	for i := range min(len(r.Seats), len(stored.Seats)) {
		if stored.Seats[i].Player == "" {
			r.Seats[i].Player = ""
		}
	}
	if stored.OnlyScores() && slices.Equal(stored.Scores(), r.Scores()) {
		return *stored
	}
	return r
}

// verifyOthers looks at the replays that do not count. Those of earlier runs have records too.
func (t *Tournament) verifyOthers(ctx context.Context, a *audit.Audit) error {
	counts := map[string]bool{}
	for _, g := range t.games {
		counts[g.task.ID] = true
	}
	var others []string
	for _, id := range slices.DeleteFunc(a.Replays(), func(id string) bool { return counts[id] }) {
		record, err := t.store.Get(ctx, id)
		switch {
		case err != nil:
			return err
		case record == nil || t.Published:
			a.Differf(store.ReplayPath(id), "it is no game of this tournament")
		default:
			others = append(others, id)
		}
	}
	if len(others) > 0 {
		a.Notef("Replays from other runs, with other entries or terms, do not count; there are %d.", len(others))
	}
	return a.PlayAlone(ctx, others)
}

func (t *Tournament) verifySwiss(a *audit.Audit) {
	switch round := t.firstStrayRound(); {
	case round < 0:
	case t.ByRule:
		a.Differf(store.TournamentFile, "round %d is not paired as the results before it call for", round+1)
	default:
		a.Notef("From round %d the Swiss pairs are not those of a single run, as when entries came, went or changed. "+
			"Everyone is paired and no two meet twice, but who met whom cannot be checked.", round+1)
	}
}

func (t *Tournament) verifyFiles(a *audit.Audit) error {
	estimates := t.estimates()
	if !t.Solo() {
		t.takeStatedRounding(estimates)
	}
	results, fill := t.rank(estimates), report.Page
	if a.IsFirstPage() && !t.Solo() && !t.Published {
		fill = report.FirstPage
	}
	wanted, err := t.resultFiles(results, t.cards(results), fill)
	if err == nil {
		a.Files(wanted)
		a.WatchPages(t.Viewer, t.gameIDs())
	}
	return err
}

// takeStatedRounding puts each figure of results.json in place of ours if it is near enough, so that the order, the
// ranks and the other files are held to the rounding that the host's processor gave.
func (t *Tournament) takeStatedRounding(estimates []stats.Estimate) {
	text, _ := (&audit.Audit{Dir: t.dir}).Read("results.json")
	var stated struct {
		Standings []struct {
			Name              string
			Rating, Low, High float64
		}
	}
	_ = json.Unmarshal(text, &stated) // what is wrong with it is named when it is compared
	take := func(ours *float64, theirs float64) {
		if math.Abs(*ours-theirs) < ratingTolerance {
			*ours = theirs
		}
	}
	taken := map[int]bool{}
	for _, s := range stated.Standings {
		if number, entered := t.numbers[s.Name]; entered && !taken[number] {
			taken[number] = true
			take(&estimates[number].Value, s.Rating)
			take(&estimates[number].Low, s.Low)
			take(&estimates[number].High, s.High)
		}
	}
}
