package session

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

func TestAFloodOfHeavyWorkIsTurnedAwayWhileLightWorkIsDone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, results := gate{quick: newLane(2, 100), heavy: newLane(2, 4)}, make(chan error, 50)
		for range 50 {
			go func() { results <- g.work(t.Context(), takes(1500*time.Millisecond)) }()
		}
		time.Sleep(time.Second)
		if len(results) != 44 {
			t.Errorf("%d were answered at once, want the 44 that can neither run nor wait", len(results))
		}
		if err := g.work(t.Context(), takes(time.Millisecond)); err != nil {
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
		if err := g.work(t.Context(), takes(time.Second)); err != nil {
			t.Errorf("after the flood: %v", err)
		}
	})
}

func TestWorkStopsAtItsLimitOrWhenTheCallerGoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, began := gate{quick: newLane(1, 1), heavy: newLane(1, 1)}, time.Now()
		if err := g.work(t.Context(), takes(time.Hour)); !errors.Is(err, context.DeadlineExceeded) || time.Since(began) > 5*time.Second {
			t.Errorf("%v after %v", err, time.Since(began))
		}
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		if err := g.work(ctx, takes(2*time.Second)); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}
