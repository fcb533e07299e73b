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

// For gives the same store, but counts the games that are added through it against a client's share. The alias
// is stored, so it must not reveal an address.
func (s *Scores) For(alias string) *Scores {
	b := *s.bounded
	b.client = alias
	return &Scores{Store{index: &b}, &b}
}

// byMerit orders the games of one variant, best first: any score above zero, then unassisted before assisted,
// then by score, then the earliest.
const byMerit = "ORDER BY score <= 0, assisted, score DESC, at"

// bestRows selects the best game of each variant.
const bestRows = `SELECT rowid FROM (
	SELECT rowid, row_number() OVER (PARTITION BY game, rules, options, abandoned ` + byMerit + `) AS place FROM records
) WHERE place = 1`

// Recent lists the last games to finish, newest first. Neither one client nor the scores of zero take more than
// half of the list from other games of the last day.
func (s *Scores) Recent(ctx context.Context, limit int) ([]outcome.Record, error) {
	return s.list(ctx, `WHERE rowid IN (
		SELECT rowid FROM records INDEXED BY records_by_time
		ORDER BY at < (SELECT max(at) FROM records) - ?2
			OR row_number() OVER (PARTITION BY iif(score > 0, client, NULL) ORDER BY at DESC, rowid DESC) > ?1 / 2,
			at DESC, rowid DESC
		LIMIT ?1
	) ORDER BY at DESC, rowid DESC`, limit, (24 * time.Hour).Milliseconds())
}

// Bests lists the best game of each variant. A variant is a game, its rules and its options. Abandoned games are
// compared only with each other. The list has scores of zero last, and is otherwise newest first, except that
// once a client has two places for a game it takes turns with the others.
func (s *Scores) Bests(ctx context.Context, limit int) ([]outcome.Record, error) {
	return s.list(ctx, `JOIN (
		SELECT rowid AS best, score <= 0 AS zero, at AS ended,
			max(2, row_number() OVER (PARTITION BY game, client ORDER BY score <= 0, at DESC)) AS turn
		FROM records INDEXED BY records_by_score WHERE rowid IN (`+bestRows+`) ORDER BY zero, turn, ended DESC LIMIT ?
	) ON records.rowid = best ORDER BY zero, turn, ended DESC`, limit)
}

// Best gives the best game of one variant that was not abandoned, or nil if there is none.
func (s *Scores) Best(ctx context.Context, game string, rules int, options []byte) (best *outcome.Record, err error) {
	err = s.read(ctx, &best, `SELECT record FROM records WHERE game = ? AND rules = ? AND options = ? AND abandoned = 0
		`+byMerit+" LIMIT 1", game, rules, string(options))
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

// Save keeps a game in play, in place of what its id held. Moves is how many would be lost with it.
func (s *Scores) Save(ctx context.Context, id string, data []byte, moves int) error {
	const put = "REPLACE INTO unfinished (id, at, data, client, moves) VALUES (?, ?, ?, ?, ?)"
	if err := s.exec(ctx, put, id, time.Now().UnixMilli(), files.Pack(data), s.client, moves); err != nil {
		return err
	}
	return s.trim(ctx, "unfinished", s.maxUnfinished, worstUnfinished)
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
