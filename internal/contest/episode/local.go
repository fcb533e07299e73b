package episode

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/parallel"
)

// Local is the [Runner] that plays on this machine.
type Local struct {
	Venue
	Jobs        int                               // games at once, of those with no model; at most one a core
	Concurrency int                               // games at once, of those with a model
	Journal     func(Task) (agent.Journal, error) // opens a model's
}

// Run implements [Runner]. When a provider fails or the cap on tokens is reached, no further model
// is begun, but no answer under way is thrown away, and all other games are played.
func (l Local) Run(ctx context.Context, tasks []Task, done func(Task, Outcome) error) error {
	var byCore, byModel []Task
	for _, task := range tasks {
		if task.HasModel() {
			byModel = append(byModel, task)
		} else {
			byCore = append(byCore, task)
		}
	}
	var mutex sync.Mutex
	finish := func(task Task, o Outcome) error {
		mutex.Lock()
		defer mutex.Unlock()
		return done(task, o)
	}
	var halt atomic.Pointer[error]
	group, ctx := errgroup.WithContext(ctx)
	share(ctx, group, byCore, min(cmp.Or(l.Jobs, parallel.Cores()), parallel.Cores()), func(task Task) error {
		o, err := l.Play(ctx, task, nil)
		if err != nil {
			return err
		}
		return finish(task, o)
	})
	share(ctx, group, byModel, l.Concurrency, func(task Task) error {
		if halt.Load() != nil {
			return nil
		}
		journal, err := l.Journal(task)
		if err != nil {
			return err
		}
		o, err := l.Play(ctx, task, journal)
		if err != nil {
			halt.CompareAndSwap(nil, &err)
			return nil
		}
		return finish(task, o)
	})
	if err := group.Wait(); err != nil || halt.Load() == nil {
		return err
	}
	return *halt.Load()
}

func share(ctx context.Context, group *errgroup.Group, tasks []Task, workers int, play func(Task) error) {
	var begun atomic.Int64
	for range max(workers, 1) {
		group.Go(func() error {
			for i := begun.Add(1) - 1; i < int64(len(tasks)); i = begun.Add(1) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := play(tasks[i]); err != nil {
					return err
				}
			}
			return nil
		})
	}
}
