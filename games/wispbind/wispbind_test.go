package wispbind

import (
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/game/gametest"
)

func TestContract(t *testing.T) {
	gametest.Check(t, Game(), gametest.Config{Options: []string{`{"stages": 2}`}, Steps: 9000})
}

func TestGolden(t *testing.T) {
	gametest.Golden(t, Game(), gametest.Playthrough{Seed: 7, Options: `{"stages": 12}`, Players: []string{"best"}, Every: 400})
}

func FuzzLoad(f *testing.F)      { gametest.FuzzLoad(f, Game()) }
func FuzzParseMove(f *testing.F) { gametest.FuzzParseMove(f, Game()) }

// BenchmarkTick replays best's 30 stages, so it includes generating and crossing every shade.
func BenchmarkTick(b *testing.B) {
	gametest.BenchmarkStep(b, Game(), gametest.Playthrough{Seed: 1, Options: `{"stages": 30}`, Players: []string{"best"}})
}

func BenchmarkClone(b *testing.B) { gametest.BenchmarkClone(b, Game()) }

// finish lets a player play a state to its end.
func finish(t testing.TB, s *state, p game.Player, each func()) {
	t.Helper()
	for run := (game.Run{State: s}); !run.Over(); each() {
		if err := run.Apply(run.Ask(p)); err != nil {
			t.Fatal(err)
		}
	}
}
