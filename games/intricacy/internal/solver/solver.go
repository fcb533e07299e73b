// Package solver runs the searches on every core, within a budget of time and memory.
package solver

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time" //nolint:depguard // the solver, unlike the rules, shares out a budget of time

	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/search"
)

// Budget is what the solver may use, besides the time until its context's deadline.
type Budget struct {
	Memory int64 // bytes
	Cores  int
	// Progress, if set, is called often, though never twice at once.
	Progress func(stage string, states, moves int)
}

// The stages, with what Progress means by moves in each.
const (
	Exact      = "exact"      // a number of moves that is known not to be enough
	Guided     = "guided"     // the same
	Shortening = "shortening" // the length of the solution that is being shortened
)

// Result is what the solver found out.
type Result struct {
	Status   search.Status
	Shortest bool
	Moves    []lock.Move
	States   int // seen, summed over the searches
	AtLeast  int // no solution has fewer moves
}

// Solve searches exactly for a third of the time. If that does not settle the matter it turns to
// guided searches, and shortens what they find; and if the rest of the time then looks enough for
// the exact search to finish, that goes on. When the context ends it returns what it has.
func Solve(ctx context.Context, l *lock.Lock, from lock.State, budget Budget) Result {
	s := &solver{Budget: budget, lock: l, from: from}
	whole, cancel := share(ctx, 0.95) // the rest is for stopping
	defer cancel()

	exact := s.newExact()
	first, cancel := share(whole, 1.0/3)
	defer cancel()
	exact.run(first)
	if exact.Status() != search.Unfinished {
		return exact.result()
	}
	result := exact.result()
	if whole.Err() != nil {
		return result
	}
	s.seen.Store(int64(result.States))
	memory := s.Memory / 2
	if !exact.Fits(0, memory) {
		exact, memory = nil, s.Memory
		runtime.GC()
	}

	r := s.race(whole, memory, result.AtLeast-1)
	if r.reachable > 0 {
		return Result{Status: search.Exhausted, States: r.reachable}
	}
	result.States = int(s.seen.Load())
	if r.best != nil {
		result.Status, result.Moves = search.Solved, r.best
	}
	if exact != nil && result.Status == search.Solved && exact.couldReach(whole, len(result.Moves)) {
		runtime.GC()
		before := exact.States()
		exact.run(whole)
		if exact.Status() == search.Solved {
			return exact.result()
		}
		result.States, result.AtLeast = result.States+exact.States()-before, exact.Depth()+1
	}
	return result
}

// share is a context that ends after a part of the time that its parent has left.
func share(ctx context.Context, part float64) (context.Context, context.CancelFunc) {
	deadline, ok := ctx.Deadline()
	if !ok {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Duration(part*float64(time.Until(deadline))))
}

type solver struct {
	Budget
	lock *lock.Lock
	from lock.State
	seen atomic.Int64
}

func (s *solver) tell(stage string, states, moves int) {
	if s.Progress != nil {
		s.Progress(stage, states, moves)
	}
}

// stride is how many states to expand between looks at the context: fewer where ticks are slow.
func (s *solver) stride() int { return max(1, 256/(1+len(s.lock.Springs)*len(s.lock.Springs)/200)) }

// together runs a function on n goroutines, and waits for them.
func together(n int, do func(worker int)) {
	var group sync.WaitGroup
	for worker := 1; worker < n; worker++ {
		group.Go(func() { do(worker) })
	}
	do(0)
	group.Wait()
}
