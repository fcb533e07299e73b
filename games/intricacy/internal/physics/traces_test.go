package physics_test

import (
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

func TestSampleOfTracesMatchesTheOriginal(t *testing.T) { replay(t, locktest.Sample(t), 155) }

func TestAllTracesMatchTheOriginal(t *testing.T) {
	replay(t, locktest.Traces(t, locktest.Shared(t, "traces.jsonl.gz")), 544)
}

func replay(t *testing.T, traces []locktest.Trace, want int) {
	t.Helper()
	if len(traces) != want {
		t.Errorf("there are %d traces, want %d", len(traces), want)
	}
	for _, trace := range traces {
		l, moves := locktest.Read(t, trace.Lock), locktest.Moves(t, trace.Moves...)
		e := physics.New(l)
		for i, want := range trace.States {
			if i > 0 {
				e.Tick(moves[i-1])
			}
			if got := lockfile.StateLine(l, e.State()); got != want {
				t.Errorf("%s, state %d:\n got %s\nwant %s", trace.Name, i, got, want)
				break
			}
		}
		if after, ok := e.Opens(moves); ok != (trace.SolvedAt != nil) || ok && after != *trace.SolvedAt {
			t.Errorf("%s: open is %v after %d moves, which is not as recorded", trace.Name, ok, after)
		}
	}
}

// walker plays moves drawn evenly from the fifteen, goes back to the start every 200 ticks, and
// reads every piece's position after each: the way in which the original was timed.
func walker(l *lock.Lock) (tick func() int) {
	e, rng, ticks := physics.New(l), game.NewRand(1, "walk"), 0
	return func() (sum int) {
		ticks++
		if ticks%200 == 0 {
			e.Set(l.Start)
		}
		e.Tick(lock.Move(rng.IntN(int(lock.Moves))))
		for _, pose := range e.State() {
			sum += int(pose.At) + int(pose.Aim)
		}
		return sum
	}
}

func TestATickAllocatesNothing(t *testing.T) {
	for _, trace := range locktest.Sample(t) {
		tick := walker(locktest.Read(t, trace.Lock))
		if n := testing.AllocsPerRun(1, func() {
			for range 400 {
				tick()
			}
		}); n > 0 {
			t.Errorf("%s: %v allocations in 400 ticks", trace.Name, n)
		}
	}
}

func BenchmarkTick(b *testing.B) {
	for _, name := range []string{"tutorial/07-balls", "initiation/COG", "initiation/END"} {
		b.Run(name, func(b *testing.B) {
			tick := walker(locktest.Published(b, name+".lock"))
			b.ReportAllocs()
			for b.Loop() {
				tick()
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "ticks/s")
		})
	}
}
