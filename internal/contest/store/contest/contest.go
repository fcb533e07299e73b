// Package contest keeps a tournament's games in SQLite, each as it finishes.
package contest

import (
	"context"
	"database/sql"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/rules/wire"
)

//go:embed migrations
var migrations embed.FS

// Store is one tournament's database.
type Store struct {
	db   *sql.DB
	path string
	// Run names the tournament.
	Run string
}

// Summary is a game, without its replay and logs.
type Summary struct {
	Scores  []int         `json:"scores"`
	Faults  []match.Fault `json:"faults,omitempty"`
	Elapsed time.Duration `json:"elapsed"`
}

// Open makes the database or brings it up to date.
func Open(ctx context.Context, path string) (*Store, error) {
	db, err := store.OpenSQLite(ctx, path, migrations)
	if err != nil {
		return nil, err
	}
	s := &Store{db: db, path: path}
	if err := db.QueryRowContext(ctx, `SELECT id FROM run`).Scan(&s.Run); err != nil {
		return nil, errors.Join(s.named(err), db.Close())
	}
	return s, nil
}

// Close releases the database.
func (s *Store) Close() error { return s.named(s.db.Close()) }

func (s *Store) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.path, err)
}

// Plan decodes what [Store.SetPlan] was last given, or null.
func (s *Store) Plan(ctx context.Context, into any) error {
	return s.read(ctx, into, `SELECT plan FROM run`)
}

// SetPlan keeps what a finished run played.
func (s *Store) SetPlan(ctx context.Context, plan any) error {
	_, err := s.db.ExecContext(ctx, `UPDATE run SET plan = ?`, string(wire.Marshal(plan)))
	return s.named(err)
}

// Put stores a game, in place of any with its id.
func (s *Store) Put(ctx context.Context, id string, summary Summary, logs []string) error {
	_, err := s.db.ExecContext(ctx, `REPLACE INTO games VALUES (?, ?, ?)`,
		id, string(wire.Marshal(summary)), string(wire.Marshal(logs)))
	return s.named(err)
}

// Game finds a game, or gives nil.
func (s *Store) Game(ctx context.Context, id string) (summary *Summary, err error) {
	err = s.read(ctx, &summary, `SELECT summary FROM games WHERE id = ?`, id)
	return summary, err
}

// Logs is what each seat of a game printed.
func (s *Store) Logs(ctx context.Context, id string) (logs []string, err error) {
	err = s.read(ctx, &logs, `SELECT logs FROM games WHERE id = ?`, id)
	return logs, err
}

// Pairings lists the pairs of a Swiss round, in the order they were made.
func (s *Store) Pairings(ctx context.Context, terms string, round int) (pairs [][2]string, err error) {
	err = s.read(ctx, &pairs,
		`SELECT json_group_array(json_array(a, b) ORDER BY rowid) FROM pairings WHERE terms = ? AND round = ?`, terms, round)
	return pairs, err
}

// AddPairings stores all of some pairs, or none.
func (s *Store) AddPairings(ctx context.Context, terms string, round int, pairs [][2]string) error {
	_, err := s.db.ExecContext(ctx, `INSERT OR IGNORE INTO pairings SELECT ?, ?, value ->> 0, value ->> 1 FROM json_each(?) WHERE type = 'array'`,
		terms, round, string(wire.Marshal(pairs)))
	return s.named(err)
}

// read decodes the JSON that a query gives, if it gives a row.
func (s *Store) read(ctx context.Context, into any, query string, args ...any) error {
	var text []byte
	err := s.db.QueryRowContext(ctx, query, args...).Scan(&text)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	} else if err == nil {
		err = json.Unmarshal(text, into)
	}
	return s.named(err)
}
