package queue

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"regexp"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/sethvargo/go-retry"

	"github.com/playfield/playfield/internal/contest/store"
)

//go:embed migrations
var migrations embed.FS

const (
	migrationLock = 0x706c61796669656c // an advisory lock of our own, the same in every release
	// ownSchema is not "playfield", since a schema that is named after a role comes first on that role's search path.
	// There our River tables would hide those of the role's other programs.
	ownSchema = "playfield_queue"
)

// Codes of Postgres's errors.
const (
	deadlockDetected      = "40P01"
	insufficientPrivilege = "42501"
)

func hasCode(err error, code string) bool {
	answer, ok := errors.AsType[*pgconn.PgError](err)
	return ok && answer.Code == code
}

// plainName fits after ownSchema in the 46 letters that River allows a schema's name.
var plainName = regexp.MustCompile(`^[a-z0-9_]{1,30}$`)

// schemaFor names our schema after home, the first on the search path, so that installations with different paths
// stay apart. For a given home it must never change.
func schemaFor(home string) string {
	switch {
	case home == "public", home == ownSchema:
		return ownSchema
	case plainName.MatchString(home):
		return ownSchema + "_" + home
	}
	return fmt.Sprintf("%s_%.8x", ownSchema, sha256.Sum256([]byte(home)))
}

// alone runs a migration while no other process runs one.
func (q *Queue) alone(ctx context.Context, migrate func() error) error {
	// Workers often start together. One that waited for the lock in a transaction would take up a pooler's connection,
	// and enough of them would leave none for the one that migrates.
	return retry.Constant(ctx, pollEvery, func(ctx context.Context) error {
		return pgx.BeginFunc(ctx, q.pool, func(lock pgx.Tx) error {
			var locked bool
			err := lock.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock($1)`, int64(migrationLock)).Scan(&locked)
			if err != nil {
				return err
			}
			if !locked {
				return retry.RetryableError(errors.New("another process is migrating it"))
			}
			err = migrate()
			if hasCode(err, deadlockDetected) { // with a worker of an older release, which knows nothing of the move
				return retry.RetryableError(err)
			}
			return err
		})
	})
}

// migrate sets q.schema, and brings our tables and River's up to date there. searchPath is the URL's, if it has one.
func (q *Queue) migrate(ctx context.Context, searchPath string) error {
	var role string // quoted
	err := pgx.BeginFunc(ctx, q.pool, func(tx pgx.Tx) error {
		if searchPath != "" {
			if _, err := tx.Exec(ctx, `SELECT set_config('search_path', $1, true)`, searchPath); err != nil {
				return err
			}
		}
		var home string
		err := tx.QueryRow(ctx, `SELECT coalesce(current_schema(), ''), quote_ident(current_user)`).Scan(&home, &role)
		if err != nil {
			return err
		}
		if home == "" {
			return errors.New("its search_path names no schema that exists and that this role may use")
		}
		q.schema = schemaFor(home)
		return q.makeSchema(ctx, tx, home)
	})
	if err == nil {
		err = q.migrateTables(ctx)
	}
	if hasCode(err, insufficientPrivilege) {
		return fmt.Errorf("%[1]w. Playfield keeps to a schema of its own. If there is none yet, have an administrator "+
			"run 'CREATE SCHEMA %[2]s AUTHORIZATION %[3]s'. If another role owns that schema or the playfield_ tables, "+
			"connect as that role, or have it granted to %[3]s", err, q.schema, role)
	}
	return err
}

// makeSchema makes our schema if it is missing, and moves into it the tables that an older release kept in home.
func (q *Queue) makeSchema(ctx context.Context, tx pgx.Tx, home string) error {
	var exists, inUse, older, sharedRiver bool
	err := tx.QueryRow(ctx, `SELECT to_regnamespace($1) IS NOT NULL,
		EXISTS (SELECT FROM pg_tables WHERE schemaname = $1 AND tablename = 'playfield_migrations'),
		EXISTS (SELECT FROM pg_tables WHERE schemaname = $2 AND tablename = 'playfield_tasks' AND schemaname != $1),
		to_regclass('river_job') IS NOT NULL`, q.schema, home).Scan(&exists, &inUse, &older, &sharedRiver)
	if err == nil && !exists { // IF NOT EXISTS would need the right to make it, even where it is there
		_, err = tx.Exec(ctx, `CREATE SCHEMA `+q.schema)
	}
	if err != nil || !older {
		return err
	}
	if inUse {
		q.warn("an older release has a queue of its own in the schema %q, and shares no games with this one", home)
		return nil
	}
	// These names are looked up on the search path, as the older release looked them up.
	move := fmt.Sprintf(`
		ALTER TABLE playfield_tasks SET SCHEMA %[1]s;
		ALTER TABLE playfield_exchanges SET SCHEMA %[1]s;
		ALTER TABLE playfield_bundles SET SCHEMA %[1]s;
		ALTER TABLE playfield_migrations SET SCHEMA %[1]s;
		CREATE TABLE playfield_migrations AS SELECT 1 AS id, 4::bigint AS version_id, true AS is_applied;
		COMMENT ON TABLE playfield_migrations IS 'Has older releases of Playfield refuse this database. See %[1]s.';`,
		q.schema)
	if sharedRiver { // nobody would ever take or clear the jobs that we left there
		move += `DELETE FROM river_job WHERE kind = 'playfield_task'
			AND args ->> 'task' IN (SELECT id FROM ` + q.schema + `.playfield_tasks)`
	}
	if _, err := tx.Exec(ctx, move); err != nil {
		return err
	}
	q.warn("moving the queue to the schema %s. Stop any worker of an older release: it can play no more games, "+
		"and may still discard other programs' River jobs", q.schema)
	return nil
}

func (q *Queue) migrateTables(ctx context.Context) error {
	db := stdlib.OpenDBFromPool(q.pool)
	defer db.Close()
	provider, err := newProvider(db, q.schema)
	if err == nil {
		err = store.Migrate(ctx, provider)
	}
	if err != nil {
		return err
	}
	config := &rivermigrate.Config{Schema: q.schema, Logger: discardLogger()}
	migrator, err := rivermigrate.New(riverpgxv5.New(q.pool), config)
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

// newProvider numbers the migrations in the order of their names. Each runs with only the schema on its search path.
func newProvider(db *sql.DB, schema string) (*goose.Provider, error) {
	entries, _ := migrations.ReadDir("migrations") // it is embedded
	steps := make([]*goose.Migration, len(entries))
	for i, entry := range entries {
		statements, _ := migrations.ReadFile("migrations/" + entry.Name())
		run := func(ctx context.Context, tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, "SET LOCAL search_path = "+schema+";\n"+string(statements))
			return err
		}
		steps[i] = goose.NewGoMigration(int64(i+1), &goose.GoFunc{RunTx: run}, nil)
	}
	return goose.NewProvider(goose.DialectPostgres, db, nil,
		goose.WithTableName(schema+".playfield_migrations"), goose.WithGoMigrations(steps...))
}
