package search

import (
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

func TestAStateSurvivesPacking(t *testing.T) {
	var c codec
	for seed := range 60 {
		rng := game.NewRand(uint64(seed), "packing")
		l := locktest.Jumble(&rng, 4+seed%13, lock.Extras{Rolling: seed%2 == 0, Tracks: seed%3 == 0})
		c.load(l, l.Start)
		e, back := physics.New(l), make(lock.State, len(l.Start))
		for range 5 {
			e.Set(locktest.Scatter(&rng, l, e.State()))
			e.Tick(lock.Move(rng.IntN(int(lock.Moves))))
			key := c.pack(nil, e.State())
			c.unpack(back, key)
			if len(key) != c.words || !slices.Equal(back, e.State()) {
				t.Fatalf("seed %d: %v comes back as %v", seed, e.State(), back)
			}
		}
	}
}

func TestAnAnswerKeepsToItsLimits(t *testing.T) {
	l := locktest.Read(t, locktest.BuiltIn(t, "hold"))
	var x Exact
	full := x.Ask(Question{Lock: l, Moves: 15, States: 1 << 20})
	if len(full.Solution) != 15 {
		t.Fatalf("got %+v, want 15 moves", full)
	}
	if a := x.Ask(Question{Lock: l, Moves: 14, States: 1 << 20}); a.Status != Unfinished || !a.TooLong {
		t.Errorf("with a move too few: %+v", a)
	}
	if a := x.Ask(Question{Lock: l, Moves: 15, States: full.Work}); a.Status != Solved {
		t.Errorf("with just enough states: %+v", a)
	}
	if a := x.Ask(Question{Lock: l, Moves: 15, States: full.Work - 1}); a.Status != Unfinished || a.TooLong {
		t.Errorf("with a state too few: %+v", a)
	}
	hookAtHome := func(s lock.State) bool { return s[lock.TheHook] == l.Start[lock.TheHook] }
	if a := x.Ask(Question{Lock: l, Allow: hookAtHome, Moves: 99, States: 1 << 20}); a.Status != Exhausted {
		t.Errorf("without the hook: %+v", a)
	}
}

func TestGuidedSearchesSolveAndShorteningFindsTheShortCuts(t *testing.T) {
	for _, name := range []string{"hold", "cannon", "medium-1", "hard-1"} {
		l := locktest.Read(t, locktest.BuiltIn(t, name))
		shortest := new(Exact).Ask(Question{Lock: l, Moves: 99, States: 1 << 20}).Solution
		for _, taste := range Tastes() {
			g := NewGuided(l, l.Start, taste, 1<<16)
			g.Advance(1 << 20)
			if g.Status() != Solved {
				t.Fatalf("%s is not solved with %+v", name, taste)
			}
			dawdling := append(locktest.Moves(t, "wait hook:NE hook:SW"), g.Solution()...)
			moves := Shorten(l, l.Start, dawdling, 1<<20, func([]lock.Move, int64) bool { return false })
			if _, ok := physics.New(l).Opens(moves); !ok || len(moves) != len(shortest) {
				t.Errorf("%s: %d moves are shortened to %d, want %d that open it", name, len(dawdling), len(moves), len(shortest))
			}
		}
	}
}

func TestAGuidedSearchDropsNoState(t *testing.T) {
	l := locktest.Read(t, strings.Replace(locktest.BuiltIn(t, "roll"), "With: rolling\n", "", 1))
	want := new(Exact).Ask(Question{Lock: l, Moves: 999, States: 1 << 20})
	g := NewGuided(l, l.Start, Tastes()[0], 1<<16)
	g.Advance(1 << 20)
	if g.Status() != Exhausted || g.States() != want.Work {
		t.Errorf("it ends as %v after %d states, and there are %d", g.Status(), g.States(), want.Work)
	}
}

func BenchmarkExact(b *testing.B) {
	l := locktest.Published(b, "initiation/COG.lock")
	var x Exact
	for b.Loop() {
		x.Ask(Question{Lock: l, Moves: 99, States: 1 << 20})
	}
	b.ReportMetric(float64(b.N*x.States())/b.Elapsed().Seconds(), "states/s")
}
