package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/play/page"
)

const (
	scoresFile = "scores.db"
	maxBlob    = 1 << 30 // bytes of a replay or a saved game, once unpacked
)

// ErrNotFound is the answer for an id that [Scores] does not hold.
var ErrNotFound = errors.New("no such game is kept here")

// Scores is the store of the games that people play on the pages. It is bounded, and is safe for
// concurrent use. Several processes may share its file.
type Scores struct {
	Store
	*bounded
}

// OpenScores opens the store in a data folder, making or migrating it as need be. The pages say what
// the scores of an earlier release are to be filed under.
func OpenScores(ctx context.Context, dir string, pages page.Finder) (*Scores, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	// A game's clock waits for each save, so saves are not synced, and a power cut may lose the last few.
	d, err := openFile(ctx, filepath.Join(dir, scoresFile), upgrade{"finished", movedFromScores(pages)},
		"synchronous(NORMAL)")
	if err != nil {
		return nil, err
	}
	return newScores(d, 1<<30), nil
}

// ScoresInMemory opens a store that lasts until it is closed.
func ScoresInMemory(ctx context.Context) (*Scores, error) {
	d, err := openMemory(ctx)
	if err != nil {
		return nil, err
	}
	return newScores(d, 128<<20), nil
}

func newScores(d database, maxBytes int) *Scores {
	b := &bounded{database: d, maxFinished: 20_000, maxUnfinished: 2_000, maxBytes: maxBytes}
	return &Scores{Store{index: b}, b}
}

// bestRows selects the best game of each variant: unassisted before assisted, then by score, then the earliest.
const bestRows = `SELECT rowid FROM (
	SELECT rowid, row_number() OVER (
		PARTITION BY game, rules, options, abandoned ORDER BY assisted, score DESC, at
	) AS place FROM records
) WHERE place = 1`

// Recent lists the last games to finish, newest first.
func (s *Scores) Recent(ctx context.Context, limit int) ([]outcome.Record, error) {
	return s.list(ctx, "ORDER BY at DESC, rowid DESC LIMIT ?", limit)
}

// Bests lists the best game of each variant, newest first. A variant is a game, its rules and its
// options. Abandoned games are compared only with each other.
func (s *Scores) Bests(ctx context.Context, limit int) ([]outcome.Record, error) {
	return s.list(ctx, "WHERE rowid IN ("+bestRows+") ORDER BY at DESC LIMIT ?", limit)
}

// Best gives the best game of one variant that was not abandoned, or nil if there is none.
func (s *Scores) Best(ctx context.Context, game string, rules int, options []byte) (best *outcome.Record, err error) {
	err = s.read(ctx, &best, `SELECT record FROM records WHERE game = ? AND rules = ? AND options = ? AND abandoned = 0
		ORDER BY assisted, score DESC, at LIMIT 1`, game, rules, string(options))
	return best, err
}

func (s *Scores) list(ctx context.Context, clauses string, args ...any) ([]outcome.Record, error) {
	rows, err := s.db.QueryContext(ctx, "SELECT record FROM records "+clauses, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var records []outcome.Record
	for rows.Next() {
		var text []byte
		var record outcome.Record
		if err := rows.Scan(&text); err != nil {
			return nil, err
		}
		if err := json.Unmarshal(text, &record); err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, rows.Err()
}

// Replay gives the text of a finished game's replay.
func (s *Scores) Replay(ctx context.Context, id string) ([]byte, error) {
	return s.blob(ctx, "SELECT replay FROM records WHERE id = ?", id)
}

// Save keeps a game in play, in place of what its id held.
func (s *Scores) Save(ctx context.Context, id string, data []byte) error {
	const put = "REPLACE INTO unfinished (id, at, data) VALUES (?, ?, ?)"
	if err := s.exec(ctx, put, id, time.Now().UnixMilli(), files.Pack(data)); err != nil {
		return err
	}
	return s.trimUnfinished(ctx)
}

// Load gives what [Scores.Save] kept.
func (s *Scores) Load(ctx context.Context, id string) ([]byte, error) {
	return s.blob(ctx, "SELECT data FROM unfinished WHERE id = ?", id)
}

// blob reads the one packed column that a query selects.
func (s *Scores) blob(ctx context.Context, query, id string) ([]byte, error) {
	var packed []byte
	if err := s.db.QueryRowContext(ctx, query, id).Scan(&packed); errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNotFound
	} else if err != nil {
		return nil, err
	}
	return files.Unpack(packed, maxBlob)
}
