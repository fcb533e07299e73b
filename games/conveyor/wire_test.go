package conveyor

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
)

func act(run *game.Run, action string) error {
	move, err := run.State.ParseMove([]byte(action))
	if err != nil {
		return err
	}
	return run.Apply(move)
}

func TestRecordedCasesScoreHitsAndSpareSlots(t *testing.T) {
	for _, c := range recordedCases(t) {
		run := &game.Run{State: begin(t, 0, `{"level": `+jsonOf(c.Config)+`}`)}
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
		run := &game.Run{State: begin(t, 0, options)}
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
		run := &game.Run{State: begin(t, 0, `{"level": `+jsonOf(wall(1))+`}`)}
		for !run.Over() {
			must(0, act(run, action))(t)
		}
		if !run.Truncated() || run.Actions != want {
			t.Errorf("%s: stopped after %d actions, want a cut-off after %d", action, run.Actions, want)
		}
	}
}

func TestTheObservationHidesTheShuffle(t *testing.T) {
	if seen := jsonOf(begin(t, 7, `{"boosters": true}`).Observe(0)); strings.Contains(seen, "seed") || strings.Contains(seen, "rng") {
		t.Errorf("the observation shows a seed: %s", seen)
	}
}
