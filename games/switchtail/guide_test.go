package switchtail

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

// midHour calls check on every so many states of an hour of best's.
func midHour(t *testing.T, seed uint64, options string, every int, check func(s *state)) {
	t.Helper()
	s := begin(t, seed, options)
	finish(t, s, seed, "best", func() {
		if !s.Over() && s.served().Move%every == 0 {
			check(s.Clone(nil).(*state))
		}
	})
}

func parsed(t *testing.T, s *state, wired []json.RawMessage) (actions []game.Action) {
	t.Helper()
	for _, action := range wired {
		move, err := s.ParseMove(action)
		if err != nil {
			t.Fatal(err)
		}
		actions = append(actions, move.Action)
	}
	return actions
}

// walk takes actions until one brings a new order, which no way foresees, and reports whether it took them all.
func walk(t *testing.T, s *state, actions []game.Action) bool {
	t.Helper()
	for i, a := range actions {
		if err := s.Step(a); err != nil {
			t.Fatal(err)
		}
		if report := s.served().Report; i < len(actions)-1 && (report.Placed != 0 || report.Shattered != 0) {
			return false
		}
	}
	return true
}

func TestEveryWayEndsWhereItsOutlookSays(t *testing.T) {
	var walked, sales, foreseen, paid int
	for _, options := range []string{`{"pieces": 6}`, `{"pieces": 6, "rank": 7}`} {
		midHour(t, 1, options, 23, func(s *state) {
			for _, p := range s.observation().Pieces {
				ways, _ := s.Ways(p.ID)
				for _, w := range ways.([]way) {
					actions, after := parsed(t, s, w.Actions), s.Clone(nil).(*state)
					seen, err := s.Foresee(actions)
					if err != nil || w.Piece != p.ID {
						t.Fatalf("%+v: %v", w, err)
					}
					if !walk(t, after, actions) {
						continue
					}
					walked++
					b := after.served()
					if got := placeOf(b.Place(p.ID - 1)); got != *w.To || b.Report.Payment.Order.ID != w.Order {
						t.Fatalf("%+v ended at %v, on order %d", w, got, b.Report.Payment.Order.ID)
					}
					for _, f := range seen.(outlook).Pieces {
						if got := placeOf(b.Place(f.ID - 1)); got != f.place {
							t.Fatalf("piece %d is at %v, and was foreseen at %v", f.ID, got, f.place)
						}
					}
					if w.Order != 0 {
						sales, foreseen, paid = sales+1, foreseen+w.Pay, paid+int(b.Report.Payment.Points)
					}
				}
			}
		})
	}
	if walked < 200 || sales < 50 || math.Abs(float64(foreseen)/float64(paid)-1) > 0.05 {
		t.Errorf("of %d ways, %d were sales, foreseen at %d, which paid %d", walked, sales, foreseen, paid)
	}
}

func TestAnOutlookWarnsOfWhatTheForgeWillDo(t *testing.T) {
	s := begin(t, 1, `{"pieces": 1}`)
	ways, _ := s.Ways(1)
	walk(t, s, parsed(t, s, ways.([]way)[0].Actions))
	after := func(turns int) fate {
		seen, _ := s.Foresee(make([]game.Action, turns))
		return seen.(outlook).Pieces[0]
	}
	if f := after(5); f.Wheel != "forge" || f.Heat != 50 || f.Loss < 10 || f.Loss > 16 || f.Shatters != 0 {
		t.Errorf("after 5 turns: %+v", f)
	}
	if f := after(40); f.Shatters != 100 || f.Shape != 10 {
		t.Errorf("after 40 turns: %+v", f)
	}
}

func TestGuidanceGivesAwayNothingHidden(t *testing.T) {
	guidance := func(s *state) string {
		ways, _ := s.Ways(s.observation().Pieces[0].ID)
		seen, _ := s.Foresee(make([]game.Action, 5))
		advice, _ := s.Advise()
		return string(wire.Marshal([]any{ways, seen, advice}))
	}
	rng := game.NewRand(1, "test")
	midHour(t, 2, `{"pieces": 3}`, 9, func(s *state) {
		want := guidance(s)
		s.Redraw(&rng)
		if got := guidance(s); got != want {
			t.Fatalf("a redraw changed\n%s\nto\n%s", want, got)
		}
	})
}

func TestFollowingEveryHintPaysWell(t *testing.T) {
	score := 0
	for seed := range uint64(2) {
		s := begin(t, seed, `{"pieces": 3}`)
		for hints := 0; !s.Over(); hints++ {
			advised, err := s.Advise()
			if err != nil || hints > 500 {
				t.Fatal(hints, err)
			}
			walk(t, s, parsed(t, s, advised.(hint).Actions))
		}
		score += s.Score(0)
	}
	if score < 6*85 {
		t.Errorf("six pieces paid %d", score)
	}
}

func TestAPieceThatIsNotOnTheTableHasNoWays(t *testing.T) {
	for _, id := range []int{-1, 0, 3, 99} {
		if _, err := begin(t, 1, `{"pieces": 2}`).Ways(id); fmt.Sprint(err) != fmt.Sprintf("piece: found %d, which is not on the table", id) {
			t.Errorf("%d: %v", id, err)
		}
	}
}
