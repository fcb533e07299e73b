package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/play/match"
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
	Tokens  int64 // stop the workers once models have used this many more; 0 for no cap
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

// Run implements [task.Runner].
func (r Runner) Run(ctx context.Context, tasks []task.Task, done func(outcome.Outcome) error) error {
	waiting, ids := map[string]task.Task{}, make([]string, len(tasks))
	for i, t := range tasks {
		ids[i] = rowID(r.Name, t)
		waiting[ids[i]] = t
	}
	before, err := r.tokensUsed(ctx)
	if err == nil {
		err = r.submit(ctx, ids, waiting)
	}
	for progress := time.Now(); err == nil && len(waiting) > 0; {
		left := len(waiting)
		err = r.collect(ctx, waiting, done)
		if err != nil || len(waiting) == 0 {
			break
		}
		if used, _ := r.tokensUsed(ctx); r.Tokens > 0 && used-before >= r.Tokens {
			return errors.Join(llm.ErrTokenCap, r.keepOnly(ctx, nil))
		}
		if len(waiting) < left {
			progress = time.Now()
			continue
		}
		if time.Since(progress) > stallTime {
			progress = time.Now().Add(10 * time.Minute)
			r.warn("no game has finished for %v; is 'playfield worker' of this release running on the same --db?", stallTime)
		}
		err = sleep(ctx, pollEvery)
	}
	return err
}

func (r Runner) tokensUsed(ctx context.Context) (tokens int64, err error) {
	if r.Tokens > 0 {
		err = r.scan(ctx, &tokens, `SELECT coalesce(sum(tokens), 0)::bigint FROM playfield_exchanges WHERE run = $1`, r.Name)
	}
	return tokens, err
}

// keepOnly withdraws the run's other tasks. What was stored of them stays, in case they are wanted again.
func (r Runner) keepOnly(ctx context.Context, ids []string) error {
	_, err := r.exec(ctx, `UPDATE playfield_tasks SET wanted = false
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
			return r.enqueue(ctx, `INSERT INTO playfield_tasks (id, run, task, wanted)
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
			packed, err := r.Bundles.Packed(seat.Bundle)
			if err == nil {
				_, err = r.exec(ctx, `INSERT INTO playfield_bundles VALUES ($1, $2) ON CONFLICT (hash)
					DO UPDATE SET packed = $2 WHERE playfield_bundles.packed != $2`, seat.Bundle, packed)
			}
			if err != nil {
				return err
			}
			sent[seat.Bundle] = true
		}
	}
	return nil
}

// finished is a task that has an outcome, or that has failed too often.
type finished struct {
	ID      string
	Outcome []byte
	Failure string
}

// collect hands over some finished tasks, and only then frees their outcomes.
func (r Runner) collect(ctx context.Context, waiting map[string]task.Task, done func(outcome.Outcome) error) error {
	var ready []finished
	err := r.withRetry(ctx, func() (err error) {
		// The first condition on failures repeats that of the partial index, so that Postgres uses the index.
		rows, _ := r.pool.Query(ctx, `SELECT id, outcome, coalesce(failure, '') FROM playfield_tasks
			WHERE run = $1 AND wanted AND (outcome IS NOT NULL OR failures > 0) AND (outcome IS NOT NULL OR failures >= $2)
			ORDER BY outcome IS NULL LIMIT $3`, r.Name, maxFailures, batch)
		ready, err = pgx.CollectRows(rows, pgx.RowToStructByPos[finished])
		return err
	})
	var ids []string
	for i := 0; err == nil && i < len(ready); i++ {
		row := ready[i]
		taken := true // a row that this run does not wait for is only freed
		if t, ok := waiting[row.ID]; ok {
			taken, err = r.take(ctx, t, row, done)
		}
		if taken {
			ids = append(ids, row.ID)
			delete(waiting, row.ID)
		}
	}
	if len(ids) > 0 {
		_, freeErr := r.exec(ctx, `UPDATE playfield_tasks SET wanted = false, outcome = NULL WHERE id = ANY($1)`, ids)
		err = errors.Join(err, freeErr)
	}
	return err
}

// take hands over one task's outcome. One that cannot be read counts as a failure, and is played again.
func (r Runner) take(ctx context.Context, t task.Task, row finished, done func(outcome.Outcome) error) (bool, error) {
	if row.Outcome == nil {
		failed := fmt.Errorf("workers failed %d times to play %s: %s", maxFailures, t.ID, row.Failure)
		return false, errors.Join(failed, r.keepOnly(ctx, nil))
	}
	o, unpackErr := unpack(t, row.Outcome)
	if unpackErr != nil {
		r.warn("%s: %v", t.ID, unpackErr)
		return false, r.withRetry(ctx, func() error {
			return r.enqueue(ctx, `UPDATE playfield_tasks SET outcome = NULL, failures = failures + 1, failure = $2
				WHERE id = $1 RETURNING id`, row.ID, fmt.Sprintf("%q", unpackErr))
		})
	}
	err := done(o)
	return err == nil, err
}

// unpack reads the outcome that a worker of any release stored. Its record is rebuilt here, since workers of the
// first release stored none.
func unpack(t task.Task, packed []byte) (o outcome.Outcome, err error) {
	text, err := files.Unpack(packed, maxOutcome)
	if err == nil {
		err = json.Unmarshal(text, &o)
	}
	seats := len(t.Seats)
	unseated := func(f match.Fault) bool { return f.Seat < 0 || f.Seat >= seats }
	switch {
	case err != nil:
		return o, fmt.Errorf("a worker's result cannot be read: %w", err)
	case o.Replay == nil || len(o.Replay.Scores) != seats || len(o.Logs) != seats ||
		slices.ContainsFunc(o.Faults, unseated):
		return o, errors.New("a worker's result does not fit its task")
	}
	return t.Complete(o), nil
}
