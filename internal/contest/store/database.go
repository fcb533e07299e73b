package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/rules/wire"
)

// database is the index that is a SQLite file.
type database struct {
	db   *sql.DB
	path string
}

// Close releases the database.
func (d database) Close() error { return d.named(d.db.Close()) }

func (d database) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", d.path, err)
}

func (d database) exec(ctx context.Context, statement string, args ...any) error {
	_, err := d.db.ExecContext(ctx, statement, args...)
	return d.named(err)
}

// read decodes the JSON that a query gives, if it gives a row.
func (d database) read(ctx context.Context, into any, query string, args ...any) error {
	var text []byte
	err := d.db.QueryRowContext(ctx, query, args...).Scan(&text)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	} else if err == nil {
		err = json.Unmarshal(text, into)
	}
	return d.named(err)
}

const putRecord = `REPLACE INTO records (id, game, rules, options, abandoned, assisted, score, at, record, logs, replay)
	VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`

// row gives the arguments of putRecord.
func row(r outcome.Record, logs []string, packedReplay []byte) []any {
	return []any{
		r.ID, r.Game, r.Rules, string(r.Options), r.Abandoned(), r.Assisted, r.Score(), r.At.UnixMilli(),
		string(wire.Marshal(r)), string(wire.Marshal(logs)), packedReplay,
	}
}

func (d database) put(ctx context.Context, o outcome.Outcome) error {
	var packed []byte
	if o.Replay != nil {
		packed = files.Pack(o.Replay.Text())
	}
	return d.exec(ctx, putRecord, row(o.Record, o.Logs, packed)...)
}

func (d database) get(ctx context.Context, id string) (record *outcome.Record, err error) {
	err = d.read(ctx, &record, `SELECT record FROM records WHERE id = ?`, id)
	return record, err
}
