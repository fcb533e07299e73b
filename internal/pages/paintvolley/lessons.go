package paintvolley

import (
	"encoding/json"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

// A lesson is a rule set of the page's own, rules=lesson: a short game on a slow clock, against any opponent or alone.
// Scores are filed under its link, so these must stay as they are.
const (
	lessonSeed  = 7
	lessonPace  = 18 // ticks a second
	aloneTicks  = 600
	lessonTicks = 750
)

func isLesson(link wire.Value) bool { return string(link.Field("rules").JSON()) == `"lesson"` }

func setup(seed uint64, options json.RawMessage) (game.Setup, error) {
	given := wire.Parse(options, "options")
	if !isLesson(given) {
		return game.Setup{Seed: seed, Options: options}, nil
	}
	if ticks := given.Field("ticks"); ticks.Present() {
		ticks.Failf("a lesson has a length of its own")
	}
	own := map[string]any{"ticks": lessonTicks}
	if given.Field("players").Or(2).Int(1, 2) == 1 {
		own = map[string]any{"players": 1, "rules": "wide", "ticks": aloneTicks}
	}
	return game.Setup{Seed: lessonSeed, Options: wire.Marshal(own)}, given.Err()
}

func pace(link json.RawMessage) int {
	if isLesson(wire.Parse(link, "")) {
		return lessonPace
	}
	return 0
}
