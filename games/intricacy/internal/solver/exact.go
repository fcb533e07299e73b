package solver

import (
	"context"
	"math"
	"sync/atomic"
	"time" //nolint:depguard // the solver, unlike the rules, shares out a budget of time

	"github.com/playfield/playfield/games/intricacy/internal/physics"
	"github.com/playfield/playfield/games/intricacy/internal/search"
	"github.com/playfield/playfield/internal/rules/heed"
)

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
	for x.Status() == search.Unfinished && heed.Err(ctx) == nil && x.Fits(len(x.batches)*x.stride(), x.Memory) {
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
