// Package episode is one game as a piece of work that evaluations and tournaments hand out: all that
// is needed to play it on any machine, and all that comes of it.
package episode

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

// MaxTasks is the most games in one evaluation or tournament.
const MaxTasks = 1_000_000

// Task is a game to play. At most one of its seats is a model.
type Task struct {
	ID       string          `json:"id"` // distinct within a run
	Game     string          `json:"game"`
	Seed     uint64          `json:"seed"`
	Options  json.RawMessage `json:"options,omitempty"`
	Seats    []Seat          `json:"seats"`
	Settings agent.Settings  `json:"settings"`
}

// Seat is who plays. A program with no bundle is run where it lies.
type Seat struct {
	bundle.Entry
	// Absent is why the agent is known not to load. It is then not tried again.
	Absent string `json:"absent,omitempty"`
}

// PlayerSeat seats a built-in player.
func PlayerSeat(name string) Seat { return Seat{Entry: bundle.Entry{Spec: agent.Player(name)}} }

// HasModel reports that the task waits on a provider, not on a core.
func (t Task) HasModel() bool {
	return slices.ContainsFunc(t.Seats, func(seat Seat) bool { return seat.Kind == agent.Model })
}

// Outcome is what came of a task.
type Outcome struct {
	Replay     *replay.Replay   `json:"replay"`
	Faults     []match.Fault    `json:"faults,omitempty"`
	Logs       []string         `json:"logs"` // what each seat printed
	Transcript []agent.Exchange `json:"transcript,omitempty"`
	Elapsed    time.Duration    `json:"elapsed"`
}

// Runner plays tasks, here or elsewhere. It calls done once for each that it finishes, in any order
// but one at a time, and returns nil only if it finished them all.
type Runner interface {
	Run(ctx context.Context, tasks []Task, done func(Task, Outcome) error) error
}

// playersVersion moves when any built-in player's choices do. A test holds it to that.
const playersVersion = 1

// Hash is a short name for any value of ours.
func Hash(value any) string { return fmt.Sprintf("%.8x", sha256.Sum256(wire.Marshal(value))) }

// Venue is this machine as a place to play. It is safe for concurrent use.
type Venue struct {
	Shelf    bundle.Shelf
	Jail     *sandbox.Jail // nil leaves programs free
	Endpoint *llm.Endpoint
}

// Config is how an entry is run here.
func (v Venue) Config(entry bundle.Entry, settings agent.Settings) agent.Config {
	config := agent.Config{Settings: settings, Endpoint: v.Endpoint}
	if entry.Bundle != "" {
		config.Dir, config.Jail = v.Shelf.Dir(entry.Bundle), v.Jail
	}
	return config
}

// Play plays a task, with a new process for each program. Only a task with a model needs a journal.
func (v Venue) Play(ctx context.Context, task Task, journal agent.Journal) (Outcome, error) {
	began := time.Now()
	g, err := games.Named(task.Game)
	if err != nil {
		return Outcome{}, err
	}
	record, run, err := replay.Begin(ctx, g, game.Setup{Seed: task.Seed, Options: task.Options})
	if err != nil {
		return Outcome{}, fmt.Errorf("%s, seed %d: %w", task.Game, task.Seed, err)
	}
	if seats := run.State.Shape().Seats; seats != len(task.Seats) {
		return Outcome{}, fmt.Errorf("%s has %d seats, and the task fills %d", task.Game, seats, len(task.Seats))
	}
	m, logs := match.Match{Game: g}, make([]log, len(task.Seats))
	for i, seat := range task.Seats {
		if v.Jail != nil && seat.IsProgram() && seat.Bundle == "" {
			return Outcome{}, fmt.Errorf("%s cannot be confined, since its files were not copied", seat.Name)
		}
		config := v.Config(seat.Entry, task.Settings)
		config.Output, config.Journal = &logs[i], journal
		player := seat.New(config)
		if seat.Absent != "" {
			player = agent.Absent(seat.Absent)
		}
		m.Agents, record.Agents = append(m.Agents, player), append(record.Agents, seat.Name)
	}
	result, err := m.Record(ctx, record, run)
	o := Outcome{Replay: record, Faults: result.Faults}
	for i, player := range m.Agents {
		player.Close()
		o.Logs = append(o.Logs, logs[i].String())
	}
	// A program has our environment unless it is confined, and may have printed it.
	for i := range o.Faults {
		o.Faults[i].Reason, o.Faults[i].Traceback = llm.Redact(o.Faults[i].Reason), llm.Redact(o.Faults[i].Traceback)
	}
	if journal != nil {
		o.Transcript = journal.Past()
	}
	o.Elapsed = time.Since(began)
	return o, err
}
