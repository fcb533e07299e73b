package conveyor

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/playback"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

func startConveyor(t *testing.T, seed uint64, link string) game.State {
	t.Helper()
	given, err := setup(seed, json.RawMessage(link))
	if err != nil {
		t.Fatal(err)
	}
	s, err := conveyor.Game().Start(t.Context(), given)
	if err != nil {
		t.Fatalf("seed %d, %s: %v", seed, link, err)
	}
	return s
}

func TestConveyorRunGetsHarder(t *testing.T) {
	last := 0.0
	for _, stages := range [][]int{{1, 2, 3, 4}, {5, 6, 7, 8}, {15, 16, 19, lastStage}} {
		need := 0.0 // the mean share of the bench that the hint player needs
		for seed, stage := range slices.Repeat(stages, 2) {
			config := startConveyor(t, uint64(seed), fmt.Sprintf(`{"stage":%d}`, stage)).(sortState).Config()
			outcome, err := conveyor.Play(config, conveyor.PlayOptions{})
			if err != nil {
				t.Fatal(err)
			}
			need += float64(outcome.BenchPeak) / float64(*config.WithDefaults().Bench) / 8
		}
		if need <= last {
			t.Errorf("levels %v need %.2f of the bench, and those before them %.2f", stages, need, last)
		}
		last = need
	}
}

func TestConveyorLinks(t *testing.T) {
	agents, err := conveyor.Game().Start(t.Context(), game.Setup{Seed: 5})
	if err != nil {
		t.Fatal(err)
	}
	if string(startConveyor(t, 5, `{}`).(game.Leveled).Level()) != string(agents.(game.Leveled).Level()) {
		t.Error("a bare link gives another level than agents get")
	}
	p := pages.Of(conveyor.Game())
	for link, want := range map[string]string{
		`{}`: "Level 1", `{"stage":9,"boosters":false}`: "Level 9, no boosts", `{"width":8}`: "width 8",
		`{"level":{}}`: "A hand-made level", `{"lesson":3}`: "Lesson 3 of 5",
	} {
		if got := p.LabelOf(p.VariantOf(json.RawMessage(link), "")); got != want {
			t.Errorf("%s is called %q, want %q", link, got, want)
		}
	}
	for _, link := range []string{`{"stage":0}`, `{"stage":2,"width":8}`} {
		if _, err := setup(1, json.RawMessage(link)); err == nil || !strings.Contains(err.Error(), "options.stage") {
			t.Errorf("%s gives %v, want a fault in options.stage", link, err)
		}
	}
}

func TestConveyorUnfoldsToTheSameGameAndShowsEveryShot(t *testing.T) {
	whole := startConveyor(t, 3, `{"stage":7}`)
	parts, shots := whole.Clone(nil), 0
	for player := conveyor.Game().Greedy(); !whole.Over(); {
		a := player.Choose(whole, nil)
		m := page.Moment{State: parts, Before: parts.Clone(nil)}
		unfold(parts, a, func(part game.Action) {
			m.Steps = append(m.Steps, part)
			if err := parts.Step(part); err != nil {
				t.Fatalf("step %d is refused", part)
			}
		})
		err := whole.Step(a)
		if err != nil || !slices.Equal(whole.Fingerprint(nil), parts.Fingerprint(nil)) {
			t.Fatalf("action %d ends elsewhere when it is unfolded", a)
		}
		sent := string(wire.Marshal([]any{sceneOf(parts), viewOf(m)}))
		if strings.Contains(sent, `"rng"`) || strings.Contains(sent, `"seed"`) {
			t.Fatal("the page is sent the shuffle's stream")
		}
		shots += strings.Count(sent, `"type":"shot"`)
	}
	if want := whole.(sortState).State().Shots; shots != want {
		t.Errorf("the frames show %d shots of %d", shots, want)
	}
}

func TestAReplayOfOneAtATimeIsShownInMotion(t *testing.T) {
	played, err := table.Open(t.Context(), conveyor.Game(), game.Setup{Options: []byte(`{"width": 8, "height": 8, "oneAtATime": true}`)})
	if err != nil {
		t.Fatal(err)
	}
	played.Record.Agents = []string{"greedy"}
	if err := played.PlayOut(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	shown, err := playback.Parse(t.Context(), pages.Of, played.Finish().Text())
	if err != nil || shown.Warning != "" || shown.Frames < 5*played.Run.Actions {
		t.Errorf("%d launches give %+v and %v", played.Run.Actions, shown, err)
	}
}
