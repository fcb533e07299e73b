package queue

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	batch      = 200       // tasks queued or collected at once
	maxOutcome = 256 << 20 // bytes, once unpacked
	pollEvery  = 200 * time.Millisecond
	stallTime  = 20 * time.Second // with nothing played for this long, the user is told
)

// Runner is the [task.Runner] that leaves the playing to workers. If it is interrupted they play
// on, and the next one for the same run collects their games.
type Runner struct {
	*Queue
	Name    string // of the run
	Bundles bundle.Folder
	Tokens  int64 // withdraw models' games once they have used this many more, over all calls of Run; 0 for no cap

	patient bool // say nothing of games that take long
}

// rowID names a task's row. A model's answers are filed under it, so for a given task it must never change.
func rowID(run string, t task.Task) string {
	versions := t.Versions.String()
	if t.Versions.AreFirst() {
		versions = "playfield_a85eaa968df7ab67" // as the first release named them
	}
	t.Versions = task.Versions{}
	return run + "-" + task.Hash([]any{t, versions})
}

// Run implements [task.Runner]. A model's game that fails holds back only those that [task.Failures] says are not
// worth playing.
func (r Runner) Run(ctx context.Context, tasks []task.Task, done func(outcome.Outcome) error) error {
	w, ids := &watch{Runner: r, waiting: map[string]task.Task{}, done: done}, make([]string, len(tasks))
	for i, t := range tasks {
		ids[i] = rowID(r.Name, t)
		w.waiting[ids[i]] = t
	}
	_, err := r.tokensUsed(ctx)
	if err == nil {
		err = r.submit(ctx, ids, w.waiting)
	}
	for progress := time.Now(); err == nil && len(w.waiting) > 0; {
		left := len(w.waiting)
		err = w.collect(ctx)
		if err == nil {
			err = w.withdraw(ctx)
		}
		if err != nil || len(w.waiting) < left {
			progress = time.Now()
			continue
		}
		if !r.patient && time.Since(progress) > stallTime {
			progress = time.Now().Add(10 * time.Minute)
			r.warn("no game has finished for %v; is 'playfield worker' of this release running on the same --db?", stallTime)
		}
		err = sleep(ctx, pollEvery)
	}
	return cmp.Or(err, w.failures.Err())
}

// tokensUsed counts from the first time that it is asked about the run. It is 0 if there is no cap.
func (r Runner) tokensUsed(ctx context.Context) (tokens int64, err error) {
	if r.Tokens == 0 {
		return 0, nil
	}
	err = r.scan(ctx, &tokens, `SELECT coalesce(sum(tokens), 0)::bigint FROM {exchanges} WHERE run = $1`, r.Name)
	if err != nil {
		return 0, err
	}
	before, _ := r.usedBefore.LoadOrStore(r.Name, tokens)
	return tokens - before.(int64), nil
}

// keepOnly withdraws the run's other tasks. What was stored of them stays, in case they are wanted again.
func (r Runner) keepOnly(ctx context.Context, ids []string) error {
	_, err := r.exec(ctx, `UPDATE {tasks} SET wanted = false
		WHERE run = $1 AND wanted AND id NOT IN (SELECT unnest($2::text[]))`, r.Name, ids)
	return err
}

func (r Runner) submit(ctx context.Context, ids []string, tasks map[string]task.Task) error {
	if err := errors.Join(r.sendBundles(ctx, tasks), r.keepOnly(ctx, ids)); err != nil {
		return err
	}
	for ids := range slices.Chunk(ids, batch) {
		texts := make([][]byte, len(ids))
		for i, id := range ids {
			texts[i] = wire.Marshal(tasks[id])
		}
		err := r.withRetry(ctx, func() error {
			return r.enqueue(ctx, `INSERT INTO {tasks} (id, run, task, wanted)
				SELECT id, $1, task, true FROM unnest($2::text[], $3::bytea[]) AS given (id, task)
				ON CONFLICT (id) DO UPDATE SET task = excluded.task, wanted = true, failures = 0
				RETURNING id`, r.Name, ids, texts)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (r Runner) sendBundles(ctx context.Context, tasks map[string]task.Task) error {
	sent := map[string]bool{"": true}
	for _, t := range tasks {
		for _, seat := range t.Seats {
			if sent[seat.Bundle] {
				continue
			}
			if err := r.sendBundle(ctx, seat.Bundle); err != nil {
				return err
			}
			sent[seat.Bundle] = true
		}
	}
	return nil
}

// sendBundle sends a bundle, unless the database has it whole.
func (r Runner) sendBundle(ctx context.Context, hash string) error {
	var whole bool
	err := r.scan(ctx, &whole, `SELECT EXISTS (SELECT FROM {bundles}
		WHERE hash = $1 AND starts_with(encode(sha256(packed), 'hex'), hash))`, hash)
	if err != nil || whole {
		return err
	}
	packed, err := r.Bundles.Packed(hash)
	if err == nil {
		_, err = r.exec(ctx, `INSERT INTO {bundles} VALUES ($1, $2) ON CONFLICT (hash) DO UPDATE SET packed = $2`,
			hash, packed)
	}
	return err
}
