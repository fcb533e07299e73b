package players

import (
	"math"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
	"github.com/playfield/playfield/internal/contest/stats"
)

// hour is a game in play, and the board that it serves.
type hour struct {
	t     *testing.T
	state rules.State
	board rules.Board
	rng   game.Rand
}

func begin(t *testing.T, seed, rank int, exact bool) *hour {
	h := &hour{t: t, state: rules.New(uint64(seed), rank, rules.Pieces, exact), rng: game.NewRand(uint64(seed), "test")}
	h.state.Serve(&h.board)
	return h
}

func (h *hour) step(a game.Action) {
	h.t.Helper()
	if err := h.state.Step(a); err != nil {
		h.t.Fatalf("move %d, action %d: %v", h.board.Move+1, a, err)
	}
	h.state.Serve(&h.board)
}

func (h *hour) wander(moves int) {
	for ; moves > 0 && !h.board.Over(); moves-- {
		legal := h.state.Legal(nil)
		h.step(legal[h.rng.IntN(len(legal))])
	}
}

type chooser interface {
	Choose(*rules.Board, *game.Rand) game.Action
}

func (h *hour) finish(p chooser, each func(b *rules.Board)) {
	h.t.Helper()
	for !h.board.Over() {
		h.step(p.Choose(&h.board, &h.rng))
		if h.board.Move == rules.MaxMoves {
			h.t.Fatalf("%T was cut off at rank %d", p, h.board.Rank)
		}
		each(&h.board)
	}
}

func TestGreedyNeverForges(t *testing.T) {
	for seed := range 10 {
		begin(t, seed, 1+seed%rules.Ranks, false).finish(new(Greedy), func(b *rules.Board) {
			if b.Report.Squared != 0 {
				t.Fatalf("seed %d, move %d: a piece was squared", seed, b.Move)
			}
		})
	}
}

func TestBestKeepsPiecesInWorkAndGoesForCombosAndSpecialOrders(t *testing.T) {
	const games = 5
	var combos, specials, missed, overlaps int
	for seed := range games {
		begin(t, seed, 1+seed, false).finish(new(Best), func(b *rules.Board) {
			combos += min(int(b.Report.Payment.Combo), 1)
			specials += min(int(b.Report.Payment.Order.MovesLeft), 1)
			missed += min(int(b.Report.Expired), 1)
			if b.Report.Heated != 0 && (b.Left&^b.Fresh).Len() >= 4 {
				overlaps++
			}
		})
	}
	if combos < 10*games || specials < 5*max(missed, 1) || overlaps < 50*games {
		t.Errorf("%d combos, %d special orders won and %d missed, %d heats with three more pieces in work", combos, specials, missed, overlaps)
	}
}

func TestPlayersFinishAGameThatOthersHaveMeddledWith(t *testing.T) {
	for seed := range 5 {
		for _, p := range []chooser{new(Greedy), new(Best)} {
			h := begin(t, seed, 1+seed%rules.Ranks, seed%2 == 0)
			h.wander(60 * seed)
			for i := 0; i < 60 && !h.board.Over(); i++ {
				chosen := p.Choose(&h.board, &h.rng)
				if h.rng.IntN(5) > 0 {
					h.step(chosen)
				} else {
					h.wander(1 + h.rng.IntN(2)) // in place of its move, with or without its noticing
				}
			}
			h.finish(p, func(*rules.Board) {})
		}
	}
}

func TestFeelHoldsTheTrueHeatAndNarrowsAsAPieceCools(t *testing.T) {
	blurred, exact, narrow := begin(t, 1, 1, false), begin(t, 1, 1, true), 0
	var f feel
	for range 500 {
		blurred.wander(1)
		exact.wander(1)
		f.update(&blurred.board, true)
		for piece := range exact.board.Left.All() {
			heat := int(exact.board.Pieces[piece].Heat)
			if heat < f[piece].lo || heat > f[piece].hi {
				t.Fatalf("heat %d is felt as %+v", heat, f[piece])
			}
			if heat > 0 && f[piece].hi-f[piece].lo <= 1 {
				narrow++
			}
		}
	}
	if narrow == 0 {
		t.Error("no heat was ever felt to within 1")
	}
}

// mostPay tries every way to share the outlets out.
func mostPay(m *market, pieces int) worth {
	if pieces == 0 {
		return 0
	}
	most := worthless
	for outlet, offer := range m.offers[pieces-1] {
		if outlet == leftover || m.room[outlet] > 0 {
			m.room[outlet]--
			most = max(most, offer+mostPay(m, pieces-1))
			m.room[outlet]++
		}
	}
	return most
}

func TestAnOutletsPriceIsWhatThePiecesLoseWithoutIt(t *testing.T) {
	const pieces = 5
	rng := game.NewRand(1, "test")
	for range 50 {
		var m market
		for outlet := range outlets {
			m.room[outlet] = rng.IntN(5) / 2
			for piece := range pieces {
				m.offers[piece][outlet] = worth(rng.IntN(20+5*outlet)) * point
			}
		}
		prices, all := m.prices(1<<pieces-1), mostPay(&m, pieces)
		for outlet := 1; outlet < outlets; outlet++ {
			m.room[outlet]--
			if m.room[outlet] >= 0 && prices[outlet] != all-mostPay(&m, pieces) {
				t.Fatalf("outlet %d: price %d, want %d", outlet, prices[outlet], all-mostPay(&m, pieces))
			}
			m.room[outlet]++
		}
	}
}

func TestAMoveOnTheForgeIsWorthTheMeanOverItsGainsAtEveryHeat(t *testing.T) {
	s := new(smith)
	s.first, s.last = middle, middle
	for heat := range heats {
		s.stoked[heat][rules.Square][middle] = worth(heat) * point
	}
	for heat := range heats {
		var sum worth
		for gain := rules.MinStoke; gain <= rules.MaxStoke; gain++ {
			sum += worth(min(heat+gain, rules.MaxHeat)) * point
		}
		s.settleForge(heat, rules.Square)
		if got, want := s.toForge[heat][rules.Square][middle], sum/(rules.MaxStoke-rules.MinStoke+1)-stepCost; got != want {
			t.Errorf("at heat %d, got %d, want %d", heat, got, want)
		}
	}
}

// The smith's model is a second statement of the rules, so play must bear out what it promises.
func TestTheSmithEarnsWhatItExpects(t *testing.T) {
	h := begin(t, 2, 1, true)
	for !h.board.CanSwap(layout.ToHeat) {
		h.step(rules.Clockwise)
	}
	h.step(rules.Swap(layout.ToHeat))
	entered, s := h.board, new(smith)
	piece := slices.Collect(entered.On[layout.Forge].All())[0]
	p, first := entered.Pieces[piece], stationOf(&entered, entered.Place(piece))
	s.job = newJob(entered.Wear())
	for shape := int8(rules.Square); shape <= rules.Circle; shape++ {
		s.shapes[shape] = fetches(shape, 4, 100)
	}
	s.survey(&entered, piece, first)
	s.solve()

	var earned stats.Sample
	for range 3000 {
		h.state, h.board = rules.Imagine(&entered, &h.rng), entered
		var last worth
		for at := first; inFire(&h.board).Has(piece); {
			heat := int(h.board.Pieces[piece].Heat)
			action, ok := s.choose(&h.board, piece, at, span{heat, heat})
			last = -releaseCost
			if !ok {
				break
			}
			h.step(action)
			at += rules.Dir(action)
			last = max(shelves(&entered).onto[h.board.Pieces[piece].Wheel], -detour)
		}
		end := h.board.Pieces[piece]
		if h.board.Fulfilled.Has(piece) {
			continue // an order came onto its exit, which the smith would have been told of
		}
		earned.Add(float64(s.shapes[end.Shape]+last-worth(h.board.Move-entered.Move)*stepCost)/float64(point) - float64(p.Quality-end.Quality))
	}
	if expected := float64(s.onForge[p.Heat][p.Shape][first]) / float64(point); math.Abs(earned.Mean()-expected) > 1.5 {
		t.Errorf("earned %.1f, and expected %.1f", earned.Mean(), expected)
	}
}
