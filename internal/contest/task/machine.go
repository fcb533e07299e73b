package task

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Machine is what this computer has to run agents with. It is safe for concurrent use.
type Machine struct {
	Bundles  bundle.Folder
	Jail     *sandbox.Jail // nil leaves programs free
	Trusting bool          // a program that has no bundle runs free, though there is a jail
	Endpoint *llm.Endpoint
}

// Config is how an entry is run here.
func (m Machine) Config(entry bundle.Entry, settings agent.Settings) agent.Config {
	config := agent.Config{Settings: settings, Endpoint: m.Endpoint}
	if entry.Bundle != "" {
		config.Dir, config.Jail = m.Bundles.Dir(entry.Bundle), m.Jail
	} else if entry.Kind == agent.Python {
		config.StartBeside = bundle.StartsBeside(entry.Spec)
	}
	building := config
	config.Build = func(ctx context.Context) (string, error) {
		printed := &log{}
		building.Output = printed
		return m.Bundles.Build(ctx, entry, building, printed)
	}
	return config
}

// Rules finds the game that the task is pinned to. The error is an [ErrVersions].
func (t Task) Rules() (game.Game, error) {
	var players []string
	for _, seat := range t.Seats {
		if seat.Kind == agent.BuiltIn {
			players = append(players, seat.Source)
		}
	}
	return t.Versions.Game(t.Game, players...)
}

// Play plays a task, with a new process for each program. Only a task with a model needs a journal.
func (m Machine) Play(ctx context.Context, t Task, journal agent.Journal) (outcome.Outcome, error) {
	began := time.Now()
	tbl, err := m.open(ctx, t)
	if err != nil {
		return outcome.Outcome{}, err
	}
	stamps, err := m.mend(t)
	if err != nil {
		return outcome.Outcome{}, err
	}
	agents, logs := make([]match.Agent, len(t.Seats)), make([]log, len(t.Seats))
	o := outcome.Outcome{Replay: tbl.Record, Waited: make([]time.Duration, len(t.Seats))}
	for i, seat := range t.Seats {
		config := m.Config(seat.Entry, t.Settings)
		config.Output, config.Journal = &logs[i], journal
		build := config.Build
		config.Build = func(ctx context.Context) (string, error) {
			defer func(since time.Time) { // it is no part of the game
				took := time.Since(since)
				began, o.Waited[i] = began.Add(took), o.Waited[i]-took
			}(time.Now())
			return build(ctx)
		}
		agents[i] = t.newAgent(seat, config)
		if seat.IsProgram() {
			agents[i] = timed{agents[i], &o.Waited[i]}
		}
	}
	o.Faults, err = t.play(ctx, tbl, agents)
	for i, a := range agents {
		a.Close()
		o.Logs = append(o.Logs, logs[i].String())
	}
	if err == nil {
		err = m.checkUnchanged(t, stamps)
	}
	if err != nil {
		return outcome.Outcome{}, err
	}
	// A program has our environment unless it is confined, and may have printed it.
	for i, fault := range o.Faults {
		o.Faults[i].Reason, o.Faults[i].Traceback = llm.Redact(fault.Reason), llm.Redact(fault.Traceback)
	}
	if journal != nil {
		o.Transcript = journal.Past()
	}
	o.Elapsed = time.Since(began)
	return t.Complete(o), nil
}

var errTimeUp = errors.New("the game has had its time")

func (t Task) play(ctx context.Context, tbl *table.Table, agents []match.Agent) ([]match.Fault, error) {
	m := match.Match{Agents: agents}
	if t.StopAfter > 0 {
		firstMove := sync.OnceValue(time.Now)
		m.Moved = func(run *game.Run) error {
			if time.Since(firstMove()) > t.StopAfter && !run.Over() {
				return errTimeUp
			}
			return nil
		}
	}
	faults, err := m.Play(ctx, tbl)
	if errors.Is(err, errTimeUp) {
		tbl.Finish()
		return faults, nil
	}
	return faults, err
}

// open starts a task's game, and checks that its seats can be filled here.
func (m Machine) open(ctx context.Context, t Task) (*table.Table, error) {
	if t.Confined && m.Jail == nil {
		return nil, errors.New("it may be played only in a jail")
	}
	g, err := t.Rules()
	if err != nil {
		return nil, err
	}
	tbl, err := table.Open(ctx, g, game.Setup{Seed: t.Seed, Options: t.Options})
	if err != nil {
		return nil, fmt.Errorf("%s, seed %d: %w", t.Game, t.Seed, err)
	}
	if tbl.Seats() != len(t.Seats) {
		return nil, fmt.Errorf("%s has %d seats, and the task fills %d", t.Game, tbl.Seats(), len(t.Seats))
	}
	for _, seat := range t.Seats {
		if m.Jail != nil && !m.Trusting && seat.IsProgram() && seat.Bundle == "" {
			return nil, fmt.Errorf("%s cannot be confined, since its files were not copied", seat.Name)
		}
		tbl.Record.Agents = append(tbl.Record.Agents, seat.Name)
	}
	return tbl, nil
}

// mend makes the copies of a task's programs whole, and gives their stamps by seat. A program that is not confined may
// write to its own copy, so that is mended only before its first game, and has no stamp.
func (m Machine) mend(t Task) ([]string, error) {
	stamps := make([]string, len(t.Seats))
	for i, seat := range t.Seats {
		if seat.Bundle == "" || m.Jail == nil && m.Bundles.Checked(seat.Bundle) {
			continue
		}
		stamp, err := m.Bundles.Mend(seat.Bundle)
		if err != nil {
			return nil, fmt.Errorf("the copy of %s cannot be used: %w", wire.Quote(seat.Name), err)
		}
		if m.Jail != nil {
			stamps[i] = stamp
		}
	}
	return stamps, nil
}

// checkUnchanged refuses a game in which a copy was touched, which its author could not have done.
func (m Machine) checkUnchanged(t Task, before []string) error {
	after, err := m.mend(t)
	for i := range after {
		if after[i] != before[i] {
			return fmt.Errorf("the copy of %s was changed during a game, which does not count", wire.Quote(t.Seats[i].Name))
		}
	}
	return err
}

func (t Task) newAgent(seat Seat, config agent.Config) match.Agent {
	if seat.Absent != "" {
		return agent.Absent(seat.Absent)
	}
	if seat.Kind == agent.BuiltIn {
		seat.Source = t.Versions.Player(seat.Source)
	}
	return seat.New(config)
}
