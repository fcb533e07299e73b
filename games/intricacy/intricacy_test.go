package intricacy

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/game/gametest"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
	"github.com/playfield/playfield/internal/wire"
)

func TestContract(t *testing.T) {
	gametest.Check(t, Game(), gametest.Config{Options: []string{`{"name": "cannon"}`, `{"name": "siding"}`, `{"name": "ratchet"}`}, Steps: 22})
}

func TestGolden(t *testing.T) {
	gametest.Golden(t, Game(), gametest.Playthrough{Seed: 7, Options: `{"difficulty": "medium"}`, Players: []string{"best"}, Every: 6})
}

func FuzzLoad(f *testing.F)      { gametest.FuzzLoad(f, Game()) }
func FuzzParseMove(f *testing.F) { gametest.FuzzParseMove(f, Game()) }

func BenchmarkStep(b *testing.B) {
	gametest.BenchmarkStep(b, Game(), gametest.Playthrough{Seed: 1, Players: []string{"best"}})
}

func BenchmarkClone(b *testing.B) { gametest.BenchmarkClone(b, Game()) }

func begin(t testing.TB, options map[string]string) *state {
	t.Helper()
	s, err := start(t.Context(), game.Setup{Options: wire.Marshal(options)})
	if err != nil {
		t.Fatal(err)
	}
	return s.(*state)
}

func finish(t testing.TB, s game.State, p game.Player) *game.Run {
	t.Helper()
	run := &game.Run{State: s}
	for !run.Over() {
		if err := run.Apply(run.Ask(p)); err != nil {
			t.Fatal(err)
		}
	}
	return run
}

func TestBadOptionsAreNamed(t *testing.T) {
	for options, want := range map[string]string{
		`{"name": "clow"}`:             `options.name: no built-in lock is called "clow" (did you mean "claw"?)`,
		`{"lock": "# # # #\n# x"}`:     "options.lock: line 2, column 3: found 'x'",
		`{"lock": "#", "name": "gap"}`: "options: found both lock and name",
		`{"difficulty": "fiendish"}`:   "want one of easy, medium, hard",
	} {
		if _, err := start(t.Context(), game.Setup{Options: []byte(options)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", options, err, want)
		}
	}
}

func TestNothingShownOrStoredHoldsTheSolution(t *testing.T) {
	text := locktest.BuiltIn(t, "hold")
	s := begin(t, map[string]string{"lock": text})
	shown := fmt.Sprint(string(wire.Marshal(s.Observe(0))), s.Text(0), string(s.Level()), string(s.Snapshot(nil)))
	if _, solution, _ := strings.Cut(strings.TrimSpace(text), "Solution:\n"); strings.Contains(shown, solution) {
		t.Errorf("%q is in %s", solution, shown)
	}
}

func TestALockThatStaysShutIsCutOffAndScoresNothing(t *testing.T) {
	stuck := strings.Replace(locktest.BuiltIn(t, "roll"), "With: rolling\n", "", 1)
	run := finish(t, begin(t, map[string]string{"lock": stuck}), &best{})
	if !run.Truncated() || run.Actions != 500 || run.State.Score(0) != 0 {
		t.Errorf("it ends after %d moves with a score of %d", run.Actions, run.State.Score(0))
	}
}

func TestBestPlansAgainWhenItsMoveIsNotTaken(t *testing.T) {
	s, player := begin(t, map[string]string{"name": "bolt"}), &best{}
	player.Choose(s, nil)
	if err := s.Step(game.Action(lock.Wait)); err != nil || finish(t, s, player).State.Score(0) != 1000-1-8 {
		t.Errorf("it scores %d (%v)", s.Score(0), err)
	}
}

func TestGreedyOpensTheFirstLock(t *testing.T) {
	if !finish(t, begin(t, map[string]string{"name": "bolt"}), &greedy{}).State.Over() {
		t.Error("it is still shut")
	}
}

func TestFeaturesDescribeCells(t *testing.T) {
	s := begin(t, map[string]string{"name": "ratchet"})
	for _, m := range locktest.Moves(t, "hook:NE hook:E hook:E hook:E") {
		_ = s.Step(game.Action(m)) // the lock is still shut
	}
	features := make([]float32, s.Shape().Features)
	s.Features(0, features)
	for c, want := range map[hex.Cell][]float32{
		{X: 0, Y: 4}:  {1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},  // a wall
		{X: 2, Y: 2}:  {0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0},  // the bolt, which goes on eastwards
		{X: 0, Y: 1}:  {0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0}, // its far half, before the gap
		{X: 1, Y: -1}: {0, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0}, // an arm pointing SW
		{X: 0, Y: 2}:  {0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0},  // a relaxed spring running E
		{X: 0, Y: -2}: {0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0},  // the hook
	} {
		if got := features[2+14*slices.Index(lock.Inside(5), c):][:14]; !slices.Equal(got, want) {
			t.Errorf("cell %v has %v, want %v", c, got, want)
		}
	}
	if len(features) != 940 || features[0] != 4.0/500 {
		t.Errorf("there are %d features, the first %v", len(features), features[0])
	}
}
