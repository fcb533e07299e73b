package switchtail

import (
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/game/gametest"
	"github.com/playfield/playfield/internal/rules/starttest"
)

func TestContract(t *testing.T) {
	gametest.Check(t, Game(), gametest.Config{Options: []string{`{"rank": 7, "exact": true}`, `{"pieces": 2}`}, Steps: 5000})
}

// TestGolden is played by random, so that a stronger best leaves the record as it is.
func TestGolden(t *testing.T) {
	gametest.Golden(t, Game(), gametest.Playthrough{Seed: 7, Players: []string{"random"}, Every: 100})
}

func FuzzLoad(f *testing.F)      { gametest.FuzzLoad(f, Game()) }
func FuzzParseMove(f *testing.F) { gametest.FuzzParseMove(f, Game()) }
func FuzzOptions(f *testing.F) {
	starttest.Fuzz(f, Game(), `{"rank": 5, "exact": true}`, `{"rank": 2.0}`)
}

// BenchmarkMove replays a whole hour. Random play keeps the most metal on the forge and the anvil.
func BenchmarkMove(b *testing.B) {
	for _, player := range []string{"best", "random"} {
		for _, rank := range []string{"1", "5"} {
			b.Run(player+"/rank="+rank, func(b *testing.B) {
				gametest.BenchmarkStep(b, Game(), gametest.Playthrough{Seed: 1, Options: `{"rank":` + rank + `}`, Players: []string{player}})
			})
		}
	}
}

func BenchmarkFeatures(b *testing.B) {
	s, features := begin(b, 1, ""), make([]float32, featureCount)
	for b.Loop() {
		s.Features(0, features)
	}
}

func BenchmarkClone(b *testing.B) { gametest.BenchmarkClone(b, Game()) }

func begin(t testing.TB, seed uint64, options string) *state {
	t.Helper()
	s, err := start(t.Context(), game.Setup{Seed: seed, Options: []byte(options)})
	if err != nil {
		t.Fatal(err)
	}
	return s.(*state)
}

// finish lets a built-in player play a state to its end, and calls each after every move.
func finish(t testing.TB, s *state, seed uint64, name string, each func()) {
	t.Helper()
	p, err := Game().NewPlayer(name)
	if err != nil {
		t.Fatal(err)
	}
	for run := (game.Run{State: s, Seed: seed}); !run.Over(); each() {
		if err := run.Apply(run.Ask(p)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAShortHourHasOnlyItsOwnPiecesAndIsGradedByThem(t *testing.T) {
	s := begin(t, 3, `{"pieces": 2}`)
	if o := s.observation(); len(o.Pieces) != 2 || o.Shattered != 0 {
		t.Errorf("it begins with %d pieces, and %d shattered", len(o.Pieces), o.Shattered)
	}
	finish(t, s, 3, "best", func() {})
	if o := s.observation(); o.Fulfilled+o.Shattered != 2 || o.Result.Grade != grade(1, 10*o.Score) || o.Result.Grade == "botched" ||
		o.Standing != "" {
		t.Errorf("it ends %+v", o)
	}
}
