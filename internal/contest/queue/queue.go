// Package queue shares games between machines through River on Postgres.
//
// A task's row is the truth, and a River job only says "look at this task". So a job may run any
// number of times: a lease lets one worker play at once, and an outcome is stored once. A worker
// renews its lease while it lives, and any other queues the task again when the lease lapses.
package queue

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/playfield/playfield/internal/contest/episode"
	"github.com/playfield/playfield/internal/contest/store"
)

//go:embed migrations
var migrations embed.FS

const (
	maxFailures   = 3                  // of one task, before its run is told
	migrationLock = 0x706c61796669656c // an advisory lock of our own
)

// ErrAddress says that a URL is not one of a database. It does not repeat the URL, which may hold a password.
var ErrAddress = errors.New("want a Postgres URL, such as postgres://user:password@host:5432/database")

// Queue is a connection to the shared database.
type Queue struct {
	pool *pgxpool.Pool
	// name is that of River's queue for this release's rules. A worker with others never sees its jobs.
	name string
	warn func(format string, args ...any)
}

// Connect opens the database, and makes or updates its tables. Troubles that are ridden out go to warn.
func Connect(ctx context.Context, url string, warn func(format string, args ...any)) (*Queue, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil || !strings.HasPrefix(url, "postgres") && !strings.Contains(url, "=") {
		return nil, ErrAddress
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 10 * time.Second
	}
	config.MaxConns = max(config.MaxConns, 4)
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	q := &Queue{pool: pool, name: "playfield_" + episode.Hash(episode.Versions()), warn: warn}
	if err := q.migrate(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("the database: %w", err)
	}
	return q, nil
}

// Close releases the connections.
func (q *Queue) Close() { q.pool.Close() }

// migrate holds a lock, since workers often start together.
func (q *Queue) migrate(ctx context.Context) error {
	return pgx.BeginFunc(ctx, q.pool, func(lock pgx.Tx) error {
		if _, err := lock.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, int64(migrationLock)); err != nil {
			return err
		}
		db := stdlib.OpenDBFromPool(q.pool)
		defer db.Close()
		if err := store.Migrate(ctx, goose.DialectPostgres, db, migrations, goose.WithTableName("playfield_migrations")); err != nil {
			return err
		}
		migrator, err := rivermigrate.New(riverpgxv5.New(q.pool), &rivermigrate.Config{Logger: quiet()})
		if err == nil {
			_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		}
		return err
	})
}

// job points at a task.
type job struct {
	Task string `json:"task"`
}

func (job) Kind() string { return "playfield_task" }

// enqueue runs a statement that gives tasks' ids and queues, and adds a job for each in the same transaction.
func (q *Queue) enqueue(ctx context.Context, client *river.Client[pgx.Tx], statement string, args ...any) error {
	return pgx.BeginFunc(ctx, q.pool, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, statement, args...) // its error comes with the rows
		jobs, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (river.InsertManyParams, error) {
			var id, queue string
			err := row.Scan(&id, &queue)
			return river.InsertManyParams{Args: job{id}, InsertOpts: &river.InsertOpts{Queue: queue}}, err
		})
		if err == nil && len(jobs) > 0 {
			_, err = client.InsertManyTx(ctx, tx, jobs)
		}
		return err
	})
}

// persist repeats a step for as long as the database is away.
func (q *Queue) persist(ctx context.Context, step func() error) error {
	for warned := false; ; warned = true {
		err := step()
		if err == nil || ctx.Err() != nil || !away(err) {
			return err
		}
		if !warned {
			q.warn("waiting for the database: %v", err)
		}
		if err := sleep(ctx, time.Second); err != nil {
			return err
		}
	}
}

// away tells a lost connection, a restart or a deadlock from an answer.
func away(err error) bool {
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok {
		return strings.HasPrefix(answer.Code, "08") || strings.HasPrefix(answer.Code, "57") || strings.HasPrefix(answer.Code, "40") || answer.Code == "53300"
	}
	return !errors.Is(err, pgx.ErrNoRows)
}

func (q *Queue) exec(ctx context.Context, statement string, args ...any) (changed bool, err error) {
	err = q.persist(ctx, func() error {
		tag, err := q.pool.Exec(ctx, statement, args...)
		changed = tag.RowsAffected() > 0
		return err
	})
	return changed, err
}

func (q *Queue) scan(ctx context.Context, into any, query string, args ...any) error {
	return q.persist(ctx, func() error { return q.pool.QueryRow(ctx, query, args...).Scan(into) })
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// quiet drops River's own log: what a user should know of is said by this package.
func quiet() *slog.Logger { return slog.New(slog.DiscardHandler) }
