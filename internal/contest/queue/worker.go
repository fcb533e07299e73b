package queue

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	leaseTime  = 15 * time.Second
	renewEvery = leaseTime / 5
	// jobTime is the age at which River hands a job out again. That matters only if its worker
	// died before it took the lease.
	jobTime = 20 * time.Second
)

// passTime is how long a task that this release cannot play is left for other workers.
const passTime = 5 * time.Second

var (
	errSliceOver = errors.New("the job has had its time")
	errLeaseLost = errors.New("the task is no longer ours")
)

// Worker plays tasks from the queue.
type Worker struct {
	*Queue
	Machine task.Machine
	Jobs    int           // games at once
	Slice   time.Duration // after which a model's episode goes on as a new job; half of River's limit if 0
	// Played, if set, is told of each game that this worker stores.
	Played func(task.Task)

	passed sync.Map // the reasons for which it has left tasks to others
}

// Work plays until the context is done, and then hands back the games that it has begun.
func (w *Worker) Work(ctx context.Context) error {
	queues := map[string]river.QueueConfig{riverQueue: {MaxWorkers: w.Jobs}}
	if w.Machine.Jail != nil {
		queues[jailQueue] = queues[riverQueue]
	}
	workers, places := river.NewWorkers(), make(chan struct{}, w.Jobs) // which the queues share
	river.AddWorker(workers, river.WorkFunc(func(_ context.Context, j *river.Job[job]) error {
		places <- struct{}{}
		defer func() { <-places }()
		return w.work(ctx, j.Args.Task) // not under the job's context, since the lease keeps a long game safe
	}))
	client, err := river.NewClient(riverpgxv5.New(w.pool), &river.Config{
		Queues: queues, Workers: workers, Logger: discardLogger(),
		JobTimeout: jobTime, RescueStuckJobsAfter: jobTime, FetchCooldown: river.FetchCooldownMin, Schema: w.schema,
		// Behind a pooler, LISTEN would stay on a connection that goes on to serve other clients.
		PollOnly: true, FetchPollInterval: pollEvery,
	})
	if err != nil {
		return err
	}
	if err := client.Start(context.WithoutCancel(ctx)); err != nil {
		return err
	}
	name := rand.Text()
	for tidied := time.Now(); ctx.Err() == nil; {
		w.announce(ctx, name, w.Jobs)
		if time.Since(tidied) > tidyEvery {
			w.tidy(ctx, tidied)
			tidied = time.Now()
		}
		// Queue again each task whose lease has lapsed. A failure here is made good on the next round.
		_ = w.enqueue(ctx, `UPDATE {tasks} SET holder = NULL, held_till = NULL WHERE held_till < now() RETURNING id`)
		_ = sleep(ctx, renewEvery)
	}
	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	w.announce(stopping, name, 0)
	_ = client.Stop(stopping) // River or a lapsed lease hands out again any job that is left unfinished
	return nil
}

// work takes a task's lease, if it is still to be played, and gives it up with an outcome or without.
func (w *Worker) work(ctx context.Context, id string) error {
	l := &lease{Queue: w.Queue, task: id, holder: rand.Text()}
	taken, err := w.exec(ctx, `UPDATE {tasks} SET holder = $2, held_till = now() + $3
		WHERE id = $1 AND wanted AND outcome IS NULL AND failures < $4 AND (holder IS NULL OR holder = $2)`,
		id, l.holder, leaseTime, maxFailures)
	if !taken {
		return err
	}
	playing, stop := context.WithCancel(ctx)
	go l.renew(playing, stop)
	t := task.Task{ID: id} // until it has been read
	o, err := w.play(playing, l, &t)
	interrupted := playing.Err() != nil
	stop()

	if ctx.Err() != nil { // the worker is shutting down, so allow a little time to store the outcome or hand back
		var cancel func()
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
		defer cancel()
	}
	switch {
	case err == nil:
		stored, err := w.exec(ctx, `UPDATE {tasks} SET outcome = $2, holder = NULL, held_till = NULL
			WHERE id = $1 AND outcome IS NULL AND (wanted OR holder = $3)`, id, files.Pack(wire.Marshal(o)), l.holder)
		if stored && w.Played != nil {
			w.Played(t)
		}
		return err
	case errors.Is(err, task.ErrVersions):
		return w.pass(ctx, l, err)
	case interrupted, errors.Is(err, errSliceOver), errors.Is(err, errLeaseLost):
		return l.handBack(ctx)
	}
	w.warn("cannot play %s: %v", t.ID, err)
	return l.fail(ctx, err)
}

// pass leaves a task to workers of other releases. Its job comes up again later, and no failure is counted.
func (w *Worker) pass(ctx context.Context, l *lease, reason error) error {
	_, told := w.passed.LoadOrStore(reason.Error(), true)
	if !told {
		w.warn("leaving games that were queued under other versions of the rules or players: %v", reason)
	}
	_, err := w.exec(ctx, `UPDATE {tasks} SET holder = NULL, held_till = NULL WHERE id = $1 AND holder = $2`,
		l.task, l.holder)
	return cmp.Or(err, river.JobSnooze(passTime))
}

// play reads a leased task into t, and plays it. A panic is an error like any other, so that it is counted.
func (w *Worker) play(ctx context.Context, l *lease, t *task.Task) (o outcome.Outcome, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error, please report it: %v", fault)
		}
	}()
	var text []byte
	err = w.scan(ctx, &text, `SELECT task FROM {tasks} WHERE id = $1`, l.task)
	if err == nil {
		err = json.Unmarshal(text, t)
	}
	if err == nil && t.Game == "" {
		err = errors.New("it names no game")
	}
	if err != nil {
		return o, fmt.Errorf("reading the task: %w", err)
	}
	_, err = t.Rules()
	if err == nil {
		err = w.fetchBundles(ctx, *t)
	}
	if err == nil && t.HasModel() {
		err = l.load(ctx)
	}
	if err != nil {
		return o, err
	}
	if !t.HasProgram() { // a new job plays the game again up to where it stood, and a program may then play otherwise
		l.until = time.Now().Add(cmp.Or(w.Slice, jobTime/2))
	}
	return w.Machine.Resume(ctx, *t, l)
}

func (w *Worker) fetchBundles(ctx context.Context, t task.Task) error {
	for _, seat := range t.Seats {
		if seat.Bundle == "" || w.Machine.Bundles.Has(seat.Bundle) {
			continue
		}
		var packed []byte
		if err := w.scan(ctx, &packed, `SELECT packed FROM {bundles} WHERE hash = $1`, seat.Bundle); err != nil {
			return fmt.Errorf("fetching %s: %w", seat.Name, err)
		}
		if err := w.Machine.Bundles.Receive(seat.Bundle, packed); err != nil {
			return err
		}
	}
	return nil
}
