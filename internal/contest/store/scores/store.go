// Package scores keeps the games that people play in the web app, in SQLite.
package scores

import (
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"embed"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"

	"github.com/playfield/playfield/internal/contest/store"
)

const fileName = "scores.db"

//go:embed migrations
var migrations embed.FS

// ErrNotFound is the answer for an id that the store does not hold.
var ErrNotFound = errors.New("no such game is kept here")

// Store is safe for concurrent use, and several processes may share its file.
type Store struct {
	db *sql.DB
	// How many games are kept. The oldest go first, but never the best of a variant.
	maxFinished, maxUnfinished int
	maxBytes                   int // past this the largest go first
}

// Open opens the store in a folder, making or migrating it as need be.
func Open(ctx context.Context, dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	// A game's clock waits for each save, so a power cut may lose the last few.
	db, err := store.OpenSQLite(ctx, filepath.Join(dir, fileName), migrations, "synchronous(NORMAL)")
	if err != nil {
		return nil, err
	}
	return newStore(db, 1<<30), nil
}

// InMemory opens a store that lasts until it is closed.
func InMemory(ctx context.Context) (*Store, error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // each connection would be a database of its own
	if err := store.Migrate(ctx, goose.DialectSQLite3, db, migrations); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return newStore(db, 128<<20), nil
}

func newStore(db *sql.DB, maxBytes int) *Store {
	return &Store{db: db, maxFinished: 20_000, maxUnfinished: 2_000, maxBytes: maxBytes}
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

func pack(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid, and a buffer takes every write
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

// blob reads the one packed column that a query selects.
func (s *Store) blob(ctx context.Context, query, id string) ([]byte, error) {
	var packed []byte
	if err := s.db.QueryRowContext(ctx, query, id).Scan(&packed); errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNotFound
	} else if err != nil {
		return nil, err
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
