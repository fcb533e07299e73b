// Package session is a game as a remote caller plays it: the caller holds seat 0, and a built-in
// player takes every other seat.
package session

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/snapshot"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	callerSeat      = 0
	opponentOption  = "opponent"
	defaultOpponent = "greedy"

	searcher      = "best" // the one opponent whose moves take time
	lightSearches = 40     // of its moves in a row; more are heavy work
)

// Session is a game between two of the caller's turns.
type Session struct {
	Game game.Game
	Run  *game.Run
	// Record is the replay so far, not yet finished. A resumed session has none.
	Record *replay.Replay

	opponent string
}

// DrawSeed draws a seed that the caller cannot foresee.
func DrawSeed() uint64 {
	var bits [8]byte
	_, _ = rand.Read(bits[:]) // it never fails
	return binary.LittleEndian.Uint64(bits[:]) & game.MaxSeed
}

// ReadSetup reads a request's fields seed and options, either of which may be absent or null.
func ReadSetup(request wire.Value) (seed uint64, options json.RawMessage) {
	seed = DrawSeed()
	if !request.Field("seed").IsNull() {
		seed = uint64(request.Field("seed").Int64(0, game.MaxSeed))
	}
	if !request.Field("options").IsNull() {
		options = request.Field("options").JSON()
	}
	return seed, options
}

// Start begins a game. Any error but the context's own names what is wrong with the options.
func Start(ctx context.Context, g game.Game, seed uint64, options json.RawMessage) (*Session, error) {
	s := &Session{Game: g, opponent: defaultOpponent}
	var err error
	if g.MaxSeats > 1 {
		options, err = s.takeOpponent(options)
		if err != nil {
			return nil, err
		}
	}
	s.Record, s.Run, err = replay.Begin(ctx, g, game.Setup{Seed: seed, Options: options})
	if err != nil {
		return nil, err
	}
	s.Record.Agents = slices.Repeat([]string{s.opponent}, s.Run.State.Shape().Seats)
	s.Record.Agents[callerSeat] = "caller"
	return s, s.playOpponents(ctx)
}

// Serve is [Start] for a server, which must share its cores: making a level goes through [Work].
func Serve(ctx context.Context, g game.Game, seed uint64, options json.RawMessage) (s *Session, err error) {
	if g.Generator == 0 {
		return Start(ctx, g, seed, options)
	}
	err = Work(ctx, func(ctx context.Context) (err error) {
		s, err = Start(ctx, g, seed, options)
		return err
	})
	return s, err
}

// takeOpponent reads the one option that is ours, and gives the game's.
func (s *Session) takeOpponent(options json.RawMessage) (json.RawMessage, error) {
	var schema struct{ Properties map[string]json.RawMessage }
	if err := json.Unmarshal(Spec(s.Game).OptionsSchema, &schema); err != nil {
		return nil, err
	}
	given := wire.Parse(options, "options").Object(slices.Sorted(maps.Keys(schema.Properties))...)
	s.opponent = game.PlayerNames()[given.Field(opponentOption).Or(defaultOpponent).OneOf(game.PlayerNames()...)]
	rest := map[string]json.RawMessage{}
	for name := range schema.Properties {
		if option := given.Field(name); option.Present() && name != opponentOption {
			rest[name] = option.JSON()
		}
	}
	return wire.Marshal(rest), given.Err()
}

// Spec is a game's spec with the option that a session adds.
func Spec(g game.Game) game.Spec {
	var schema map[string]any
	if g.MaxSeats == 1 || json.Unmarshal(g.Spec.OptionsSchema, &schema) != nil {
		return g.Spec
	}
	if properties, ok := schema["properties"].(map[string]any); ok {
		properties[opponentOption] = map[string]any{
			"enum": game.PlayerNames(), "default": defaultOpponent,
			"description": "The built-in player of every other seat. You hold seat 0.",
		}
	}
	g.Spec.OptionsSchema = wire.Marshal(schema)
	return g.Spec
}

// Act takes the caller's wire action, and the others' until it is the caller's turn again. After a
// [game.Refusal], a malformed action or [ErrBusy] nothing has changed; after the context's error the
// session is spoilt.
func (s *Session) Act(ctx context.Context, action []byte) error {
	move, err := s.Run.State.ParseMove(action)
	if err != nil {
		return err
	}
	play := func() error {
		if err := s.apply(move); err != nil {
			return err
		}
		return s.playOpponents(ctx)
	}
	if s.opponent == searcher && move.Count*(s.Run.State.Shape().Seats-1) > lightSearches {
		return cores.heavy.run(ctx, play)
	}
	return play()
}

func (s *Session) apply(move game.Move) error {
	if s.Record == nil {
		return s.Run.Apply(move)
	}
	action := s.Run.State.FormatMove(move)
	err := s.Run.Apply(move)
	if err == nil {
		s.Record.Actions = append(s.Record.Actions, action)
	}
	return err
}

func (s *Session) playOpponents(ctx context.Context) error {
	var player game.Player // it remembers nothing, so one serves every seat
	for !s.Run.Over() && s.Run.State.Turn() != callerSeat {
		err := ctx.Err()
		if player == nil && err == nil {
			player, err = s.Game.NewPlayer(s.opponent)
		}
		if err == nil {
			err = s.apply(s.Run.Ask(player))
		}
		if err != nil {
			return fmt.Errorf("playing the other seats: %w", err)
		}
	}
	return nil
}

// Step is what the caller is told after each action.
type Step struct {
	Observation  any               `json:"observation"`
	LegalActions []json.RawMessage `json:"legalActions"`
	Score        int               `json:"score"`
	GameOver     bool              `json:"gameOver"`
	Truncated    bool              `json:"truncated"`
	Seed         *uint64           `json:"seed,omitempty"` // only once the game is over
}

// Step describes the game as it stands.
func (s *Session) Step() Step {
	step := Step{
		Observation: s.Run.State.Observe(callerSeat), LegalActions: s.Run.LegalActions(),
		Score: s.Run.State.Score(callerSeat), GameOver: s.Run.Over(), Truncated: s.Run.Truncated(),
	}
	if step.GameOver {
		step.Seed = &s.Run.Seed
	}
	return step
}

const snapshotFormat = 1

// Snapshot appends all that [Resume] needs, hidden parts included.
func (s *Session) Snapshot(dst []byte) []byte {
	c := snapshot.Writer(dst, snapshotFormat)
	s.code(c)
	return s.Run.State.Snapshot(c.Written())
}

// Resume goes on from a snapshot.
func Resume(g game.Game, data []byte) (*Session, error) {
	s, c := &Session{Game: g, Run: &game.Run{}}, snapshot.Reader(data, snapshotFormat)
	s.code(c)
	state, err := c.Rest()
	if err == nil {
		s.Run.State, err = g.Load(state)
	}
	return s, err
}

// code needs no repeats: the caller's are played out before its next turn, and opponents have none.
func (s *Session) code(c *snapshot.Coder) {
	c.Uint64(&s.Run.Seed)
	snapshot.Int64(c, &s.Run.Actions, 0, math.MaxInt/2)
	snapshot.Int64(c, &s.Run.Steps, 0, math.MaxInt/2)
	c.Text(&s.opponent, 100)
}
