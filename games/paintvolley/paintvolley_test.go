package paintvolley

import (
	"testing"

	"github.com/playfield/playfield/game/gametest"
)

func TestContract(t *testing.T) {
	gametest.Check(t, Game(), gametest.Config{Steps: 1600, Options: []string{
		`{"players": 1}`, `{"players": 5, "rules": "wide"}`, `{"players": 36}`, `{"ticks": 70}`,
	}})
}

func TestGolden(t *testing.T) {
	gametest.Golden(t, Game(), gametest.Playthrough{Seed: 7, Players: []string{"greedy", "greedy"}, Every: 600})
}

func FuzzLoad(f *testing.F)      { gametest.FuzzLoad(f, Game()) }
func FuzzParseMove(f *testing.F) { gametest.FuzzParseMove(f, Game()) }

// BenchmarkTick replays a two-player game. One operation is both seats' steps and the physics.
func BenchmarkTick(b *testing.B) {
	gametest.BenchmarkStep(b, Game(), gametest.Playthrough{Seed: 1, Players: []string{"best", "greedy"}})
}

func BenchmarkClone(b *testing.B) { gametest.BenchmarkClone(b, Game()) }
