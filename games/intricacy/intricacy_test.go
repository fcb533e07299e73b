package intricacy

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/game/gametest"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
	"github.com/playfield/playfield/internal/rules/starttest"
	"github.com/playfield/playfield/internal/rules/wire"
)

func TestContract(t *testing.T) {
	options := []string{`{"name": "cannon"}`, `{"name": "siding"}`, `{"name": "ratchet"}`, `{"name": "passenger"}`, `{"with": ["tracks"]}`}
	gametest.Check(t, Game(), gametest.Config{Options: options, Steps: 22})
}

func TestGolden(t *testing.T) {
	gametest.Golden(t, Game(), gametest.Playthrough{Seed: 7, Options: `{"difficulty": "medium"}`, Players: []string{"best"}, Every: 6})
}

func FuzzLoad(f *testing.F)      { gametest.FuzzLoad(f, Game()) }
func FuzzParseMove(f *testing.F) { gametest.FuzzParseMove(f, Game()) }

func FuzzOptions(f *testing.F) {
	samples := []string{`{"name": "claw"}`, `{"difficulty": "hard", "name": "gap"}`, `{"with": ["gaps"]}`}
	for _, name := range []string{"cannon", "siding", "ratchet", "passenger"} {
		samples = append(samples, string(wire.Marshal(map[string]string{"lock": locktest.BuiltIn(f, name)})))
	}
	starttest.Fuzz(f, Game(), samples...)
}

func TestAStartEndsWithItsContext(t *testing.T) {
	starttest.Leave(t, Game(), game.Setup{Seed: 7, Options: []byte(`{"difficulty": "medium"}`)})
}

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
		`{"name": "clow"}`:                  `options.name: no built-in lock is called "clow" (did you mean "claw"?)`,
		`{"lock": "# # # #\n# x"}`:          "options.lock: line 2, column 3: found 'x'",
		`{"lock": "#", "name": "gap"}`:      "options: found both lock and name",
		`{"difficulty": "fiendish"}`:        "want one of easy, medium, hard",
		`{"with": ["gaps", "gap"]}`:         `options.with[1]: found "gap", want one of rolling, tracks, gaps`,
		`{"with": "gaps"}`:                  `options.with: found "gaps", want a list, as in`,
		`{"with": ["gaps"], "name": "gap"}`: "cannot go with lock or name",
		`{"with": ["gaps"], "lock": "#"}`:   "cannot go with lock or name",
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
