package session

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// WorkTime bounds what one request may spend on making a level or playing opponents. It leaves
	// room for the work to notice, and still be answered within five seconds.
	WorkTime = 4500 * time.Millisecond

	quickTime = 10 * time.Millisecond // work that takes longer is heavy
	waitTime  = 2 * time.Second       // for a place in a lane
)

// ErrBusy says that work was turned away before it changed anything.
var ErrBusy = errors.New("the server is busy with other heavy requests; try again shortly")

// lane runs one piece of work for each core, and lets a bounded number wait.
type lane struct {
	running chan struct{}
	room    atomic.Int64 // for more to run or wait
}

func newLane(running, waiting int) *lane {
	l := &lane{running: make(chan struct{}, running)}
	l.room.Store(int64(running + waiting))
	return l
}

func (l *lane) run(ctx context.Context, job func() error) error {
	defer l.room.Add(1)
	if l.room.Add(-1) < 0 {
		return ErrBusy
	}
	select {
	case l.running <- struct{}{}:
		defer func() { <-l.running }()
		return job()
	case <-time.After(waitTime):
		return ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}

// gate keeps heavy work from crowding out light work, with no need to know which is which.
type gate struct{ quick, heavy *lane }

// cores is the one gate of the process, since what it shares out is the machine.
var cores = gate{
	quick: newLane(runtime.GOMAXPROCS(0), 500*runtime.GOMAXPROCS(0)),
	heavy: newLane(runtime.GOMAXPROCS(0), 8*runtime.GOMAXPROCS(0)),
}

// Work runs a job that a remote caller has asked for, and that may be heavy. It is tried briefly,
// and if that is not enough it is begun again among the heavy jobs. So it must heed its context,
// and be safe to run twice. Beside the job's own errors there are [ErrBusy] and the context's.
func Work(ctx context.Context, job func(context.Context) error) error { return cores.work(ctx, job) }

func (g gate) work(ctx context.Context, job func(context.Context) error) error {
	within := func(limit time.Duration) func() error {
		return func() error {
			ctx, cancel := context.WithTimeout(ctx, limit)
			defer cancel()
			return job(ctx)
		}
	}
	err := g.quick.run(ctx, within(quickTime))
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return g.heavy.run(ctx, within(WorkTime))
	}
	return err
}
