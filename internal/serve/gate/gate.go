// Package gate is the one place where a server limits its load. HTTP, MCP and the pages share one
// [Gate], since what it shares out is the machine: cores, by lanes, and connections, pages and memory, by
// quotas and rooms. No [Client] is held to a share until something is full.
package gate

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"time"

	"github.com/playfield/playfield/internal/base/parallel"
)

const (
	// WorkTime bounds what one request may spend on work. It leaves room for the work to notice, and
	// still be answered within five seconds.
	WorkTime = 4500 * time.Millisecond

	quickTime = 10 * time.Millisecond // work that takes longer is heavy
	waitTime  = 2 * time.Second       // for a place in the quick or the heavy lane

	maxConnections = 10_000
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

// Gate keeps heavy work from crowding out light work, and one client from crowding out the rest. It is safe
// for concurrent use.
type Gate struct {
	// Proxies are believed about whom they forward. They must be set before the gate is used.
	Proxies []netip.Prefix

	Connections Quota
	Headers     Quota // bytes, of the requests that are being read or answered
	Pages       Quota // open pages, each with at most one live game
	Inputs      Quota // bytes of the bodies, messages and files that are being read or worked on
	Answers     Quota // bytes that are being written
	Levels      Quota // bytes of the levels in live play
	Bots        Quota // processes of an arena's bots that people are playing

	quick, heavy *lane // for [Gate.Work]
	paced        *lane // for each [Pacer]; it leaves a core to everything else
	aliasKey     string
}

// New makes the gate for this machine. A process needs only one.
func New() *Gate {
	cores := parallel.Cores()
	return &Gate{
		Connections: Quota{Limit: connectionLimit(), Patience: time.Minute},
		Headers:     Quota{Limit: 32 << 20, Free: 8 << 10, Patience: time.Minute},
		Pages:       Quota{Limit: 500, Patience: 5 * time.Minute},
		Inputs:      Quota{Limit: 64 << 20, Free: chunkSize, Patience: 2 * time.Second, Wait: 10 * time.Second},
		Answers:     Quota{Limit: 128 << 20, Free: 16 << 10, Patience: 10 * time.Second},
		Levels:      Quota{Limit: 64 << 20, Free: 16 << 10, Patience: 5 * time.Minute},
		Bots:        Quota{Limit: 4 * cores, Patience: 10 * time.Second},

		quick:    &lane{places: cores, maxWaiting: 500 * cores, maxWait: waitTime},
		heavy:    &lane{places: cores, hasSpare: true, maxWaiting: 8 * cores, maxWait: waitTime},
		paced:    &lane{places: max(1, cores-1), maxWaiting: math.MaxInt, maxWait: math.MaxInt64},
		aliasKey: rand.Text(),
	}
}

// Work runs a job for the context's client. Unless it is known to be heavy it is tried briefly, and if that is not
// enough it is begun again among the heavy jobs. So it must heed its context, and be safe to run again.
// Beside the job's own errors there are [ErrBusy], [ErrFault] and the context's.
func (g *Gate) Work(ctx context.Context, kind Kind, heavy bool, job func(context.Context) error) error {
	within := func(limit time.Duration) func(context.Context) error {
		return func(ctx context.Context) error {
			ctx, cancel := context.WithTimeout(ctx, limit)
			defer cancel()
			return Guard(func() error { return job(ctx) })
		}
	}
	if !heavy {
		err := g.quick.run(ctx, kind, within(quickTime))
		if !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
			return err
		}
	}
	return g.heavy.run(ctx, kind, within(WorkTime))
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
