package scores

import (
	"cmp"
	"context"
	"time"
)

// Game is a finished game, without its replay.
type Game struct {
	ID       string    `json:"id"`
	Game     string    `json:"game"`
	Variant  string    `json:"variant"` // the options in words; scores are compared within one
	Seed     uint64    `json:"seed"`
	Score    int       `json:"score"`
	Assisted bool      `json:"assisted"` // it used a hint or undo
	At       time.Time `json:"at"`
}

const (
	columns = "id, game, variant, seed, score, assisted, at"
	// The best of each variant: unassisted before assisted, then by score, then the earliest.
	bestRows = `SELECT rowid FROM (
		SELECT rowid, row_number() OVER (PARTITION BY game, variant ORDER BY assisted, score DESC, at) AS place FROM finished
	) WHERE place = 1`
)

// Add keeps a finished game.
func (s *Store) Add(ctx context.Context, g Game, replay []byte) error {
	_, err := s.db.ExecContext(ctx, "INSERT INTO finished ("+columns+", replay) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
		g.ID, g.Game, g.Variant, int64(g.Seed), g.Score, g.Assisted, g.At.UnixMilli(), pack(replay))
	if err != nil {
		return err
	}
	var count int
	err = s.db.QueryRowContext(ctx, "SELECT count(*) FROM finished").Scan(&count)
	if err == nil && count > s.maxFinished {
		// Only a flood of variants could make the bests fill the store, and then the oldest of them go too.
		// Finding the bests is slow, so one game in a hundred goes at a time.
		_, err = s.db.ExecContext(ctx, `DELETE FROM finished WHERE rowid IN (
			SELECT rowid FROM finished WHERE id != ? ORDER BY rowid IN (`+bestRows+`), at LIMIT ?)`, g.ID, count-s.maxFinished+s.maxFinished/100)
	}
	return cmp.Or(err, s.shed(ctx))
}

// shed drops the largest games, finished or not, while the store is over its size.
func (s *Store) shed(ctx context.Context) error {
	for {
		var used int
		err := s.db.QueryRowContext(ctx, "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size").Scan(&used)
		if err != nil || used <= s.maxBytes {
			return err
		}
		var table, id string
		err = s.db.QueryRowContext(ctx, `SELECT kind, id FROM (
			SELECT 'finished' AS kind, id, length(replay) AS size FROM finished UNION ALL SELECT 'unfinished', id, length(data) FROM unfinished
		) ORDER BY size DESC LIMIT 1`).Scan(&table, &id)
		if err == nil {
			_, err = s.db.ExecContext(ctx, "DELETE FROM "+table+" WHERE id = ?", id)
		}
		if err != nil {
			return err
		}
	}
}

// Replay gives a finished game's replay.
func (s *Store) Replay(ctx context.Context, id string) ([]byte, error) {
	return s.blob(ctx, "SELECT replay FROM finished WHERE id = ?", id)
}

// Recent lists the last games to finish, newest first.
func (s *Store) Recent(ctx context.Context, limit int) ([]Game, error) {
	return s.list(ctx, "ORDER BY at DESC, rowid DESC LIMIT ?", limit)
}

// Bests lists the best game of each variant, newest first.
func (s *Store) Bests(ctx context.Context, limit int) ([]Game, error) {
	return s.list(ctx, "WHERE rowid IN ("+bestRows+") ORDER BY at DESC LIMIT ?", limit)
}

// Best gives the best game of one variant, or nil if none has finished.
func (s *Store) Best(ctx context.Context, game, variant string) (*Game, error) {
	games, err := s.list(ctx, "WHERE game = ? AND variant = ? ORDER BY assisted, score DESC, at LIMIT 1", game, variant)
	if len(games) == 0 {
		return nil, err
	}
	return &games[0], err
}

func (s *Store) list(ctx context.Context, clauses string, args ...any) ([]Game, error) {
	rows, err := s.db.QueryContext(ctx, "SELECT "+columns+" FROM finished "+clauses, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	games := []Game{}
	for rows.Next() {
		var g Game
		var at int64
		if err := rows.Scan(&g.ID, &g.Game, &g.Variant, &g.Seed, &g.Score, &g.Assisted, &at); err != nil {
			return nil, err
		}
		g.At = time.UnixMilli(at).UTC()
		games = append(games, g)
	}
	return games, rows.Err()
}

// Save keeps a game in play, in place of what its id held.
func (s *Store) Save(ctx context.Context, id string, data []byte) error {
	_, err := s.db.ExecContext(ctx, "REPLACE INTO unfinished (id, at, data) VALUES (?, ?, ?)", id, time.Now().UnixMilli(), pack(data))
	if err != nil {
		return err
	}
	_, err = s.db.ExecContext(ctx, `DELETE FROM unfinished WHERE rowid IN (
		SELECT rowid FROM unfinished ORDER BY at DESC, rowid DESC LIMIT -1 OFFSET ?)`, s.maxUnfinished)
	return cmp.Or(err, s.shed(ctx))
}

// Load gives what [Store.Save] kept.
func (s *Store) Load(ctx context.Context, id string) ([]byte, error) {
	return s.blob(ctx, "SELECT data FROM unfinished WHERE id = ?", id)
}
