package physics_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

var jumbles = flag.Int("jumbles", 200, "how many random locks each property is tried on")

// wander plays random moves on random locks: a third from the traces, and a third with the extra
// rules. Now and then it drops the tools somewhere new. It calls check before each tick.
func wander(t *testing.T, ticks int, check func(e *physics.Engine, from lock.State, m lock.Move) string) {
	t.Helper()
	var e physics.Engine
	traces := locktest.Sample(t)
	for seed := range *jumbles {
		rng, extra := game.NewRand(uint64(seed), "jumble"), seed%3 == 1
		var l *lock.Lock
		if seed%3 == 2 {
			l = locktest.Read(t, traces[rng.IntN(len(traces))].Lock)
		} else {
			l = locktest.Jumble(&rng, rng.Between(4, 6), lock.Extras{Rolling: extra, Tracks: extra, Gaps: extra})
		}
		e.Load(l)
		from := l.Start
		for tick := range ticks {
			if tick%4 == 0 {
				from = locktest.Scatter(&rng, l, from)
			}
			m := lock.Move(rng.IntN(int(lock.Moves)))
			e.Set(from)
			if fault := check(&e, from, m); fault != "" {
				t.Fatalf("seed %d, %v from %s\n%s%s", seed, m, lockfile.StateLine(l, from), lockfile.Picture(l, from), fault)
			}
			e.Set(from)
			e.Tick(m)
			from = slices.Clone(e.State())
		}
	}
}

func TestTheEngineAgreesWithTheRulesWordForWord(t *testing.T) {
	noticed, bodies := map[string]int{}, map[placing][]hex.Cell{}
	wander(t, 12, func(e *physics.Engine, from lock.State, m lock.Move) string {
		n := naive{Lock: e.Lock(), state: slices.Clone(from), noticed: noticed, bodies: bodies}
		n.tick(m)
		e.Tick(m)
		if !slices.Equal(e.State(), n.state) {
			return " got " + lockfile.StateLine(n.Lock, e.State()) + "\nwant " + lockfile.StateLine(n.Lock, n.state)
		}
		return ""
	})
	for _, event := range []string{"player collision", "environment mismatch", "environment collision", "environment overstrain"} {
		if noticed[event] == 0 {
			t.Errorf("the random locks never led to this: %s", event)
		}
	}
	t.Log(noticed)
}

func TestNoMoveLeavesAnOverlapOrAnOverstrainedSpring(t *testing.T) {
	wander(t, 50, func(e *physics.Engine, _ lock.State, m lock.Move) string {
		e.Tick(m)
		if err := e.Lock().CheckState(e.State()); err != nil {
			return err.Error()
		}
		return ""
	})
}

func TestExplainingATickDoesNotChangeIt(t *testing.T) {
	wander(t, 50, func(e *physics.Engine, from lock.State, m lock.Move) string {
		e.Tick(m)
		want := slices.Clone(e.State())
		e.Set(from)
		for _, g := range e.Explain(m).Groups {
			if (g.Outcome == physics.Resisted) != (len(g.Obstacles) > 0) || (g.Outcome == physics.Blocked) != (len(g.Clashes) > 0) {
				return "a group's outcome has no reason"
			}
		}
		if !slices.Equal(e.State(), want) {
			return "the states differ"
		}
		return ""
	})
}

func TestSuccessorsLeavesOutOnlyWhatWaitingDoes(t *testing.T) {
	check := func(e *physics.Engine, from lock.State, _ lock.Move) string {
		var after [lock.Moves]lock.State
		for m := range e.Successors(from) {
			after[m] = slices.Clone(e.State())
		}
		for m := range lock.Moves {
			if after[m] == nil {
				after[m] = after[lock.Wait]
			}
			e.Set(from)
			e.Tick(m)
			if !slices.Equal(e.State(), after[m]) {
				return m.String() + " has the wrong successor"
			}
		}
		return ""
	}
	wander(t, 30, check)

	// Random play seldom leaves a ball rolling while all else is at rest.
	l := locktest.Read(t, locktest.Framed("With: rolling", "", "", "", "", "  O"))
	rolling := slices.Clone(l.Start)
	rolling[lock.Tools].Aim = hex.Only(hex.E)
	if fault := check(physics.New(l), rolling, lock.Wait); fault != "" {
		t.Errorf("with a ball rolling, %s", fault)
	}
}
