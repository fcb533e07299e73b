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
	trialTime = 2 * time.Second // of play in each seat, after which a bot is seen to run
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

// tasks plans a meeting's games. A trial is on seed 0, so that its author can play it again at home.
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
	games, err := play(ctx, m, m.tasks(terms))
	if err != nil {
		return err
	}
	for number := 0; m.rival != nil && number < len(games); number++ {
		m.waited += games[number].Waited[1-number]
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

// playHere plays no more of a trial once it has failed.
func (l *Ladder) playHere(ctx context.Context, m *meeting, tasks []task.Task) (games []outcome.Outcome, _ error) {
	if tasks[0].HasProgram() {
		defer parallel.PinToCore(m.core, l.Jobs)()
	}
	for number, t := range tasks {
		o, err := l.Machine.Play(ctx, t, nil)
		games = append(games, o)
		if err != nil || m.purpose == trial && breakage(o.Record, number) != nil {
			return games, err
		}
	}
	return games, nil
}

func (l *Ladder) playOnWorkers(ctx context.Context, _ *meeting, tasks []task.Task) ([]outcome.Outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, workersTime+8*tasks[0].Settings.ThinkTime)
	defer cancel()
	games := make([]outcome.Outcome, len(tasks))
	return games, l.Workers.PlayOnce(ctx, l.Machine.Bundles, tasks, func(o outcome.Outcome) error {
		games[slices.IndexFunc(tasks, func(t task.Task) bool { return t.ID == o.ID })] = o
		return nil
	})
}
