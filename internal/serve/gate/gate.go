// Package gate is the one place where a server limits its load. HTTP, MCP and the pages share one
// [Gate], since what it shares out is the machine: cores, by lanes, and memory and pages, by quotas.
package gate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// WorkTime bounds what one request may spend on work. It leaves room for the work to notice, and
	// still be answered within five seconds.
	WorkTime = 4500 * time.Millisecond

	quickTime = 10 * time.Millisecond // work that takes longer is heavy
	waitTime  = 2 * time.Second       // for a place in the quick or the heavy lane
)

var (
	// ErrBusy says that work was turned away before it changed anything.
	ErrBusy error = busyError{}
	// ErrFault is a panic in some work. It ends that work, and not the server.
	ErrFault = errors.New("internal error, please report it")
)

type busyError struct{}

func (busyError) Error() string {
	return "the server is busy with other heavy requests; try again shortly"
}

// Busy is how live play, which knows no gate, tells this error from others.
func (busyError) Busy() {}

// Gate keeps heavy work from crowding out light work. It is safe for concurrent use.
type Gate struct {
	quick, heavy *lane // for [Gate.Work]
	paced        *lane // for each [Pacer]; it leaves a core to everything else

	Pages  Quota // open pages, each with at most one live game
	Inputs Quota // bytes of the messages and files that are being read or worked on
	Levels Quota // bytes of the levels in live play
}

// New makes the gate for this machine. A process needs only one.
func New() *Gate {
	cores := runtime.GOMAXPROCS(0)
	return &Gate{
		quick: newLane(cores, 500*cores, waitTime),
		heavy: newLane(cores, 8*cores, waitTime),
		paced: newLane(max(1, cores-1), math.MaxInt32, math.MaxInt64),

		Pages:  Quota{Limit: 500},
		Inputs: Quota{Limit: 64 << 20, Free: 16 << 10},
		Levels: Quota{Limit: 64 << 20, Free: 16 << 10},
	}
}

// Work runs a job for a remote caller. Unless it is known to be heavy it is tried briefly, and if that is
// not enough it is begun again among the heavy jobs. So it must heed its context, and be safe to run twice.
// Beside the job's own errors there are [ErrBusy], [ErrFault] and the context's.
func (g *Gate) Work(ctx context.Context, heavy bool, job func(context.Context) error) error {
	within := func(limit time.Duration) func() error {
		return func() error {
			ctx, cancel := context.WithTimeout(ctx, limit)
			defer cancel()
			return Guard(func() error { return job(ctx) })
		}
	}
	if !heavy {
		err := g.quick.run(ctx, within(quickTime))
		if !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
			return err
		}
	}
	return g.heavy.run(ctx, within(WorkTime))
}

// Guard turns a panic into [ErrFault].
func Guard(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%w: %v", ErrFault, fault)
		}
	}()
	return work()
}

// lane runs a bounded number of jobs at once, and lets a bounded number wait for a bounded time.
type lane struct {
	running chan struct{}
	room    atomic.Int64 // how many more jobs may be running or waiting
	maxWait time.Duration
}

func newLane(running, waiting int, maxWait time.Duration) *lane {
	l := &lane{running: make(chan struct{}, running), maxWait: maxWait}
	l.room.Store(int64(running) + int64(waiting))
	return l
}

func (l *lane) run(ctx context.Context, job func() error) error {
	left := l.room.Add(-1)
	defer l.room.Add(1)
	if left < 0 {
		return ErrBusy
	}
	select {
	case l.running <- struct{}{}:
		defer func() { <-l.running }()
		return job()
	case <-time.After(l.maxWait):
		return ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}
