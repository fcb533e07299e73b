package wispbind

import (
	"encoding/json"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

// lesson is a stage or two on a slow clock.
type lesson struct {
	seed    uint64
	options string // the game's
	pace    int    // ticks a second
}

// lessons are what the option lesson counts, from 1. Scores are filed under the number, so each must stay as it is.
// The first two crawl, and their page speeds the clock up while the wisps are turning or lined up.
var lessons = []lesson{
	{2, `{"stages":1}`, 4},
	{7, `{"firstStage":2,"stages":2}`, 6},
	{3, `{"firstStage":3,"stages":3}`, 15},
	{1, `{"stages":2}`, 22},
}

// maxSpeed is by how much those pages may speed it up.
const maxSpeed = 5

// lessonOf gives the number of a link's lesson, or 0 if it has none.
func lessonOf(link wire.Value) int {
	if !link.Field("lesson").Present() {
		return 0
	}
	return link.Field("lesson").Int(1, len(lessons))
}

// setup refuses a link with the option cutOff, which is the page's own to set.
func setup(seed uint64, options json.RawMessage) (game.Setup, error) {
	given := wire.Parse(options, "options").Object("stages", "firstStage", "lesson")
	n := lessonOf(given)
	if n == 0 {
		return game.Setup{Seed: seed, Options: options}, given.Err()
	}
	if len(given.Names()) > 1 {
		given.Failf("a lesson sets its own stages")
	}
	return game.Setup{Seed: lessons[n-1].seed, Options: []byte(lessons[n-1].options)}, given.Err()
}

func pace(link json.RawMessage) int {
	if n := lessonOf(wire.Parse(link, "")); n > 0 {
		return lessons[n-1].pace
	}
	return 0
}
