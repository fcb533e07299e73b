package switchtail

import (
	"encoding/json"
	"regexp"
	"strconv"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
	"github.com/playfield/playfield/internal/rules/wire"
)

func TestNoServedHeatOrQualityIsFinerThanTheBlur(t *testing.T) {
	figures, checked := regexp.MustCompile(`(heat|quality)\w*(?:":|, which showed as | )(\d+)`), 0
	s := begin(t, 3, "")
	finish(t, s, 3, "random", func() {
		if s.Over() {
			return // the mean quality is told once it can no longer help
		}
		for _, found := range figures.FindAllStringSubmatch(string(wire.Marshal(s.Observe(0)))+s.Text(0), -1) {
			checked++
			if n, _ := strconv.Atoi(found[2]); n%map[string]int{"heat": 10, "quality": 16}[found[1]] != 0 {
				t.Fatalf("served %s", found[0])
			}
		}
	})
	if checked == 0 {
		t.Fatal("no figure was found")
	}
}

func TestARunThatIsCutOffIsGradedToo(t *testing.T) {
	run := game.Run{State: begin(t, 1, "")}
	for !run.Over() {
		if run.Actions == 4999 && run.State.(*state).observation().Result != nil {
			t.Fatal("a grade came early")
		}
		if err := run.Apply(game.Move{Action: rules.Clockwise, Count: 1}); err != nil {
			t.Fatal(err)
		}
	}
	var o struct{ Result result }
	if err := json.Unmarshal(wire.Marshal(run.State.Observe(0)), &o); err != nil || run.Actions != 5000 || o.Result.Grade != "botched" {
		t.Errorf("after %d moves got %+v, %v", run.Actions, o, err)
	}
}

func TestHigherRanksTakeAwayTheAids(t *testing.T) {
	for i, want := range [][2]bool{{true, true}, {false, true}, {}, {}, {}} {
		table := begin(t, 1, `{"rank":`+strconv.Itoa(i+1)+`}`).observation().Table
		if got := [2]bool{table.Arrows, table.SpokeColours}; got != want {
			t.Errorf("rank %d: arrows and spoke colours are %v", i+1, got)
		}
	}
}
