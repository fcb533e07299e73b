package store

import (
	"cmp"
	"context"

	"github.com/playfield/playfield/internal/contest/outcome"
)

// bounded is a database that drops games to stay within limits, since anyone who can reach the server may add to it.
type bounded struct {
	database
	maxFinished, maxUnfinished int // past these the oldest go, and the best of each variant last
	maxBytes                   int // past this the largest go
}

func (b *bounded) put(ctx context.Context, o outcome.Outcome) error {
	if err := b.database.put(ctx, o); err != nil {
		return err
	}
	var count int
	err := b.read(ctx, &count, "SELECT count(*) FROM records")
	if err == nil && count > b.maxFinished {
		// Finding the best games is slow, so an extra hundredth of the limit is dropped, to do this less often.
		err = b.exec(ctx, `DELETE FROM records WHERE rowid IN (
			SELECT rowid FROM records WHERE id != ? ORDER BY rowid IN (`+bestRows+`), at LIMIT ?)`,
			o.ID, count-b.maxFinished+b.maxFinished/100)
	}
	return cmp.Or(err, b.dropLargest(ctx))
}

func (b *bounded) trimUnfinished(ctx context.Context) error {
	err := b.exec(ctx, `DELETE FROM unfinished WHERE rowid IN (
		SELECT rowid FROM unfinished ORDER BY at DESC, rowid DESC LIMIT -1 OFFSET ?)`, b.maxUnfinished)
	return cmp.Or(err, b.dropLargest(ctx))
}

// dropLargest drops games, finished or not, while the database is over its size.
func (b *bounded) dropLargest(ctx context.Context) error {
	for {
		var used int
		err := b.read(ctx, &used, `SELECT (page_count - freelist_count) * page_size
			FROM pragma_page_count, pragma_freelist_count, pragma_page_size`)
		if err != nil || used <= b.maxBytes {
			return err
		}
		var from, id string
		err = b.db.QueryRowContext(ctx, `SELECT kind, id FROM (
			SELECT 'records' AS kind, id, length(replay) AS size FROM records
			UNION ALL SELECT 'unfinished', id, length(data) FROM unfinished
		) ORDER BY size DESC LIMIT 1`).Scan(&from, &id)
		if err == nil {
			err = b.exec(ctx, "DELETE FROM "+from+" WHERE id = ?", id)
		}
		if err != nil {
			return err
		}
	}
}
