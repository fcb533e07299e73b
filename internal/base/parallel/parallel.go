// Package parallel spreads numbered jobs over the cores and hands back their results in order, so
// that no output depends on how many ran at once.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// maxAhead is how many results, for each worker, may wait on an earlier, slower job. It bounds their memory.
const maxAhead = 64

// AnyCore stands for no core in particular.
const AnyCore = -1

// Cores is how many jobs this process can really run at once.
func Cores() int { return runtime.GOMAXPROCS(0) - int(spares.Load()) }

// spares counts the processors of Go's that [PinToCore] has added.
var spares atomic.Int32

// Ordered runs jobs 0 to n-1 on the given number of workers, and calls take with each result in
// order, one at a time. Worker numbers run from 0, and a worker does one job at a time. The first
// error cancels the rest, and every job has returned when Ordered does.
func Ordered[T any](ctx context.Context, n, workers int,
	do func(ctx context.Context, worker, job int) (T, error), take func(job int, result T) error,
) error {
	workers = max(1, min(workers, n))
	slots := make([]chan T, workers*maxAhead)
	for i := range slots {
		slots[i] = make(chan T, 1)
	}
	untaken := make(chan struct{}, len(slots)) // one token for each job begun and not yet taken
	var begun atomic.Int64

	group, ctx := errgroup.WithContext(ctx)
	for worker := range workers {
		group.Go(func() error {
			for ctx.Err() == nil {
				select {
				case untaken <- struct{}{}:
				case <-ctx.Done():
					return nil
				}
				job := int(begun.Add(1)) - 1
				if job >= n {
					return nil
				}
				result, err := do(ctx, worker, job)
				if err != nil {
					return err
				}
				slots[job%len(slots)] <- result
			}
			return nil
		})
	}
	group.Go(func() error {
		for job := range n {
			select {
			case result := <-slots[job%len(slots)]:
				if err := take(job, result); err != nil {
					return err
				}
				<-untaken
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	return group.Wait()
}
