// Package game is the contract between Playfield's games and whatever plays them.
//
// A [Game] starts a [State]. A state is stepped with integer actions, or through a [Run] with the
// JSON actions that agents send. Package games lists every game.
package game

import (
	"context"
	"encoding/json"
)

// MaxSeed is the largest seed: 2^53 - 1, so that JavaScript keeps every seed exact.
const MaxSeed = 1<<53 - 1

// Game is one rules version of one game.
type Game struct {
	Name        string // lower case, as in commands and routes
	Title       string
	Description string // one sentence
	Version     int    // of the rules; it rises only when a change affects play
	Generator   int    // version of the level generator; 0 unless states are [Leveled]
	TickRate    int    // ticks a second when a person plays; 0 if the game waits for moves
	MaxSeats    int
	Spec        Spec

	// MoveMillis is how long a program may take over a move, where the game's own rules say; else 0.
	MoveMillis int
	// Fallback is the wire action taken for a program that gives none. Without one, it forfeits.
	Fallback json.RawMessage

	// Start begins a game. Any error but the context's own names what is wrong with the setup.
	Start func(ctx context.Context, setup Setup) (State, error)
	// Load resumes from a [State.Snapshot], of this release or an earlier one.
	Load func(snapshot []byte) (State, error)
	// Greedy and Best each make a built-in player for one seat of one game.
	Greedy, Best func() Player
}

// Spec is all that an agent needs to be told. The texts are plain, with a blank line between
// paragraphs, and the schemas are JSON Schema 2020-12.
type Spec struct {
	Goal              string          `json:"goal"`
	Scoring           string          `json:"scoring"`
	Rules             string          `json:"rules"`
	ActionSchema      json.RawMessage `json:"actionSchema"`
	OptionsSchema     json.RawMessage `json:"optionsSchema"`
	ObservationSchema json.RawMessage `json:"observationSchema"`
}

// Setup fixes a game before its first action.
type Setup struct {
	Seed    uint64          // 0 to MaxSeed
	Options json.RawMessage // an object that fits Spec.OptionsSchema; empty for the defaults
	Level   json.RawMessage // if set, a [Leveled.Level] to play in place of the one that the seed gives
}

// Action is a single step, numbered from 0 to [Shape].Actions - 1.
type Action int32

// Move is a wire action, parsed: one step, taken on Count of the seat's turns in a row.
type Move struct {
	Action Action
	Count  int // at least 1
}

// Shape gives the sizes of a game. It depends on the options, never on the seed or on play.
type Shape struct {
	Seats    int
	Actions  int
	Features int
}

// State is a game in play. It holds no history, and holds its chance as a value: a clone has the
// same future. A state is not safe for concurrent use, but its clones are independent of it.
type State interface {
	// The fast side: no JSON, and no allocation once the buffers handed in are large enough.

	Shape() Shape
	// Turn is the seat to act, from 0.
	Turn() int
	// Over reports that the game has ended by its rules.
	Over() bool
	// CutOff reports that a run which has not ended after this many wire actions must stop.
	CutOff(actions int) bool
	// Legal appends exactly the actions that Step accepts, in rising order: none only when Over.
	Legal(dst []Action) []Action
	// Step takes one action for the seat to act. Its error is a [Refusal], and then nothing changed.
	Step(a Action) error
	Score(seat int) int
	// Features overwrites dst[:Shape().Features] with what the seat may see, scaled to -1 … 1.
	Features(seat int, dst []float32)
	// Clone copies the state. It reuses the storage of into if that is a state of the same game.
	Clone(into State) State
	// Redraw replaces all that no seat can see, future chance included, with draws from rng.
	// It may keep what the seats know from earlier play. A search that redraws its clones cannot cheat.
	Redraw(rng *Rand)

	// The wire side.

	// Observe is what the seat may see, for encoding/json. It shares no memory that play changes.
	Observe(seat int) any
	// Text is a short picture of the observation, for a terminal or a language model.
	Text(seat int) string
	// ParseMove reads a wire action. One that fits the action schema gives a move, or a [Refusal]
	// if it names something that this state does not have. Any other error means malformed.
	ParseMove(action []byte) (Move, error)
	// FormatMove writes, as compact JSON, a legal move, or one that ParseMove gave in this state.
	FormatMove(m Move) json.RawMessage
	// Snapshot appends the whole state, hidden parts included, for [Game].Load.
	Snapshot(dst []byte) []byte
	// Fingerprint appends the numbers that a replay's digest covers. Each game's page lists them,
	// and they are fixed for a rules version.
	Fingerprint(dst []int64) []int64
}

// Leveled is a state played on a generated level. A replay stores the level, so that it still plays
// after the generator has changed.
type Leveled interface {
	State
	Level() json.RawMessage
}

// Refusal is the rules' answer to a well-formed action that they do not allow. Its text is a
// stable code.
type Refusal string

// Refusals that are not particular to a game.
const (
	GameOver      Refusal = "game_over"
	UnknownAction Refusal = "unknown_action" // an integer that is no action of the game
)

func (r Refusal) Error() string { return string(r) }
