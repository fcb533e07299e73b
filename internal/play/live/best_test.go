package live_test

import (
	"testing"

	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/pages"
)

// The host calls every game the best of its variant.
func TestOnlyAWonMatchIsANewBest(t *testing.T) {
	for _, test := range []struct {
		opponent  string
		ticks     int
		won, best bool
	}{
		{"random", 60, true, true},
		{"random", 59, true, false}, // abandoned
		{"person", 60, true, false},
		{"best", 60, false, false},
	} {
		c := newHost(t).open(pages.Of, paintvolley.Game())
		c.send(`"type": "start", "seed": 1, "options": {"opponent": %q, "ticks": 60}`, test.opponent)
		c.send(`"type": "pause", "paused": false`)
		for tick := range test.ticks {
			if test.won || tick > 30 {
				c.send(`"type": "hold", "action": "JUMP"`)
			}
			c.send(`"type": "seen"`)
			c.tick(1)
		}
		c.send(`"type": "resign"`)
		if s := c.frame.Scores; s[0] == 0 || s[0] > s[1] != test.won || c.frame.Status.Result.NewBest != test.best {
			t.Errorf("%+v: scores of %v give %+v", test, s, c.frame.Status.Result)
		}
	}
}
