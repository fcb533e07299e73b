package store

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"github.com/playfield/playfield/internal/contest/outcome"
)

const (
	shareOfGames = 10                  // a client with more than one in so many of the games gives way first
	forgotten    = 30 * 24 * time.Hour // after which a game in play is no longer waited for
)

// bounded is a database that drops games to stay within limits, since anyone who can reach the server may add to it.
// Ranking the games is slow, so past a limit an extra hundredth of it is dropped, to do that less often.
type bounded struct {
	database
	maxFinished, maxUnfinished int
	maxBytes                   int
	client                     string // whose games are being added
}

func (b *bounded) put(ctx context.Context, o outcome.Outcome) error {
	err := b.database.put(ctx, o)
	if err == nil {
		err = b.exec(ctx, "UPDATE records SET client = ? WHERE id = ?", b.client, o.ID)
	}
	if err != nil {
		return err
	}
	return b.trim(ctx, "records", b.maxFinished, worstFinished)
}

// worstFinished orders the finished games as they are dropped: the newest last, since their players may be about to
// watch them; scores of zero first; then what a client has past its share; then the oldest, with the best last.
const worstFinished = `SELECT rowid FROM (
	SELECT rowid, at, score, best, row_number() OVER (ORDER BY at DESC, rowid DESC) AS age,
		row_number() OVER (PARTITION BY client ORDER BY score <= 0, best DESC, at DESC) AS place
	FROM (SELECT rowid, at, score, client, rowid IN (` + bestRows + `) AS best FROM records INDEXED BY records_by_time)
) ORDER BY age <= max(1, :limit / 100), score > 0, max(place, :share) DESC, best, at`

// worstUnfinished orders the games in play as they are dropped: the newest last, since they have had no time for
// moves; those that lose nothing first; then what a client has past its share; then the forgotten; then by moves.
const worstUnfinished = `SELECT rowid FROM (
	SELECT rowid, at, moves, row_number() OVER (ORDER BY at DESC, rowid DESC) AS age,
		row_number() OVER (PARTITION BY client ORDER BY at < :forgotten, moves DESC, at DESC, rowid DESC) AS place
	FROM unfinished INDEXED BY unfinished_by_time
) ORDER BY age <= max(1, :share), moves > 0, max(place, :share) DESC, at >= :forgotten, moves, age DESC`

// trim keeps a table within its count, by a query that gives its rows worst first, and the database within its size.
func (b *bounded) trim(ctx context.Context, table string, limit int, worst string) error {
	var count int
	err := b.read(ctx, &count, "SELECT count(*) FROM "+table)
	if err == nil && count > limit {
		err = b.exec(ctx, "DELETE FROM "+table+" WHERE rowid IN ("+worst+" LIMIT :excess)",
			sql.Named("excess", count-limit+limit/100), sql.Named("limit", limit), sql.Named("share", limit/shareOfGames),
			sql.Named("forgotten", time.Now().Add(-forgotten).UnixMilli()))
	}
	return cmp.Or(err, b.dropLargest(ctx))
}

// largestGame is the largest game, finished or not, of the client that takes most room.
const largestGame = `SELECT kind, rowid FROM (
	SELECT 'records' AS kind, rowid, client, length(replay) AS size FROM records INDEXED BY records_by_size
	UNION ALL SELECT 'unfinished', rowid, client, length(data) FROM unfinished INDEXED BY unfinished_by_size
) ORDER BY sum(size) OVER (PARTITION BY client) DESC, size DESC LIMIT 1`

// dropLargest drops games while the database is over its size.
func (b *bounded) dropLargest(ctx context.Context) error {
	for {
		var used int
		err := b.read(ctx, &used, `SELECT (page_count - freelist_count) * page_size
			FROM pragma_page_count, pragma_freelist_count, pragma_page_size`)
		if err != nil || used <= b.maxBytes {
			return err
		}
		var from string
		var rowid int64
		err = b.db.QueryRowContext(ctx, largestGame).Scan(&from, &rowid)
		if err == nil {
			err = b.exec(ctx, "DELETE FROM "+from+" WHERE rowid = ?", rowid)
		}
		if err != nil {
			return err
		}
	}
}
