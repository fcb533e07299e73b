package gate

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// takes is a job that needs so much of the fake clock's time.
func takes(d time.Duration) func(context.Context) error {
	return func(ctx context.Context) error {
		select {
		case <-time.After(d):
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// withCores is the gate of a machine, with so many places to wait for heavy work.
func withCores(cores, waiting int) *Gate {
	g := New()
	g.quick.places, g.heavy.places, g.heavy.maxWaiting = cores, cores, waiting
	return g
}

func TestAFloodOfHeavyWorkIsTurnedAwayWhileLightWorkIsDone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, results := withCores(2, 4), make(chan error, 50)
		for range 50 {
			go func() { results <- g.Work(t.Context(), Kind{}, false, takes(1500*time.Millisecond)) }()
		}
		time.Sleep(time.Second)
		if len(results) != 44 {
			t.Errorf("%d were answered at once, want the 44 that can neither run nor wait", len(results))
		}
		if err := g.Work(t.Context(), Kind{}, false, takes(time.Millisecond)); err != nil {
			t.Errorf("light work: %v", err)
		}
		counts := map[error]int{}
		for range 50 {
			counts[<-results]++
		}
		// Two run at once and two after them; the last two to wait give up.
		if counts[nil] != 4 || counts[ErrBusy] != 46 {
			t.Errorf("got %v", counts)
		}
		if err := g.Work(t.Context(), Kind{}, false, takes(time.Second)); err != nil {
			t.Errorf("after the flood: %v", err)
		}
	})
}

func TestWorkStopsAtItsLimitOrWhenTheCallerGoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, began := withCores(1, 1), time.Now()
		err := g.Work(t.Context(), Kind{}, false, takes(time.Hour))
		if !errors.Is(err, context.DeadlineExceeded) || time.Since(began) > 5*time.Second {
			t.Errorf("%v after %v", err, time.Since(began))
		}
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		if err := g.Work(ctx, Kind{}, false, takes(2*time.Second)); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestOnlyCostlyGamesWaitForTheLane(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := New()
		for range g.paced.places {
			g.paced.join([3]any{1, 2, 3}, false)
		}
		for cost, want := range map[time.Duration]int{time.Millisecond: 100, 20 * time.Millisecond: 1} {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			p, ticks := &Pacer{lane: g.paced}, 0
			for ; ticks < 100 && p.Pace(ctx, false, func() error { time.Sleep(cost); return nil }) == nil; ticks++ {
				time.Sleep(time.Second/30 - cost)
			}
			cancel()
			if ticks != want {
				t.Errorf("%d ticks of %v went past a full lane, want %d", ticks, cost, want)
			}
		}
	})
}
