// Package queue shares games between machines through River on Postgres.
//
// A task's row is the truth, and a River job only says "look at this task". So a job may run any
// number of times: a lease lets one worker play at once, and an outcome is stored once. A worker
// renews its lease while it lives, and any other queues the task again when the lease lapses.
//
// All tables, River's too, are in a schema of our own. Nothing is kept in a session, such as a setting or a prepared
// statement, so a pooler may give each transaction to another connection.
package queue

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/sethvargo/go-retry"
)

const (
	riverQueue  = "playfield"
	maxFailures = 3 // of one task, before its run is told
)

// ErrAddress says that a URL is not one of a database. It does not repeat the URL, which may hold a password.
var ErrAddress = errors.New("want a Postgres URL, such as postgres://user:password@host:5432/database")

// Queue is a connection to the shared database.
type Queue struct {
	pool *pgxpool.Pool
	jobs *river.Client[pgx.Tx] // only adds them
	warn func(format string, args ...any)

	schema string            // needs no quotes
	tables *strings.Replacer // writes out {tasks}, {bundles}, {exchanges} and {workers} in a statement

	usedBefore sync.Map // by run, the tokens that it had used when this connection first ran it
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
	if config.ConnConfig.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe // which prepares no named statement
	}
	// PgBouncer refuses or drops this parameter, and only migrate needs it.
	searchPath := config.ConnConfig.RuntimeParams["search_path"]
	delete(config.ConnConfig.RuntimeParams, "search_path")
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	q := &Queue{pool: pool, warn: warn}
	err = q.alone(ctx, func() error { return q.migrate(ctx, searchPath) })
	if err == nil {
		q.jobs, err = river.NewClient(riverpgxv5.New(pool), &river.Config{Schema: q.schema, Logger: discardLogger()})
	}
	if err != nil {
		pool.Close()
		return nil, fmt.Errorf("the database: %w", withAdvice(err))
	}
	q.tables = strings.NewReplacer("{tasks}", q.schema+".playfield_tasks", "{bundles}", q.schema+".playfield_bundles",
		"{exchanges}", q.schema+".playfield_exchanges", "{workers}", q.schema+".playfield_workers")
	return q, nil
}

// poolerAdvice says what to do about PgBouncer's refusals. They share one code, so they are known by their words.
var poolerAdvice = map[string]string{
	"statement pooling mode": "set PgBouncer's pool_mode to transaction or session",
	"unsupported startup parameter": "PgBouncer does not pass that on, so take it out of the URL and PGOPTIONS, and set " +
		"it with ALTER ROLE; a search path may stay in the URL as search_path=NAME",
	"query_wait_timeout": "PgBouncer had no connection free, so raise its pool_size, or set its pool_mode to transaction",
}

func withAdvice(err error) error {
	for words, advice := range poolerAdvice {
		if strings.Contains(err.Error(), words) {
			return fmt.Errorf("%w; %s", err, advice)
		}
	}
	return err
}

// Close releases the connections.
func (q *Queue) Close() { q.pool.Close() }

// job points at a task.
type job struct {
	Task string `json:"task"`
}

func (job) Kind() string { return "playfield_task" }

// enqueue runs a statement that gives tasks' ids, and adds a job for each in the same transaction.
func (q *Queue) enqueue(ctx context.Context, statement string, args ...any) error {
	return pgx.BeginFunc(ctx, q.pool, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, q.tables.Replace(statement), args...) // its error comes with the rows
		jobs, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (river.InsertManyParams, error) {
			var id string
			err := row.Scan(&id)
			return river.InsertManyParams{Args: job{id}, InsertOpts: &river.InsertOpts{Queue: riverQueueOf(id)}}, err
		})
		if err == nil && len(jobs) > 0 {
			_, err = q.jobs.InsertManyTx(ctx, tx, jobs)
		}
		return err
	})
}

// withRetry runs a step, and repeats it once a second for as long as it fails with a transient error.
func (q *Queue) withRetry(ctx context.Context, step func() error) error {
	warned := false
	return retry.Constant(ctx, time.Second, func(context.Context) error {
		err := step()
		if err == nil || ctx.Err() != nil || !isTransient(err) {
			return err
		}
		if !warned {
			q.warn("waiting for the database: %v", withAdvice(err))
			warned = true
		}
		return retry.RetryableError(err)
	})
}

// isTransient reports a lost connection, a restart or a deadlock. Any other error, such as a row that cannot be
// read, would only come again.
func isTransient(err error) bool {
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Connection exceptions, rolled-back transactions, an operator's intervention, and too many connections.
		transient := []string{"08", "40", "57", "53300"}
		return slices.ContainsFunc(transient, func(code string) bool { return strings.HasPrefix(answer.Code, code) })
	}
	if _, unreadable := errors.AsType[pgx.ScanArgError](err); unreadable {
		return false // even if it wraps one of those below
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[net.Error](err)
	return connecting || network || pgconn.SafeToRetry(err) ||
		errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

func (q *Queue) exec(ctx context.Context, statement string, args ...any) (changed bool, err error) {
	err = q.withRetry(ctx, func() error {
		tag, err := q.pool.Exec(ctx, q.tables.Replace(statement), args...)
		changed = tag.RowsAffected() > 0
		return err
	})
	return changed, err
}

func (q *Queue) scan(ctx context.Context, into any, query string, args ...any) error {
	return q.withRetry(ctx, func() error { return q.pool.QueryRow(ctx, q.tables.Replace(query), args...).Scan(into) })
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// discardLogger silences River's own log. This package reports what a user should know of, through warn.
func discardLogger() *slog.Logger { return slog.New(slog.DiscardHandler) }
