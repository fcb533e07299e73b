package gametest_test

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/snapshot"
	"github.com/playfield/playfield/internal/rules/wire"
)

const tosses = 30

// toy is a game of calling a coin, for a point a time. Its fields choose among honest and broken versions.
type toy struct {
	redraw    func(s *toyState, rng *game.Rand)
	peeks     bool // best calls the coin that it cannot see
	showsName bool // every seed's start looks different
	noChance  bool // the coin shows heads and tails in turn, so nothing is hidden
}

type toyState struct {
	toy    *toy
	name   uint64 // drawn from the seed, and no part of play
	tossed int    // in no observation, but known from the past
	score  int
	coin   int // hidden until it is called
	rng    game.Rand
}

func redrawAll(s *toyState, rng *game.Rand) {
	redrawGenerator(s, rng)
	redrawCoin(s, rng)
}

func redrawGenerator(s *toyState, rng *game.Rand) { s.rng = game.NewRand(rng.Uint64(), "toy") }
func redrawCoin(s *toyState, rng *game.Rand)      { s.coin = rng.IntN(2) }
func redrawNothing(*toyState, *game.Rand)         {}

func (y *toy) game() game.Game {
	return game.Game{
		Name: "toy", Version: 1, MaxSeats: 1,
		Spec: game.Spec{
			ActionSchema:      []byte(`{"enum": [0, 1]}`),
			OptionsSchema:     []byte(`{"type": "object"}`),
			ObservationSchema: []byte(`{"type": "string"}`),
		},
		Start:  y.start,
		Load:   y.load,
		Greedy: func() game.Player { return caller{} },
		Best:   func() game.Player { return caller{peeks: y.peeks} },
	}
}

func (y *toy) start(_ context.Context, setup game.Setup) (game.State, error) {
	options := wire.Parse(setup.Options, "options")
	options.Object()
	s := &toyState{toy: y, rng: game.NewRand(setup.Seed, "toy")}
	s.name = s.rng.Uint64()
	s.toss()
	return s, options.Err()
}

func (y *toy) load(data []byte) (game.State, error) {
	s, c := &toyState{toy: y}, snapshot.Reader(data, 1)
	s.code(c)
	return s, c.Close()
}

type caller struct{ peeks bool }

func (c caller) Choose(s game.State, _ *game.Rand) game.Action {
	if c.peeks {
		return game.Action(s.(*toyState).coin)
	}
	return 0
}

func (s *toyState) toss() {
	s.coin = s.rng.IntN(2)
	if s.toy.noChance {
		s.coin = s.tossed % 2
	}
}

func (s *toyState) Step(a game.Action) error {
	switch {
	case s.Over():
		return game.GameOver
	case a != 0 && a != 1:
		return game.UnknownAction
	case int(a) == s.coin:
		s.score++
	}
	s.tossed++
	s.toss()
	return nil
}

func (s *toyState) Legal(dst []game.Action) []game.Action {
	if s.Over() {
		return dst
	}
	return append(dst, 0, 1)
}

func (s *toyState) Clone(into game.State) game.State {
	clone, ok := into.(*toyState)
	if !ok {
		clone = new(toyState)
	}
	*clone = *s
	return clone
}

func (s *toyState) Shape() game.Shape               { return game.Shape{Seats: 1, Actions: 2} }
func (s *toyState) Turn() int                       { return 0 }
func (s *toyState) Over() bool                      { return s.tossed >= tosses }
func (s *toyState) CutOff(int) bool                 { return false }
func (s *toyState) Score(int) int                   { return s.score }
func (s *toyState) Features(int, []float32)         {}
func (s *toyState) Redraw(rng *game.Rand)           { s.toy.redraw(s, rng) }
func (s *toyState) Observe(seat int) any            { return s.Text(seat) }
func (s *toyState) Fingerprint(dst []int64) []int64 { return append(dst, int64(s.score)) }

func (s *toyState) Text(int) string {
	if s.toy.showsName {
		return fmt.Sprintf("%x has %d points", s.name, s.score)
	}
	return fmt.Sprintf("%d points", s.score)
}

func (s *toyState) FormatMove(m game.Move) json.RawMessage { return wire.Marshal(m.Action) }

func (s *toyState) ParseMove(action []byte) (game.Move, error) {
	call := wire.Parse(action, "action")
	a := call.Int(0, 1)
	return game.Move{Action: game.Action(a), Count: 1}, call.Err()
}

func (s *toyState) Snapshot(dst []byte) []byte {
	c := snapshot.Writer(dst, 1)
	s.code(c)
	return c.Written()
}

func (s *toyState) code(c *snapshot.Coder) {
	c.Uint64(&s.name)
	snapshot.Int8(c, &s.tossed, 0, tosses)
	snapshot.Int8(c, &s.score, 0, tosses)
	snapshot.Int8(c, &s.coin, 0, 1)
	c.Uint64(&s.rng.Hi)
	c.Uint64(&s.rng.Lo)
}
