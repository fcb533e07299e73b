package solver

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time" //nolint:depguard // the solver, unlike the rules, shares out a budget of time

	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/search"
	"github.com/playfield/playfield/internal/rules/heed"
)

// widestShortCut is the most states in one search for a short cut.
const widestShortCut = 2_000_000

// race is guided searches of different tastes, side by side. Each shortens its own solution, and
// the others search on meanwhile, for they often find a better way to begin from.
type race struct {
	*solver
	memory int64 // for each search
	tooFew int   // moves
	over   atomic.Bool

	mutex     sync.Mutex
	best      []lock.Move
	reachable int       // how many states there are, once a search has seen them all
	closing   time.Time // set by the first solution, if there is a deadline
}

func (s *solver) race(ctx context.Context, memory int64, tooFew int) *race {
	tastes := search.Tastes()
	r := &race{solver: s, memory: memory / int64(len(tastes)), tooFew: tooFew}
	workers := min(s.Cores, len(tastes))
	together(workers, func(worker int) {
		var mine []search.Taste
		for i := worker; i < len(tastes); i += workers {
			mine = append(mine, tastes[i])
		}
		if moves := r.search(ctx, mine); moves != nil {
			runtime.GC() // the search's memory is wanted for shortening
			r.shorten(ctx, moves)
		}
	})
	return r
}

// search advances some searches in turn, until one has a solution or all must stop.
func (r *race) search(ctx context.Context, tastes []search.Taste) []lock.Move {
	const bytesPerState = 100 // roughly
	var searches []*search.Guided
	for _, taste := range tastes {
		searches = append(searches, search.NewGuided(r.lock, r.from, taste, int(r.memory/bytesPerState)))
	}
	for turn := 0; len(searches) > 0 && !r.over.Load() && heed.Err(ctx) == nil; turn++ {
		i := turn % len(searches)
		g := searches[i]
		if !g.Fits(r.stride(), r.memory) {
			searches = slices.Delete(searches, i, i+1)
			continue
		}
		before := g.States()
		g.Advance(r.stride())
		r.seen.Add(int64(g.States() - before))
		r.report()
		switch g.Status() {
		case search.Solved:
			return g.Solution()
		case search.Exhausted:
			r.mutex.Lock()
			r.reachable = g.States()
			r.mutex.Unlock()
			r.over.Store(true)
		}
	}
	return nil
}

// shorten may take up to half of the time that was left when the first solution was found.
func (r *race) shorten(ctx context.Context, moves []lock.Move) {
	closing := r.offer(ctx, moves)
	moves = search.Shorten(r.lock, r.from, moves, widestShortCut, func(sofar []lock.Move, bytes int64) bool {
		r.offer(ctx, sofar)
		r.report()
		return heed.Err(ctx) != nil || bytes > r.memory || !closing.IsZero() && time.Now().After(closing)
	})
	r.offer(ctx, moves)
	r.over.Store(true)
}

// offer keeps a solution if it is the best so far, and says when shortening must end.
func (r *race) offer(ctx context.Context, moves []lock.Move) time.Time {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if deadline, ok := ctx.Deadline(); ok && r.best == nil {
		r.closing = time.Now().Add(time.Until(deadline) / 2)
	}
	if r.best == nil || len(moves) < len(r.best) {
		r.best = moves
	}
	return r.closing
}

func (r *race) report() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.best == nil {
		r.tell(Guided, int(r.seen.Load()), r.tooFew)
	} else {
		r.tell(Shortening, int(r.seen.Load()), len(r.best))
	}
}
