package queue

import (
	"context"
	"crypto/rand"
	"database/sql/driver"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/stdlib"

	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/task"
)

// arenaRuns begins the name of each run of an arena's. A tournament's is hex digits.
const arenaRuns = "arena-"

// jailQueue is River's for an arena's games. Only workers with a jail take jobs from it.
const jailQueue = riverQueue + "_jail"

func riverQueueOf(row string) string {
	if strings.HasPrefix(row, arenaRuns) {
		return jailQueue
	}
	return riverQueue
}

// OpenArena makes or updates an arena's tables, beside the queue's. It must be closed before the queue.
func (q *Queue) OpenArena(ctx context.Context) (arena *store.Arena, err error) {
	transient := func(err error) bool { return errors.Is(err, driver.ErrBadConn) || isTransient(err) }
	err = q.alone(ctx, func() error {
		arena, err = store.OpenArenaIn(ctx, stdlib.OpenDBFromPool(q.pool), q.schema, transient)
		return err
	})
	return arena, err
}

// announce tells arenas how many of their games a worker takes at once. A failure is made good the next time.
func (w *Worker) announce(ctx context.Context, name string, jobs int) {
	if w.Machine.Jail != nil {
		_, _ = w.exec(ctx, `WITH gone AS (DELETE FROM {workers} WHERE seen < now() - interval '1 day' AND name != $1)
			INSERT INTO {workers} VALUES ($1, $2, now()) ON CONFLICT (name) DO UPDATE SET jobs = $2, seen = now()`, name, jobs)
	}
}

// Capacity is how many games the workers that confine bots play at once.
func (q *Queue) Capacity(ctx context.Context) (jobs int, err error) {
	err = q.scan(ctx, &jobs, `SELECT coalesce(sum(jobs), 0) FROM {workers} WHERE seen > now() - $1::interval`, leaseTime)
	return jobs, err
}

// PlayOnce is [Runner.Run] for an arena, whose games are never taken up again, and so leave no rows.
func (q *Queue) PlayOnce(
	ctx context.Context, bundles bundle.Folder, tasks []task.Task, done func(outcome.Outcome) error,
) error {
	r := Runner{Queue: q, Name: arenaRuns + rand.Text(), Bundles: bundles, patient: true}
	err := r.Run(ctx, tasks, done)
	var ids []string
	for _, t := range tasks {
		ids = append(ids, rowID(r.Name, t))
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	_, _ = q.exec(ctx, `DELETE FROM {tasks} WHERE id = ANY($1)`, ids) // or else the next server clears them
	return err
}

// ClearArena withdraws the games that an arena's last server left.
func (q *Queue) ClearArena(ctx context.Context) error {
	_, err := q.exec(ctx, `DELETE FROM {tasks} WHERE starts_with(run, $1)`, arenaRuns)
	return err
}

// DropBundles removes those of some bundles that no task is waiting for.
func (q *Queue) DropBundles(ctx context.Context, hashes []string) error {
	_, err := q.exec(ctx, `DELETE FROM {bundles} WHERE hash = ANY($1)
		AND NOT EXISTS (SELECT FROM {tasks} WHERE wanted AND position(convert_to(hash, 'UTF8') IN task) > 0)`, hashes)
	return err
}

const tidyEvery = time.Minute

// tidy removes a worker's copies, from before a time, of the bundles that an arena has dropped. A failure is made good
// the next time.
func (w *Worker) tidy(ctx context.Context, before time.Time) {
	var hashes []string
	if w.Machine.Jail != nil && w.scan(ctx, &hashes, `SELECT ARRAY(SELECT hash FROM {bundles})`) == nil {
		_, _ = w.Machine.Bundles.KeepOnly(hashes, before)
	}
}
