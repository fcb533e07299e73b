package arena

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/contest/tournament"
	"github.com/playfield/playfield/internal/play/table"
)

const (
	trialTime = 3 * time.Second // of play, after which a bot is seen to run
	// workersTime is for a meeting on workers, beside its bots' think time. It allows for building both.
	workersTime = 10 * time.Minute
)

// terms are those of every game on one ladder.
func (view *View) terms(game string) tournament.Terms {
	terms := tournament.Terms{
		Game: game, Version: view.State.Versions[game], Options: []byte("{}"), GamesPerPair: 2,
		Settings: agent.Settings{ThinkTime: view.ThinkTime}, Confined: true,
	}
	if Solo(game) {
		terms.GamesPerPair, terms.GamesEach = 0, 1
	}
	return terms
}

func (v *Version) entry() bundle.Entry {
	entry := v.Entry
	entry.Name = v.Label()
	return entry
}

// seating lists the versions of each of a meeting's games, by seat.
func (m *meeting) seating() [][]*Version {
	if m.rival == nil {
		return [][]*Version{{m.version}}
	}
	return [][]*Version{{m.version, m.rival}, {m.rival, m.version}}
}

// tasks plans a meeting's games. A trial is a tournament's, on seed 0, so that its author can play it again at home.
func (m *meeting) tasks(terms tournament.Terms) (tasks []task.Task) {
	seed := table.DrawSeed()
	for number, versions := range m.seating() {
		t := task.Task{
			ID: fmt.Sprintf("arena/%s/%d-%d", terms.Game, m.version.ID, number), Game: terms.Game, Seed: seed,
			Options: terms.Options, Settings: terms.Settings, Confined: true,
		}
		for _, v := range versions {
			t.Seats = append(t.Seats, task.Seat{Entry: v.entry()})
		}
		if m.purpose == trial {
			t.Seed, t.StopAfter = 0, trialTime
		}
		if m.purpose == trial && !terms.Solo() {
			t.Seats = append(t.Seats, task.PlayerSeat(tournament.TrialOpponent))
		}
		tasks = append(tasks, t.Pinned(terms.Version))
	}
	return tasks
}

// play plays a meeting, and stores all of its games or none. A panic is an error like any other.
func (l *Ladder) play(ctx context.Context, view *View, m *meeting) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error, please report it: %v", fault)
		}
	}()
	for _, v := range m.versions() {
		if err := l.unpack(ctx, v, l.Machine.Bundles); err != nil {
			return err
		}
	}
	terms, play := view.terms(m.version.Game), l.playHere
	if m.core == onWorkers {
		play = l.playOnWorkers
	}
	games, err := play(ctx, m.tasks(terms), m.core)
	if err != nil {
		return err
	}
	err = l.store.Write(ctx, func(ctx context.Context, c store.Change) error { return m.keep(ctx, c, terms, games) })
	if errors.Is(err, errOvertaken) {
		return nil
	}
	return err
}

// unpack gives a folder a version's files, unless it has them.
func (a *Arena) unpack(ctx context.Context, v *Version, to bundle.Folder) error {
	if !v.Entry.IsProgram() || to.Has(v.Entry.Bundle) {
		return nil
	}
	a.unpacking.Lock()
	defer a.unpacking.Unlock()
	upload, err := a.Source(ctx, v)
	if err != nil {
		return err
	}
	_, files, err := bundle.ReadUpload(upload)
	if err == nil {
		_, err = to.Put(files)
	}
	return err
}

func (l *Ladder) playHere(ctx context.Context, tasks []task.Task, core int) (games []outcome.Outcome, err error) {
	if tasks[0].HasProgram() {
		defer parallel.PinToCore(core, l.Jobs)()
	}
	games = make([]outcome.Outcome, len(tasks))
	for i := 0; err == nil && i < len(tasks); i++ {
		games[i], err = l.Machine.Play(ctx, tasks[i], nil)
	}
	return games, err
}

func (l *Ladder) playOnWorkers(ctx context.Context, tasks []task.Task, _ int) ([]outcome.Outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, workersTime+8*tasks[0].Settings.ThinkTime)
	defer cancel()
	games := make([]outcome.Outcome, len(tasks))
	return games, l.Workers.PlayOnce(ctx, l.Machine.Bundles, tasks, func(o outcome.Outcome) error {
		games[slices.IndexFunc(tasks, func(t task.Task) bool { return t.ID == o.ID })] = o
		return nil
	})
}

// errOvertaken undoes a change that another has made pointless: the table was frozen, or a version removed or moved on.
var errOvertaken = errors.New("the arena has changed meanwhile")

// checkStill holds a change to a version's being as it was seen.
func checkStill(ctx context.Context, c store.Change, seen store.Version) error {
	stored, err := c.Version(ctx, seen.ID)
	if err == nil && (c.Frozen || stored.Status != seen.Status) {
		return errOvertaken
	}
	return err
}

// moveOn gives a version its next status.
func moveOn(ctx context.Context, c store.Change, v store.Version, status store.Status, reason string) error {
	if err := checkStill(ctx, c, v); err != nil {
		return err
	}
	v.Status, v.Reason = status, reason
	return c.PutVersion(ctx, v)
}

// keep stores a meeting's games, and the verdict of a trial.
func (m *meeting) keep(ctx context.Context, c store.Change, terms tournament.Terms, games []outcome.Outcome) error {
	for _, v := range m.versions() {
		if err := checkStill(ctx, c, v.Version); err != nil {
			return err
		}
	}
	for number, versions := range m.seating() {
		o := games[number]
		seats := make([]store.Seat, len(versions))
		for seat, v := range versions {
			seats[seat] = seatOf(o, seat, versions)
			seats[seat].Trial, seats[seat].Logged = m.purpose == trial, trimLog(&o, seat, maxLog-v.logged)
		}
		if err := c.AddGame(ctx, number, o, seats); err != nil {
			return err
		}
	}
	if m.purpose != trial {
		return nil
	}
	if fault := breakage(games[0].Record, 0); fault != nil {
		return moveOn(ctx, c, m.version.Version, store.Failed, fault.Describe(terms.TurnWord()))
	}
	passed := m.version.Version
	if faults := faultsOf(games[0].Record, 0); len(faults) > 0 {
		passed.Warning = faults[0].Describe(terms.TurnWord())
	}
	return moveOn(ctx, c, passed, store.Playing, "")
}

func seatOf(o outcome.Outcome, seat int, versions []*Version) store.Seat {
	s := store.Seat{
		Number: seat, Version: versions[seat].ID, Score: o.Seats[seat].Score, Elapsed: o.Elapsed,
		Broke: breakage(o.Record, seat) != nil,
	}
	if faults := faultsOf(o.Record, seat); len(faults) > 0 {
		s.Fault = faults[0].Kind
	}
	if len(versions) == 2 {
		s.Rival, s.Against, s.Result = versions[1-seat].ID, o.Seats[1-seat].Score, o.Result(seat)
	} else if !s.Broke {
		s.Result = outcome.Won
	}
	return s
}
