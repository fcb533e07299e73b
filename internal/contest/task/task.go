// Package task is one game as a piece of work that evaluations and tournaments hand out: all that is
// needed to play it on any machine, and the playing of it on this one.
package task

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/rules/wire"
)

// MaxTasks is the most games in one evaluation or tournament.
const MaxTasks = 1_000_000

// Task is a game to play.
//
// A shared queue files a model's paid answers under a hash of this JSON. So a new field must be left out
// when it holds what earlier releases assumed.
type Task struct {
	ID       string          `json:"id"` // distinct within a run
	Game     string          `json:"game"`
	Seed     uint64          `json:"seed"`
	Options  json.RawMessage `json:"options,omitempty"`
	Seats    []Seat          `json:"seats"`
	Settings agent.Settings  `json:"settings"`
	Versions Versions        `json:"versions,omitzero"` // set by [Task.Pinned]
	// Confined has a machine with no jail refuse the task.
	Confined bool `json:"confined,omitempty"`
	// StopAfter, if not 0, leaves the game unfinished once this long has passed since its first move.
	StopAfter time.Duration `json:"stopAfter,omitempty"`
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

// Pinned gives the task those of a run's versions that it depends on. A player that has no seat in it
// is left out, so that a new version of that player leaves it the same task.
func (t Task) Pinned(v Versions) Task {
	t.Versions = Versions{Rules: v.Rules, Generator: v.Generator}
	for _, seat := range t.Seats {
		if seat.Kind == agent.BuiltIn {
			t.Versions.setPlayer(seat.Source, v.Players[seat.Source])
		}
	}
	return t
}

// Complete fills in an outcome's record from the task, and from its replay and transcript.
func (t Task) Complete(o outcome.Outcome) outcome.Outcome {
	record := outcome.Of(t.ID, o.Replay).Record
	record.Faults, record.Elapsed = o.Faults, o.Elapsed
	for i, seat := range t.Seats {
		if seat.Kind == agent.BuiltIn {
			record.Seats[i].Player = t.Versions.Player(seat.Source)
		}
	}
	record.Usage = outcome.UsageOf(o.Transcript)
	o.Record = record
	return o
}

// Runner plays tasks, here or elsewhere. It calls done once for each that it finishes, in any order
// but one at a time, and returns nil only if it finished them all.
type Runner interface {
	Run(ctx context.Context, tasks []Task, done func(outcome.Outcome) error) error
}

// Hash gives 16 hex digits of the SHA-256 of a value's JSON. Stored ids are made of it, so it must not change.
func Hash(value any) string { return fmt.Sprintf("%.8x", sha256.Sum256(wire.Marshal(value))) }
