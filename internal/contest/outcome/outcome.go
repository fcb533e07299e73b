// Package outcome is a finished game, of any kind and with any number of seats. Every figure that
// Playfield gives is worked out from these records.
package outcome

import (
	"encoding/json"
	"time"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
)

// Record is a finished game without its replay, logs and transcript. It is stored, so no field may be renamed,
// removed or given a new meaning.
type Record struct {
	ID        string `json:"id"` // distinct within a store
	Game      string `json:"game"`
	Rules     int    `json:"rules"`
	Generator int    `json:"generator,omitempty"`
	Seed      uint64 `json:"seed"`
	// Options are those that the scores may be compared under, as [table.Abridge] writes them.
	Options json.RawMessage `json:"options"`
	Seats   []Seat          `json:"seats"`
	// Subject is the seat that is being scored, where the others are only its opponents.
	Subject int `json:"subject,omitempty"`
	// Merit is what that seat's game counts for in a tier of a suite, from 0 to about 1.
	Merit *float64 `json:"merit,omitempty"`

	End       replay.End    `json:"end"`
	Forfeiter int           `json:"forfeiter,omitempty"` // the seat that forfeited a tournament's game, if End says so
	Actions   int           `json:"actions"`             // of all seats
	Faults    []match.Fault `json:"faults,omitempty"`
	Assisted  bool          `json:"assisted,omitempty"` // a person used a hint or undo
	Usage

	// ReplaySum is a checksum of the replay's file as it was written, if it is one. It only spares reading that closely.
	ReplaySum string `json:"replaySum,omitempty"`

	Elapsed time.Duration `json:"elapsed,omitempty"` // in playing it, if agents did
	At      time.Time     `json:"at,omitzero"`       // when it ended
}

// Seat is who held one seat, and what they scored.
type Seat struct {
	Name   string `json:"name"`
	Player string `json:"player,omitempty"` // if it was built in, with its version, as in "best@1"
	Score  int    `json:"score"`
}

// Usage is what a model cost.
type Usage struct {
	Calls        int   `json:"calls,omitempty"`
	Setbacks     int   `json:"setbacks,omitempty"` // failures of the provider's, which were retried
	InputTokens  int64 `json:"inputTokens,omitempty"`
	OutputTokens int64 `json:"outputTokens,omitempty"`
}

// UsageOf adds up a transcript.
func UsageOf(transcript []agent.Exchange) (u Usage) {
	for _, e := range transcript {
		u.Add(Usage{Calls: 1, Setbacks: len(e.Setbacks), InputTokens: e.InputTokens, OutputTokens: e.OutputTokens})
	}
	return u
}

// Add counts more.
func (u *Usage) Add(more Usage) {
	u.Calls += more.Calls
	u.Setbacks += more.Setbacks
	u.InputTokens += more.InputTokens
	u.OutputTokens += more.OutputTokens
}

// Score is that of the seat being scored, which is Subject.
func (r Record) Score() int { return r.Seats[r.Subject].Score }

// Scores gives each seat's.
func (r Record) Scores() []int {
	scores := make([]int, len(r.Seats))
	for i, seat := range r.Seats {
		scores[i] = seat.Score
	}
	return scores
}

// Forfeited reports that a seat gave the game up.
func (r Record) Forfeited(seat int) bool { return r.End == replay.Forfeit && r.Forfeiter == seat }

// OnlyScores reports a record of the first release that was migrated without its replay, and so tells only of scores
// and faults.
func (r Record) OnlyScores() bool { return r.End == "" }

// Abandoned reports a game of several seats that was left unfinished. Its scores are not comparable
// with a whole game's, since a rival could still have taken points back.
func (r Record) Abandoned() bool { return len(r.Seats) > 1 && r.End == replay.Unfinished }

// Outcome is a record with the large parts of its game: the replay, the logs and a model's transcript.
type Outcome struct {
	Record
	Replay     *replay.Replay   `json:"replay"`
	Logs       []string         `json:"logs"` // what each seat printed
	Transcript []agent.Exchange `json:"transcript,omitempty"`
	// Waited is the part of Elapsed that each seat's program took, or 0 for a seat with none. It is not stored.
	Waited []time.Duration `json:"waited,omitempty"`
}

// Of describes the game of a finished replay, as having just ended.
func Of(id string, r *replay.Replay) Outcome {
	var options map[string]json.RawMessage
	_ = json.Unmarshal(r.Options, &options) // no game starts on anything but an object
	seats := make([]Seat, len(r.Scores))
	for i, score := range r.Scores {
		seats[i].Score = score
		if i < len(r.Agents) {
			seats[i].Name = r.Agents[i]
		}
	}
	return Outcome{Replay: r, Record: Record{
		ID: id, Game: r.Game, Rules: r.Version, Generator: r.Generator, Seed: r.Seed, Options: table.Abridge(options),
		Seats: seats, End: r.End, Actions: len(r.Actions), At: time.Now().UTC().Truncate(time.Millisecond),
	}}
}
