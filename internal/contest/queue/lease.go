package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/rules/wire"
)

// lease is a worker's hold on a task, and the journal of its model.
type lease struct {
	*Queue
	task, holder string
	until        time.Time // if set, a model's game stops at its next answer after this, and goes on as a new job
	past         []agent.Exchange
}

// handBack gives up the task unplayed, and queues it again.
func (l *lease) handBack(ctx context.Context) error {
	return l.withRetry(ctx, func() error {
		return l.enqueue(ctx, `UPDATE {tasks} SET holder = NULL, held_till = NULL
			WHERE id = $1 AND holder = $2 RETURNING id`, l.task, l.holder)
	})
}

// fail is handBack with a failure counted against the task. A provider's failure ends the task at once, since the
// worker has already tried as often as is of use.
func (l *lease) fail(ctx context.Context, failure error) error {
	weight, provider := 1, []byte(nil)
	if failed, ok := errors.AsType[*llm.Error](failure); ok {
		weight, provider = maxFailures, wire.Marshal(failed)
	}
	return l.withRetry(ctx, func() error {
		return l.enqueue(ctx, `UPDATE {tasks} SET holder = NULL, held_till = NULL,
			failures = failures + $3, failure = $4, provider_failure = $5
			WHERE id = $1 AND holder = $2 RETURNING id`, l.task, l.holder, weight, fmt.Sprintf("%q", failure), provider)
	})
}

// renew keeps the lease, and stops the play if another worker has taken it.
func (l *lease) renew(ctx context.Context, stop func()) {
	for sleep(ctx, renewEvery) == nil {
		held, err := l.exec(ctx, `UPDATE {tasks} SET holder = $2, held_till = now() + $3
			WHERE id = $1 AND outcome IS NULL AND (holder = $2 OR holder IS NULL AND wanted)`, l.task, l.holder, leaseTime)
		if err == nil && !held {
			stop()
		}
	}
}

func (l *lease) load(ctx context.Context) error {
	var texts [][]byte
	const query = `SELECT ARRAY(SELECT exchange FROM {exchanges} WHERE task = $1 ORDER BY number)`
	err := l.scan(ctx, &texts, query, l.task)
	l.past = make([]agent.Exchange, len(texts))
	for i, text := range texts {
		err = errors.Join(err, json.Unmarshal(text, &l.past[i]))
	}
	return err
}

func (l *lease) Past() []agent.Exchange { return l.past }

// Erase implements [task.Erasable].
func (l *lease) Erase(ctx context.Context) error {
	erased, err := l.exec(ctx, `DELETE FROM {exchanges}
		WHERE task = (SELECT id FROM {tasks} WHERE id = $1 AND holder = $2)`, l.task, l.holder)
	l.past = nil
	if err == nil && !erased {
		return errLeaseLost
	}
	return err
}

// Add stores an answer first, whatever has become of the lease, since it has been paid for.
func (l *lease) Add(ctx context.Context, e agent.Exchange) error {
	var goOn bool
	err := l.scan(ctx, &goOn, `WITH stored AS (
			INSERT INTO {exchanges} SELECT id, $3, run, $4, $5 FROM {tasks} WHERE id = $1
			ON CONFLICT DO NOTHING RETURNING task)
		SELECT EXISTS (SELECT FROM {tasks} JOIN stored ON id = stored.task WHERE wanted AND holder = $2)`,
		l.task, l.holder, len(l.past), e.InputTokens+e.OutputTokens, []byte(wire.Marshal(e)))
	l.past = append(l.past, e)
	switch {
	case err != nil:
		return err
	case !goOn:
		return errLeaseLost
	case !l.until.IsZero() && time.Now().After(l.until):
		return errSliceOver
	}
	return nil
}
