package conveyor

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/conveyor"
)

// ends plays every order of launches, one at a time, and notes how they end.
func ends(level *conveyor.Sort, seen map[string]bool, found map[conveyor.Status]bool) {
	state := level.State()
	key := fmt.Sprint(state.Hits, state.Ammo, state.Columns, state.Status)
	if seen[key] {
		return
	}
	seen[key], found[level.Status()] = true, true
	for _, choice := range level.Available() {
		if choice.OK {
			next := level.Clone()
			next.Launch(choice.ID)
			next.Settle()
			ends(next, seen, found)
		}
	}
}

func TestLessonsAreSmallAndOnlyTheOneAboutLosingCanBeLost(t *testing.T) {
	for i := range lessons {
		link := fmt.Sprintf(`{"lesson":%d}`, i+1)
		config := startConveyor(t, 1, link).(sortState).Config()
		level, err := conveyor.New(config)
		if err != nil {
			t.Fatal(err)
		}
		found := map[conveyor.Status]bool{}
		ends(level, map[string]bool{}, found)
		if len(config.Cells) >= 100 || !found[conveyor.Won] || found[conveyor.Lost] != (i+1 == 4) {
			t.Errorf("%s has %d cubes, and ends as %v", link, len(config.Cells), found)
		}
	}
}

func TestALessonTakesNoOtherOption(t *testing.T) {
	for _, link := range []string{`{"lesson":0}`, `{"lesson":6}`, `{"lesson":1,"stage":2}`} {
		if _, err := setup(1, json.RawMessage(link)); err == nil || !strings.Contains(err.Error(), "options.lesson") {
			t.Errorf("%s gives %v, want a fault in options.lesson", link, err)
		}
	}
}
