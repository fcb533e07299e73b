// Package solver runs the searches on every core, within a budget of time and memory.
package solver

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time" //nolint:depguard // the solver, unlike the rules, shares out a budget of time

	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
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
	if exact.run(first); exact.Status() != search.Unfinished {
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

	result.Status, result.Moves = s.guide(whole, memory, result.AtLeast-1)
	if result.Status == search.Exhausted {
		return Result{Status: search.Exhausted, States: s.reachable}
	}
	result.States = int(s.seen.Load())
	if exact != nil && result.Status == search.Solved && exact.couldReach(whole, len(result.Moves)) {
		runtime.GC()
		before := exact.States()
		if exact.run(whole); exact.Status() == search.Solved {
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
	lock      *lock.Lock
	from      lock.State
	seen      atomic.Int64
	reachable int // how many states there are, once a guided search has seen them all
	telling   sync.Mutex
}

func (s *solver) tell(stage string, states, moves int) {
	if s.Progress != nil {
		s.telling.Lock()
		defer s.telling.Unlock()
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

// exactSearch is a breadth-first search whose batches are expanded on every core.
type exactSearch struct {
	search.Exact
	*solver
	engines []*physics.Engine
	batches []search.Batch
	spent   time.Duration
	totals  []int // by depth, the states within it
}

func (s *solver) newExact() *exactSearch {
	x := &exactSearch{solver: s, totals: []int{1}}
	x.Begin(s.lock, s.from)
	for range s.Cores {
		x.engines = append(x.engines, physics.New(s.lock))
	}
	round := 16 * s.Cores // batches between merges
	for round > 1 && !x.Fits(round*s.stride(), s.Memory/4) {
		round /= 2
	}
	x.batches = make([]search.Batch, round)
	return x
}

func (x *exactSearch) run(ctx context.Context) {
	began := time.Now()
	for x.Status() == search.Unfinished && ctx.Err() == nil && x.Fits(len(x.batches)*x.stride(), x.Memory) {
		taken := 0
		for taken < len(x.batches) && x.Take(&x.batches[taken], x.stride()) {
			taken++
		}
		var next atomic.Int64
		together(min(x.Cores, taken), func(worker int) {
			for i := int(next.Add(1)) - 1; i < taken; i = int(next.Add(1)) - 1 {
				x.Expand(&x.batches[i], x.engines[worker])
				x.Sift(&x.batches[i])
			}
		})
		for i := range taken {
			x.Merge(&x.batches[i])
		}
		if x.Depth() == len(x.totals) {
			x.totals = append(x.totals, x.States())
		}
		x.tell(Exact, x.States(), x.Depth())
	}
	x.spent += time.Since(began)
}

func (x *exactSearch) result() Result {
	r := Result{Status: x.Status(), States: x.States()}
	switch r.Status {
	case search.Solved:
		r.Shortest, r.Moves = true, x.Solution()
		r.AtLeast = len(r.Moves)
	case search.Unfinished:
		r.AtLeast = x.Depth() + 1
	}
	return r
}

// couldReach guesses, from how fast the states have been growing, whether there is time and room to
// search to a depth.
func (x *exactSearch) couldReach(ctx context.Context, depth int) bool {
	deadline, ok := ctx.Deadline()
	last := len(x.totals) - 1
	if !ok || last == 0 {
		return false
	}
	growth := float64(x.totals[last]) / float64(x.totals[last-1])
	more := float64(x.totals[last])*math.Pow(growth, float64(depth-last))/float64(x.States()) - 1
	return more*x.spent.Seconds() < time.Until(deadline).Seconds()
}

// guide runs guided searches of different tastes side by side until one has an answer.
func (s *solver) guide(ctx context.Context, memory int64, tooFew int) (search.Status, []lock.Move) {
	tastes := search.Tastes()
	workers := min(s.Cores, len(tastes))
	racing, finish := context.WithCancel(ctx)
	defer finish()
	var once sync.Once
	status, moves := search.Unfinished, []lock.Move(nil)
	together(workers, func(worker int) {
		// With fewer cores than tastes, a worker takes several in turn.
		var mine []*search.Guided
		each := memory / int64(len(tastes))
		for i := worker; i < len(tastes); i += workers {
			mine = append(mine, search.NewGuided(s.lock, s.from, tastes[i], int(each/100)))
		}
		for turn := 0; racing.Err() == nil && len(mine) > 0; turn++ {
			g := mine[turn%len(mine)]
			if !g.Fits(s.stride(), each) {
				mine = slices.DeleteFunc(mine, func(other *search.Guided) bool { return other == g })
				continue
			}
			before := g.States()
			g.Advance(s.stride())
			s.tell(Guided, int(s.seen.Add(int64(g.States()-before))), tooFew)
			if g.Status() != search.Unfinished {
				once.Do(func() {
					if status, s.reachable = g.Status(), g.States(); status == search.Solved {
						moves = g.Solution()
					}
				})
				finish()
			}
		}
	})
	if status == search.Solved {
		runtime.GC()
		moves = s.shorten(ctx, memory, moves)
	}
	return status, moves
}

func (s *solver) shorten(ctx context.Context, memory int64, moves []lock.Move) []lock.Move {
	const widest = 2_000_000 // states in one search for a short cut
	ctx, cancel := share(ctx, 0.5)
	defer cancel()
	return search.Shorten(s.lock, s.from, moves, widest, func(length int, bytes int64) bool {
		s.tell(Shortening, int(s.seen.Load()), length)
		return ctx.Err() != nil || bytes > memory
	})
}
