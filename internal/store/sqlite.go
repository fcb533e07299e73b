// Package store opens Playfield's databases and brings them up to date.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

// OpenSQLite opens or makes a database, and applies the folder "migrations". A commit is on disk when it returns.
func OpenSQLite(ctx context.Context, path string, migrations fs.FS) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: "_pragma=busy_timeout(10000)"}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	db.SetMaxOpenConns(1)
	// The journal's mode comes second, since setting it writes to a database that may be refused.
	if err = Migrate(ctx, goose.DialectSQLite3, db, migrations); err == nil {
		_, err = db.ExecContext(ctx, "PRAGMA journal_mode = WAL")
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	return db, nil
}

// Migrate applies the folder "migrations". It leaves a database from a newer release untouched.
func Migrate(ctx context.Context, dialect goose.Dialect, db *sql.DB, migrations fs.FS, options ...goose.ProviderOption) error {
	steps, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, steps, options...)
	if err != nil {
		return err
	}
	found, newest, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if found > newest {
		return fmt.Errorf("its format, %d, is newer than this release reads (%d); upgrade Playfield", found, newest)
	}
	_, err = provider.Up(ctx)
	return err
}
