package conveyor

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
)

// kept reads a file that the first release wrote. Never write these again: every later release must open them.
func kept(t failer, name string) string {
	return strings.TrimSpace(string(must(os.ReadFile("testdata/format1/" + name))(t)))
}

func keptLevel(t failer) (level Level) {
	must(0, json.Unmarshal([]byte(kept(t, "level.json")), &level))(t)
	return level
}

func TestALevelOfFormat1OpensWholeAndWins(t *testing.T) {
	level := keptLevel(t)
	wantJSON(t, level, kept(t, "level.json"))
	if end := must(Replay(level.Config, level.Solution))(t); !end.Won || end.BenchPeak != level.BenchPeak {
		t.Errorf("its solution gives %+v", end)
	}
}

// The state has shooters on the belt, at the gate and on the bench, links, boosters and time carried over.
func TestAStateOfFormat1OpensWholeAndPlaysOn(t *testing.T) {
	var saved State
	s := mustNew(t, keptLevel(t).Config)
	must(0, json.Unmarshal([]byte(kept(t, "state.json")), &saved))(t)
	must(0, s.Restore(saved))(t)
	wantJSON(t, s.State(), kept(t, "state.json"))

	must(s.Advance(0.25))(t)
	s.Shuffle()
	s.Settle()
	s.play(t.Context(), defaultLaunches)
	wantJSON(t, s.State(), kept(t, "end.json"))
}

func TestALaterFormatIsRefusedByName(t *testing.T) {
	const later, want = `{"format": 2, "additional": true}`, "format: found 2, from a later release; this one reads format 1"
	for _, into := range []any{new(Level), new(Config), new(Picture), new(State)} {
		wantError(t, json.Unmarshal([]byte(later), into), want)
	}
	_, err := start(t.Context(), game.Setup{Options: []byte(`{"level": ` + later + `}`)})
	wantError(t, err, "options.level."+want)
}
