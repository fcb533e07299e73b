package switchtail_test

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

// seen is the part of an observation that these tests read.
type seen struct {
	Pieces []struct{ ID, Heat, Shape int }
	Events []struct {
		Type  string
		Piece int
		Pay   json.RawMessage
	}
}

func see(t *testing.T, s game.State) (view seen) {
	t.Helper()
	if err := json.Unmarshal(wire.Marshal(s.Observe(0)), &view); err != nil {
		t.Fatal(err)
	}
	return view
}

// playOut has a player play an hour until enough says so, which it is asked before each move.
func playOut(t *testing.T, player string, seed uint64, options string, enough func(game.State) bool) *table.Table {
	t.Helper()
	at, err := table.Open(t.Context(), switchtail.Game(), game.Setup{Seed: seed, Options: []byte(options)})
	if err == nil {
		at.Record.Agents = []string{player}
		err = at.PlayOut(t.Context(), func() bool { return enough(at.Run.State) })
	}
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func TestBrowserSwitchtailTellsTheTrueOddsOfABlow(t *testing.T) {
	var blows, worked [11]float64 // by the tens of heat that the piece showed
	for seed := range uint64(400) {
		var before seen
		playOut(t, "random", seed, "{}", func(s game.State) bool {
			view := see(t, s)
			for _, event := range view.Events {
				i := slices.IndexFunc(before.Pieces, func(p struct{ ID, Heat, Shape int }) bool { return p.ID == event.Piece })
				j := slices.IndexFunc(view.Pieces, func(p struct{ ID, Heat, Shape int }) bool { return p.ID == event.Piece })
				if event.Type == "struck" && j >= 0 && before.Pieces[i].Shape > 1 {
					blows[before.Pieces[i].Heat/10]++
					worked[before.Pieces[i].Heat/10] += float64(before.Pieces[i].Shape - view.Pieces[j].Shape)
				}
			}
			before = view
			return len(view.Pieces) < 15
		})
	}
	smithy(t, "", func(t *testing.T, s *smith) {
		told := webtest.Eval[[]float64](s.Page, `load("games/switchtail/heat.js").then(({ HEATS }) => HEATS.map(([, odds]) => odds))`)
		for i := range blows[:9] {
			if got := 10 * worked[i] / blows[i]; !(math.Abs(got-told[i]) < 1) {
				t.Errorf("at heat %d, %.1f in 10 of %v blows worked, and the page says %v", 10*i, got, blows[i], told[i])
			}
		}
	})
}

func TestBrowserSwitchtailGivesAQualityThatMakesTheSumRight(t *testing.T) {
	var pays []json.RawMessage
	for seed := range uint64(20) {
		playOut(t, "random", seed, `{"exact": true}`, func(s game.State) bool {
			for _, event := range see(t, s).Events {
				if event.Pay != nil {
					pays = append(pays, event.Pay)
				}
			}
			return false
		})
	}
	smithy(t, "", func(t *testing.T, s *smith) {
		wrong := webtest.Eval[[]string](s.Page, fmt.Sprintf(`load("games/switchtail/telling.js").then(({ tellPay }) =>
		%s.flatMap((pay) => {
			const words = tellPay({ ...pay, quality: 16 * Math.round(pay.quality / 16) }, 7, false);
			const [, about, quality] = words.match(/^quality (about )?(\d+)/) ?? [];
			const whole = Math.floor(((Number(quality) + pay.movesLeft + pay.combo) * pay.quarters) / 4);
			const sum = Math.floor(whole / (pay.hot ? 2 : 1)) * (pay.special ? 2 : 1);
			return sum === pay.points && (about || Number(quality) === pay.quality) ? [] : [words + " for " + JSON.stringify(pay)];
		}))`, wire.Marshal(pays)))
		if len(pays) < 100 || len(wrong) > 0 {
			t.Errorf("of %d sales, these are told wrongly: %q", len(pays), wrong)
		}
	})
}

func TestBrowserSwitchtailHasAReasonForEveryHint(t *testing.T) {
	var asked []any
	for _, player := range []string{"best", "random"} {
		moves := 0
		playOut(t, player, 3, `{"pieces": 4}`, func(s game.State) bool {
			moves++
			if moves%3 == 0 {
				advice, err := s.(interface{ Advise() (any, error) }).Advise()
				if err != nil {
					t.Fatal(err)
				}
				asked = append(asked, []any{s.Observe(0), advice})
			}
			return moves > 240
		})
	}
	smithy(t, "", func(t *testing.T, s *smith) {
		told := webtest.Eval[[]string](s.Page, fmt.Sprintf(
			`load("games/switchtail/advice.js").then(({ tellAdvice }) => %s.map((one) => tellAdvice(...one)))`, wire.Marshal(asked)))
		reasoned, reasons := regexp.MustCompile(`^(?:Sell|Take|Turn) [^:]+: (.{15,})\.$`), map[string]bool{}
		for _, words := range told {
			found := reasoned.FindStringSubmatch(words)
			if found == nil || strings.Contains(words, "undefined") {
				t.Fatalf("a hint says %q", words)
			}
			reasons[found[1]] = true
		}
		if len(reasons) < 15 {
			t.Errorf("%d hints give only %d reasons", len(told), len(reasons))
		}
	})
}

func TestBrowserSwitchtailDrawsHeatedMetalBlackWhenCold(t *testing.T) {
	smithy(t, "", func(t *testing.T, s *smith) {
		light := webtest.Eval[[]int](s.Page, `load("games/switchtail/metal.js").then(({ drawPiece }) =>
		[false, true].map((fired) => {
			const g = new OffscreenCanvas(100, 100).getContext("2d");
			drawPiece(g, { id: 1, shape: 1, heat: 0, quality: 128, fired }, { x: 50, y: 50 }, 50);
			return Math.max(...g.getImageData(25, 75, 1, 1).data.slice(0, 3));
		}))`)
		if light[0] < 150 || light[1] > 40 {
			t.Errorf("cold metal is as light as %d before the fire, and %d after", light[0], light[1])
		}
	})
}
