package wispbind

import (
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/game/gametest"
)

func TestContract(t *testing.T) {
	gametest.Check(t, Game(), gametest.Config{Options: []string{`{"stages": 2}`, `{"firstStage": 12, "stages": 12}`}, Steps: 9000})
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

func TestARunMayBeginAtAnyStageAndLastsNoLongerThanItSays(t *testing.T) {
	for seed := range uint64(20) {
		started, err := Game().Start(t.Context(), game.Setup{Seed: seed, Options: []byte(`{"firstStage": 6, "stages": 7}`)})
		if err != nil {
			t.Fatal(err)
		}
		s := started.(*state)
		most := s.MostActions()
		want, _ := s.Optimum(t.Context())
		finish(t, s, &best{}, func() {})
		if s.stage != 7 || s.score != want || 1+s.tick+breatherLength != most {
			t.Errorf("seed %d: %d of %d at stage %d, after %d ticks of %d actions", seed, s.score, want, s.stage, s.tick, most)
		}
	}
	if _, err := Game().Start(t.Context(), game.Setup{Options: []byte(`{"firstStage": 3, "stages": 2}`)}); err == nil {
		t.Error("a run may begin after its end")
	}
}
