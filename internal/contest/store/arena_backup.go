package store

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// arenaTables are in an order in which they can be filled.
var arenaTables = []string{"state", "invitations", "authors", "versions", "uploads", "records", "seats"}

// Backup copies the arena, as it was at one moment, into a data folder that has none. The copy is SQLite, and is there
// whole or not at all.
func (a *Arena) Backup(ctx context.Context, dir string) error {
	draft, err := os.MkdirTemp(dir, ".draft-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	to, err := OpenArena(ctx, draft)
	if err != nil {
		return err
	}
	err = a.Read(ctx, func(from *Arena) error { return from.copyTo(ctx, to.db) })
	if err == nil { // closing would do this too, but is silent if the disk fills up
		_, err = to.db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	}
	if err := errors.Join(err, to.Close()); err != nil {
		return err
	}
	return os.Rename(filepath.Join(draft, ArenaFile), filepath.Join(dir, ArenaFile))
}

func (a *Arena) copyTo(ctx context.Context, to *sql.DB) error {
	tx, err := to.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails after a commit
	_, err = tx.ExecContext(ctx, `DELETE FROM arena_state`)
	for _, table := range arenaTables {
		if err == nil {
			err = a.copyTable(ctx, tx, "arena_"+table)
		}
	}
	if err != nil {
		return err
	}
	return tx.Commit()
}

func (a *Arena) copyTable(ctx context.Context, to *sql.Tx, table string) error {
	rows, err := a.tx.QueryContext(ctx, a.schema.spell(`SELECT * FROM `+table))
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	values, into := make([]any, len(columns)), make([]any, len(columns))
	for i := range into {
		into[i] = &values[i]
	}
	for err == nil && rows.Next() {
		err = rows.Scan(into...)
		if err == nil {
			_, err = to.ExecContext(ctx, `INSERT INTO `+table+` VALUES (?`+strings.Repeat(", ?", len(values)-1)+`)`, values...)
		}
	}
	return errors.Join(err, rows.Err())
}
