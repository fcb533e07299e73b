package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/play/match"
)

// watch follows the tasks of one call of [Runner.Run] to their ends.
type watch struct {
	Runner
	waiting  map[string]task.Task // by row
	done     func(outcome.Outcome) error
	failures task.Failures
	failed   bool // failures has news that withdraw has not acted on
}

// finished is a task that has an outcome, or that has failed too often.
type finished struct {
	ID      string
	Outcome []byte
	Failure string
	// ProviderFailure is an [llm.Error] as JSON, or nil.
	ProviderFailure []byte
}

// err is why a model's game has no outcome.
func (row finished) err() error {
	var failed llm.Error
	if json.Unmarshal(row.ProviderFailure, &failed) == nil {
		return &failed
	}
	return fmt.Errorf("workers failed %d times: %s", maxFailures, row.Failure)
}

// collect hands over some finished tasks, and only then frees their outcomes.
func (w *watch) collect(ctx context.Context) error {
	// The first condition on failures repeats that of the partial index, so that Postgres uses the index.
	const query = `SELECT id, outcome, coalesce(failure, ''), provider_failure FROM {tasks}
		WHERE run = $1 AND wanted AND (outcome IS NOT NULL OR failures > 0) AND (outcome IS NOT NULL OR failures >= $2)
		ORDER BY outcome IS NULL LIMIT $3`
	var ready []finished
	err := w.withRetry(ctx, func() (err error) {
		rows, _ := w.pool.Query(ctx, w.tables.Replace(query), w.Name, maxFailures, batch)
		ready, err = pgx.CollectRows(rows, pgx.RowToStructByPos[finished])
		return err
	})
	var ids []string
	for i := 0; err == nil && i < len(ready); i++ {
		row := ready[i]
		taken := true // a row that this run does not wait for is only freed
		if t, ok := w.waiting[row.ID]; ok {
			taken, err = w.take(ctx, t, row)
		}
		if taken {
			ids = append(ids, row.ID)
			delete(w.waiting, row.ID)
		}
	}
	if len(ids) > 0 {
		_, freeErr := w.exec(ctx, `UPDATE {tasks} SET wanted = false, outcome = NULL WHERE id = ANY($1)`, ids)
		err = errors.Join(err, freeErr)
	}
	return err
}

// take hands over one task's outcome. One that cannot be read counts as a failure, and is played again.
func (w *watch) take(ctx context.Context, t task.Task, row finished) (bool, error) {
	if row.Outcome == nil {
		if t.HasModel() {
			w.failures.Note(t, row.err())
			w.failed = true
			return true, nil
		}
		failed := fmt.Errorf("workers failed %d times to play %s: %s", maxFailures, t.ID, row.Failure)
		return false, errors.Join(failed, w.keepOnly(ctx, nil))
	}
	o, unpackErr := unpack(t, row.Outcome)
	if unpackErr != nil {
		w.warn("%s: %v", t.ID, unpackErr)
		return false, w.withRetry(ctx, func() error {
			return w.enqueue(ctx, `UPDATE {tasks} SET outcome = NULL, failures = failures + 1, failure = $2,
				provider_failure = NULL WHERE id = $1 RETURNING id`, row.ID, fmt.Sprintf("%q", unpackErr))
		})
	}
	if t.HasModel() {
		w.failures.Note(t, nil)
	}
	err := w.done(o)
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

// withdraw takes back the games that failures or the cap on tokens hold back. Their answers so far stay stored.
func (w *watch) withdraw(ctx context.Context) error {
	used, err := w.tokensUsed(ctx)
	capped := w.Tokens > 0 && used >= w.Tokens
	if err != nil || !capped && !w.failed {
		return err
	}
	w.failed = false
	var ids []string
	for id, t := range w.waiting {
		if capped && t.HasModel() {
			w.failures.Note(t, fmt.Errorf("%w: %d used of %d", llm.ErrTokenCap, used, w.Tokens))
		}
		if w.failures.HoldBack(t) {
			ids = append(ids, id)
			delete(w.waiting, id)
		}
	}
	if len(ids) > 0 {
		_, err = w.exec(ctx, `UPDATE {tasks} SET wanted = false WHERE id = ANY($1)`, ids)
	}
	return err
}
