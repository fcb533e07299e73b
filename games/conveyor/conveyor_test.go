package conveyor

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/game/gametest"
)

func TestContract(t *testing.T) {
	gametest.Check(t, Game(), gametest.Config{Steps: 150, Options: []string{
		`{"width": 8, "height": 6, "ammo": [3, 5], "links": 1, "boosters": true, "rules": {"bench": 2, "trays": 3}}`,
		`{"level": ` + jsonOf(recordedCases(t)[5].Config) + `}`,
		`{"level": ` + jsonOf(recordedCases(t)[14].Config) + `, "boosters": true}`,
	}})
}

func TestGolden(t *testing.T) {
	gametest.Golden(t, Game(), gametest.Playthrough{
		Seed: 7, Options: `{"width": 14, "height": 14, "difficulty": "hard", "links": 0.5}`, Players: []string{"best"}, Every: 5,
	})
}

func FuzzLoad(f *testing.F)      { gametest.FuzzLoad(f, Game()) }
func FuzzParseMove(f *testing.F) { gametest.FuzzParseMove(f, Game()) }

func mustStart(t testing.TB, seed uint64, options string) *session {
	t.Helper()
	state, err := Game().Start(t.Context(), game.Setup{Seed: seed, Options: []byte(options)})
	if err != nil {
		t.Fatal(err)
	}
	return state.(*session)
}

func act(run *game.Run, action string) error {
	move, err := run.State.ParseMove([]byte(action))
	if err != nil {
		return err
	}
	return run.Apply(move)
}

func finish(t testing.TB, s *session, player game.Player) {
	t.Helper()
	for run := (game.Run{State: s}); !run.Over(); {
		if err := run.Apply(run.Ask(player)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRecordedCasesScoreHitsAndSpareSlots(t *testing.T) {
	for _, c := range recordedCases(t) {
		run := &game.Run{State: mustStart(t, 0, `{"level": `+jsonOf(c.Config)+`}`)}
		for _, id := range c.Launches {
			if err := act(run, fmt.Sprintf(`{"type": "launch", "id": %q}`, id)); err != nil {
				t.Fatalf("%s: %v", c.Name, err)
			}
		}
		want := c.Shots
		if c.Won {
			want += 100 + 100*(*c.Config.Bench-c.BenchPeak)
		}
		if got := run.State.Score(0); got != want {
			t.Errorf("%s: score %d, want %d", c.Name, got, want)
		}
	}
}

func TestBestReachesTheMinimalPeak(t *testing.T) {
	for _, c := range recordedCases(t) {
		s := mustStart(t, 0, `{"level": `+jsonOf(c.Config)+`}`)
		finish(t, s, Game().Best())
		if won := s.Status() == Won; won != (c.MinimalPeak != nil) || won && s.benchPeak != *c.MinimalPeak {
			t.Errorf("%s: %s with a peak of %d, want the peak %s", c.Name, s.Status(), s.benchPeak, jsonOf(c.MinimalPeak))
		}
	}
}

func TestGreedyPlaysTheLevelsOwnSolution(t *testing.T) {
	level, s := mustGenerate(t, GenerateOptions{Seed: 3}), mustStart(t, 3, "")
	if jsonOf(level.Config) != string(s.Level()) {
		t.Fatal("the game's seed gives another level than Generate's")
	}
	if finish(t, s, Game().Greedy()); s.Status() != Won || s.benchPeak != level.BenchPeak || s.launches != len(level.Solution) {
		t.Errorf("%s with a peak of %d in %d launches, want %+v", s.Status(), s.benchPeak, s.launches, level.Solution)
	}
}

func TestWireActionsAreRefusedWithTheirReasons(t *testing.T) {
	level := jsonOf(wall(1))
	for options, steps := range map[string][][2]string{
		`{"level": ` + level + `}`: {
			{`{"type": "launch", "id": "nobody"}`, "unknown-shooter"},
			{`{"type": "launch", "id": "r2"}`, "not-at-front"},
			{`{"type": "pick", "id": "nobody"}`, "boosters-off"},
			{`{"type": "continueRun"}`, "boosters-off"},
			{`{"type": "launch", "id": "b1", "settle": false}`, ""},
			{`{"type": "launch", "id": "b1"}`, "not-queued"},
			{`{"type": "tick", "count": 960}`, ""},
			{`{"type": "launch", "id": "b2"}`, ""},
			{`{"type": "tick"}`, "not-playing"},
		},
		`{"level": ` + level + `, "boosters": true}`: {
			{`{"type": "addBench", "count": 9}`, "bad-count"},
			{`{"type": "continueRun"}`, "not-lost"},
			{`{"type": "launch", "id": "b1"}`, ""},
			{`{"type": "launch", "id": "b2"}`, ""},
			{`{"type": "shuffle"}`, "not-playing"},
			{`{"type": "continueRun", "slots": 2.0}`, ""},
			{`{"type": "pick", "id": "r2"}`, ""},
		},
	} {
		run := &game.Run{State: mustStart(t, 0, options)}
		for _, step := range steps {
			err := act(run, step[0])
			if reason, _ := errors.AsType[Refusal](err); string(reason) != step[1] || (err == nil) != (step[1] == "") {
				t.Errorf("%s: got %v, want %q", step[0], err, step[1])
			}
		}
	}
}

func TestARunIsCutOff(t *testing.T) {
	for action, want := range map[string]int{`{"type": "launch", "id": "b1"}`: 2000, `{"type": "tick", "count": 3}`: 20_000} {
		run := &game.Run{State: mustStart(t, 0, `{"level": `+jsonOf(wall(1))+`}`)}
		for !run.Over() {
			must(0, act(run, action))(t)
		}
		if !run.Truncated() || run.Actions != want {
			t.Errorf("%s: stopped after %d actions, want a cut-off after %d", action, run.Actions, want)
		}
	}
}

func TestTheObservationHidesTheShuffle(t *testing.T) {
	if seen := jsonOf(mustStart(t, 7, `{"boosters": true}`).Observe(0)); strings.Contains(seen, "seed") || strings.Contains(seen, "rng") {
		t.Errorf("the observation shows a seed: %s", seen)
	}
}

func TestALevelExcludesTheGeneratorsOptions(t *testing.T) {
	_, err := Game().Start(t.Context(), game.Setup{Options: []byte(`{"width": 9, "level": ` + jsonOf(wall(1)) + `}`)})
	wantError(t, err, "options.width: found it beside level, want one or the other")
}

func TestLargeSeedsAreHashed(t *testing.T) {
	if LevelSeed(1<<32-1) != 1<<32-1 || LevelSeed(1<<32+7) == 7 || LevelSeed(1<<32+7) == LevelSeed(1<<33+7) {
		t.Error("want a seed kept if it fits 32 bits, and hashed if not")
	}
}
