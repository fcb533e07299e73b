package task

import (
	"cmp"
	"context"
	"slices"
	"sync"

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

// Run implements [Runner]. A model's game that fails holds back only those that [Failures] says are not worth
// beginning, and no answer under way is thrown away.
func (l Local) Run(ctx context.Context, tasks []Task, done func(outcome.Outcome) error) error {
	var mutex sync.Mutex
	finish := func(o outcome.Outcome) error {
		mutex.Lock()
		defer mutex.Unlock()
		return done(o)
	}
	jobs := min(cmp.Or(l.Jobs, parallel.Cores()), parallel.Cores())
	cores := make(chan int, jobs) // the numbers of those that are free
	for core := range jobs {
		cores <- core
	}
	// Where models meet programs, a model's game takes a core too, so that no more programs run than there are cores.
	mixed := slices.ContainsFunc(tasks, func(t Task) bool { return t.HasModel() && t.HasProgram() })
	var failures Failures
	onCore := func(ctx context.Context, t Task) (o outcome.Outcome, played bool, err error) {
		if mixed || !t.HasModel() {
			core := <-cores
			defer func() { cores <- core }()
			if l.Jail != nil && t.HasProgram() { // which is quicker, and keeps a busy bot off other games' cores
				defer parallel.PinToCore(core, jobs)()
			}
		}
		if failures.HoldBack(t) {
			return o, false, nil
		}
		o, err = l.play(ctx, t)
		if t.HasModel() {
			failures.Note(t, err)
		}
		return o, true, err
	}
	play := func(ctx context.Context, t Task) error {
		o, played, err := onCore(ctx, t)
		switch {
		case !played, err != nil && t.HasModel():
			return nil
		case err != nil:
			return err
		}
		return finish(o)
	}
	both, ctx := errgroup.WithContext(ctx)
	// One game more than there are cores is under way, so that no core waits while a result is written to disk.
	both.Go(func() error { return playEach(ctx, tasks, false, jobs+1, play) })
	both.Go(func() error { return playEach(ctx, tasks, true, max(l.Concurrency, 1), play) })
	if err := both.Wait(); err != nil {
		return err
	}
	return failures.Err()
}

func (l Local) play(ctx context.Context, t Task) (outcome.Outcome, error) {
	if !t.HasModel() {
		return l.Play(ctx, t, nil)
	}
	journal, err := l.Journal(t.ID)
	if err != nil {
		return outcome.Outcome{}, err
	}
	return l.Resume(ctx, t, journal)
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
