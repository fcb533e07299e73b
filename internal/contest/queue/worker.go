package queue

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/contest/episode"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	leaseTime  = 15 * time.Second
	renewEvery = leaseTime / 5
	// jobTime is the age at which River hands a job out again. That matters only if its worker
	// died before it took the lease.
	jobTime = 20 * time.Second
)

var (
	errSliceOver = errors.New("the job has had its time")
	errLeaseLost = errors.New("the task is no longer ours")
)

// Worker plays tasks from the queue.
type Worker struct {
	*Queue
	Venue episode.Venue
	Jobs  int           // games at once
	Slice time.Duration // after which a model's episode goes on as a new job; half of River's limit if 0
	// Played, if set, is told of each game that this worker stores.
	Played func(episode.Task)

	client *river.Client[pgx.Tx]
}

// Work plays until the context is done, and then hands back the games that it has begun.
func (w *Worker) Work(ctx context.Context) (err error) {
	workers := river.NewWorkers()
	// The play is under our context, not the job's, since the lease keeps a long game safe.
	river.AddWorker(workers, river.WorkFunc(func(_ context.Context, j *river.Job[job]) error { return w.work(ctx, j.Args.Task) }))
	w.client, err = river.NewClient(riverpgxv5.New(w.pool), &river.Config{
		Queues: map[string]river.QueueConfig{w.name: {MaxWorkers: w.Jobs}}, Workers: workers, Logger: quiet(),
		JobTimeout: jobTime, RescueStuckJobsAfter: jobTime, FetchCooldown: river.FetchCooldownMin,
	})
	if err != nil {
		return err
	}
	if err := w.client.Start(context.WithoutCancel(ctx)); err != nil {
		return err
	}
	for foreign := false; ctx.Err() == nil; _ = sleep(ctx, renewEvery) {
		// A failure here is made good on the next round.
		_ = w.enqueue(ctx, w.client, `UPDATE playfield_tasks SET holder = NULL, held_till = NULL WHERE held_till < now() RETURNING id, queue`)
		told := foreign
		_ = w.scan(ctx, &foreign, `SELECT EXISTS (SELECT FROM playfield_tasks WHERE wanted AND outcome IS NULL AND queue != $1)`, w.name)
		if foreign && !told {
			w.warn("refusing games that were queued under other versions of the rules; run the same release of playfield everywhere")
		}
	}
	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	_ = w.client.Stop(stopping) // whatever it cannot finish is rescued
	return nil
}

// lease is a worker's hold on a task, and the journal of its model.
type lease struct {
	*Queue
	task, holder string
	until        time.Time // the end of this job's slice
	past         []agent.Exchange
}

func (w *Worker) work(ctx context.Context, id string) error {
	l := &lease{Queue: w.Queue, task: id, holder: rand.Text(), until: time.Now().Add(cmp.Or(w.Slice, jobTime/2))}
	var text []byte
	err := w.scan(ctx, &text, `UPDATE playfield_tasks SET holder = $2, held_till = now() + $3
		WHERE id = $1 AND wanted AND outcome IS NULL AND failures < $4 AND (holder IS NULL OR holder = $2) RETURNING task`,
		id, l.holder, leaseTime, maxFailures)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	playing, stop := context.WithCancel(ctx)
	go l.renew(playing, stop)
	task, outcome, err := w.play(playing, l, text)
	interrupted := playing.Err() != nil
	stop()

	if ctx.Err() != nil { // we are shutting down, and have a moment to say so
		var cancel func()
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
		defer cancel()
	}
	if err == nil {
		stored, err := w.exec(ctx, `UPDATE playfield_tasks SET outcome = $2, holder = NULL, held_till = NULL
			WHERE id = $1 AND outcome IS NULL AND (wanted OR holder = $3)`, id, pack(outcome), l.holder)
		if stored && w.Played != nil {
			w.Played(task)
		}
		return err
	}
	var failure *string
	if !interrupted && !errors.Is(err, errSliceOver) && !errors.Is(err, errLeaseLost) {
		failure = new(fmt.Sprintf("%q", err))
		w.warn("cannot play %s: %v", task.ID, err)
	}
	return w.persist(ctx, func() error {
		return w.enqueue(ctx, w.client, `UPDATE playfield_tasks SET holder = NULL, held_till = NULL,
			failures = failures + ($3::text IS NOT NULL)::int, failure = coalesce($3, failure)
			WHERE id = $1 AND holder = $2 RETURNING id, queue`, id, l.holder, failure)
	})
}

func (w *Worker) play(ctx context.Context, l *lease, text []byte) (task episode.Task, outcome episode.Outcome, err error) {
	if err := json.Unmarshal(text, &task); err != nil {
		return task, outcome, err
	}
	for _, seat := range task.Seats {
		if seat.Bundle == "" || w.Venue.Shelf.Has(seat.Bundle) {
			continue
		}
		var packed []byte
		if err := w.scan(ctx, &packed, `SELECT packed FROM playfield_bundles WHERE hash = $1`, seat.Bundle); err != nil {
			return task, outcome, fmt.Errorf("fetching %s: %w", seat.Name, err)
		}
		if err := w.Venue.Shelf.Receive(seat.Bundle, packed); err != nil {
			return task, outcome, err
		}
	}
	if task.HasModel() {
		err = l.load(ctx)
	}
	if err == nil {
		outcome, err = w.Venue.Play(ctx, task, l)
	}
	return task, outcome, err
}

// renew keeps the lease, and stops the play if another worker has taken it.
func (l *lease) renew(ctx context.Context, stop func()) {
	for sleep(ctx, renewEvery) == nil {
		held, err := l.exec(ctx, `UPDATE playfield_tasks SET holder = $2, held_till = now() + $3
			WHERE id = $1 AND outcome IS NULL AND (holder = $2 OR holder IS NULL AND wanted)`, l.task, l.holder, leaseTime)
		if err == nil && !held {
			stop()
		}
	}
}

func (l *lease) load(ctx context.Context) error {
	var texts [][]byte
	err := l.scan(ctx, &texts, `SELECT ARRAY(SELECT exchange FROM playfield_exchanges WHERE task = $1 ORDER BY number)`, l.task)
	l.past = make([]agent.Exchange, len(texts))
	for i, text := range texts {
		err = errors.Join(err, json.Unmarshal(text, &l.past[i]))
	}
	return err
}

func (l *lease) Past() []agent.Exchange { return l.past }

// Add stores an answer first, whatever has become of the lease, since it has been paid for.
func (l *lease) Add(ctx context.Context, e agent.Exchange) error {
	var goOn bool
	err := l.scan(ctx, &goOn, `WITH stored AS (
			INSERT INTO playfield_exchanges SELECT id, $3, run, $4, $5 FROM playfield_tasks WHERE id = $1
			ON CONFLICT DO NOTHING RETURNING task)
		SELECT EXISTS (SELECT FROM playfield_tasks JOIN stored ON id = stored.task WHERE wanted AND holder = $2)`,
		l.task, l.holder, len(l.past), e.InputTokens+e.OutputTokens, []byte(wire.Marshal(e)))
	l.past = append(l.past, e)
	switch {
	case err != nil:
		return err
	case !goOn:
		return errLeaseLost
	case time.Now().After(l.until):
		return errSliceOver
	}
	return nil
}
