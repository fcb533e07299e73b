package gate

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// worker says whose work some is, and of what kind.
type worker struct {
	client       int
	name, detail string
}

func (w worker) work(ctx context.Context, g *Gate, d time.Duration) error {
	ctx, cancel := context.WithTimeout(WithClient(ctx, numbered(w.client)), WorkTime)
	defer cancel()
	return g.Work(ctx, Kind{w.name, []byte(w.detail)}, false, takes(d))
}

func TestOrdinaryWorkGetsThroughAFlood(t *testing.T) {
	ordinary := worker{0, "locks", "easy"}
	for name, flooder := range map[string]func(n int) worker{
		"another client's of the same kind": func(int) worker { return worker{1, "locks", "easy"} },
		"another client's of every kind":    func(n int) worker { return worker{1, fmt.Sprint(n), fmt.Sprint(n)} },
		"its own of another detail":         func(int) worker { return worker{0, "locks", "hard"} },
		"its own of another name":           func(n int) worker { return worker{0, "belts", fmt.Sprint(n)} },
		"a crowd's":                         func(n int) worker { return worker{1 + n, "locks", "hard"} },
	} {
		synctest.Test(t, func(t *testing.T) {
			g := withCores(2, 16)
			ctx, stop := context.WithCancel(t.Context())
			var flood sync.WaitGroup
			for n := range 400 {
				flood.Go(func() {
					for ctx.Err() == nil {
						_ = flooder(n).work(ctx, g, time.Hour) // most are turned away
						time.Sleep(time.Second)
					}
				})
			}
			for range 10 {
				time.Sleep(777 * time.Millisecond)
				if err := ordinary.work(t.Context(), g, 300*time.Millisecond); err != nil {
					t.Errorf("in a flood of %s: %v", name, err)
				}
			}
			stop()
			flood.Wait()
			if len(g.heavy.flows)+len(g.quick.flows) > 0 {
				t.Error("the lanes remember callers that have gone")
			}
		})
	}
}

func TestWorkThatOutlastsTheSparePlaceIsBegunAgainOrMovesUp(t *testing.T) {
	for first, want := range map[time.Duration]time.Duration{time.Second: 2 * time.Second, 2 * time.Second: 4 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			g, began := withCores(1, 8), time.Now()
			go func() { _ = g.Work(t.Context(), Kind{Name: "first"}, true, takes(first)) }()
			synctest.Wait()
			if err := g.Work(t.Context(), Kind{}, true, takes(2*time.Second)); err != nil || time.Since(began) != want {
				t.Errorf("beside a job of %v: %v after %v, want %v", first, err, time.Since(began), want)
			}
		})
	}
}

func TestTakingTurnsRefusesNothingThatAPlainQueueWouldHaveDone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := withCores(1, 16)
		g.heavy.hasSpare = false // the fake clock would make it a second core
		var workers sync.WaitGroup
		for _, name := range []string{"early", "late"} {
			for range 5 {
				workers.Go(func() {
					err := g.Work(t.Context(), Kind{Name: name}, true, takes(400*time.Millisecond))
					if err != nil && name == "early" {
						t.Error(err)
					}
				})
			}
			synctest.Wait()
		}
		workers.Wait()
	})
}
