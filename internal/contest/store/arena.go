package store

import (
	"cmp"
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/rules/wire"
)

// ArenaFile is an arena's database in a data folder.
const ArenaFile = "arena.db"

//go:embed arena.sql
var arenaSchema string

// Arena is all that an arena keeps, in SQLite or in Postgres. It is safe for concurrent use, also by several processes.
type Arena struct {
	db        *sql.DB
	tx        *sql.Tx          // within [Arena.Read] and [Arena.Write]
	schema    postgresSchema   // empty in SQLite
	transient func(error) bool // nil if no error is worth another try
}

// postgresSchema is where an arena's tables are. It needs no quotes.
type postgresSchema string

func (s postgresSchema) spell(statement string) string {
	if s == "" {
		return statement
	}
	return strings.ReplaceAll(strings.ReplaceAll(statement, "arena_", string(s)+".arena_"), " BLOB ", " BYTEA ")
}

func (s postgresSchema) provider(db *sql.DB) (*goose.Provider, error) {
	dialect := goose.DialectPostgres
	if s == "" {
		dialect = goose.DialectSQLite3
	}
	first := goose.NewGoMigration(1, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, s.spell(arenaSchema))
		return err
	}}, nil)
	return goose.NewProvider(dialect, db, nil,
		goose.WithTableName(s.spell("arena_migrations")), goose.WithGoMigrations(first))
}

// OpenArena opens or makes the arena in a data folder. Only its owner may read it.
func OpenArena(ctx context.Context, dir string) (*Arena, error) {
	path := filepath.Join(dir, ArenaFile)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	if made, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil { // or SQLite says what is wrong
		_ = made.Close()
	}
	d, err := openFile(ctx, path, postgresSchema(""), "foreign_keys(1)")
	if err != nil {
		return nil, err
	}
	return &Arena{db: d.db}, nil
}

// OpenArenaIn opens or makes the arena in a schema of Postgres, which nothing else may be migrating.
func OpenArenaIn(ctx context.Context, db *sql.DB, schema string, transient func(error) bool) (*Arena, error) {
	if err := migrate(ctx, db, postgresSchema(schema)); err != nil {
		return nil, errors.Join(fmt.Errorf("the database: %w", err), db.Close())
	}
	return &Arena{db: db, schema: postgresSchema(schema), transient: transient}, nil
}

// Close releases the database.
func (a *Arena) Close() error { return a.db.Close() }

// IsFull reports that an error comes of a database's disk being full.
func IsFull(err error) bool {
	inSQLite, _ := errors.AsType[*sqlite.Error](err)
	inPostgres, _ := errors.AsType[*pgconn.PgError](err)
	return inSQLite != nil && inSQLite.Code() == sqlite3.SQLITE_FULL || inPostgres != nil && inPostgres.Code == "53100"
}

// State is what holds for a whole arena.
type State struct {
	Revision int64 `json:"-"` // counts its changes

	Deadline time.Time `json:"deadline,omitzero"` // for uploads
	Frozen   bool      `json:"frozen,omitempty"`
	// These are set by its first server, and never change, so that all games of a ladder are comparable.
	ThinkTime time.Duration            `json:"thinkTime,omitempty"`
	Versions  map[string]task.Versions `json:"versions,omitempty"` // by game
}

func (s *State) columns() []any { return []any{&s.Revision, fromJSON{s}} }

// State reads the arena's.
func (a *Arena) State(ctx context.Context) (State, error) {
	return one(ctx, a, (*State).columns, `SELECT revision, settings FROM arena_state`)
}

// Read gives look the arena as it was at one moment, for however long it takes. It holds up no other process.
func (a *Arena) Read(ctx context.Context, look func(*Arena) error) error {
	tx, err := a.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead})
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // nothing was written
	return look(&Arena{db: a.db, tx: tx, schema: a.schema})
}

// Change is an arena while it is being written, which nothing else does meanwhile.
type Change struct {
	*Arena
	State // with the revision that this change will be
}

// Write makes a change whole or not at all, and returns nil only once it is on disk. Edit may be called again if the
// database was away, but never once a commit has been tried, since that may have held.
func (a *Arena) Write(ctx context.Context, edit func(context.Context, Change) error) error {
	var committed error
	err := a.try(ctx, func(ctx context.Context) error {
		tx, err := a.db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer tx.Rollback() //nolint:errcheck // it fails after a commit, or with the connection
		c := Change{Arena: &Arena{db: a.db, tx: tx, schema: a.schema}}
		c.State, err = one(ctx, c.Arena, (*State).columns,
			`UPDATE arena_state SET revision = revision + 1 RETURNING revision, settings`)
		if err == nil {
			err = edit(ctx, c)
		}
		if err == nil {
			committed = tx.Commit()
		}
		return err
	})
	return cmp.Or(err, committed)
}

func (c Change) exec(ctx context.Context, statement string, args ...any) error {
	_, err := c.tx.ExecContext(ctx, c.schema.spell(statement), args...)
	return err
}

// SaveState keeps the change's state as it now is.
func (c Change) SaveState(ctx context.Context) error {
	return c.exec(ctx, `UPDATE arena_state SET settings = $1`, string(wire.Marshal(c.State)))
}
