package task

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/contest/outcome"
)

// Local is the [Runner] that plays on this machine.
type Local struct {
	Machine
	Jobs        int                                    // games at once, of those with no model; at most one a core
	Concurrency int                                    // games at once, of those with a model
	Journal     func(id string) (agent.Journal, error) // opens the journal of a model's game, by the task's id
}

// Run implements [Runner]. When a provider fails or the cap on tokens is reached, no further model
// is begun, but no answer under way is thrown away, and all other games are played.
func (l Local) Run(ctx context.Context, tasks []Task, done func(outcome.Outcome) error) error {
	var mutex sync.Mutex
	finish := func(o outcome.Outcome) error {
		mutex.Lock()
		defer mutex.Unlock()
		return done(o)
	}
	playWithoutModel := func(ctx context.Context, t Task) error {
		o, err := l.Play(ctx, t, nil)
		if err != nil {
			return err
		}
		return finish(o)
	}
	var halt atomic.Pointer[error] // the first failure of a model's game
	playWithModel := func(ctx context.Context, t Task) error {
		if halt.Load() != nil {
			return nil
		}
		journal, err := l.Journal(t.ID)
		if err != nil {
			return err
		}
		o, err := l.Play(ctx, t, journal)
		if err != nil {
			halt.CompareAndSwap(nil, &err)
			return nil
		}
		return finish(o)
	}

	jobs := min(cmp.Or(l.Jobs, parallel.Cores()), parallel.Cores())
	both, ctx := errgroup.WithContext(ctx)
	both.Go(func() error { return playEach(ctx, tasks, false, jobs, playWithoutModel) })
	both.Go(func() error { return playEach(ctx, tasks, true, max(l.Concurrency, 1), playWithModel) })
	err := both.Wait()
	if err != nil || halt.Load() == nil {
		return err
	}
	return *halt.Load()
}

// playEach plays the tasks that have a model, or those that have none, up to limit at once.
func playEach(ctx context.Context, tasks []Task, model bool, limit int, play func(context.Context, Task) error) error {
	group, playing := errgroup.WithContext(ctx)
	group.SetLimit(limit)
	for _, t := range tasks {
		if t.HasModel() == model && playing.Err() == nil {
			group.Go(func() error { return play(playing, t) })
		}
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
