// Package store opens Playfield's databases and brings them up to date.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// errNewer ends the message about a database from a newer release.
var errNewer = errors.New("upgrade Playfield")

// OpenSQLite opens or makes a database, and applies the folder "migrations". Unless the pragmas say
// otherwise, a commit is on disk when it returns.
func OpenSQLite(ctx context.Context, path string, migrations fs.FS, pragmas ...string) (*sql.DB, error) {
	// Closing a connection that may write would fold in the log that a newer release left behind.
	if _, err := os.Stat(path + "-wal"); err == nil {
		if db, err := open(ctx, path, url.Values{"mode": {"ro"}}, migrations); err == nil {
			_ = db.Close() // it was only read
		} else if errors.Is(err, errNewer) {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	settings := url.Values{"_pragma": append([]string{"busy_timeout(10000)"}, pragmas...), "_txlock": {"immediate"}}
	db, err := open(ctx, path, settings, migrations)
	// Another process may be making the same tables, or setting the journal's mode, for which SQLite does not wait.
	for began := time.Now(); isContention(err) && time.Since(began) < 10*time.Second; {
		time.Sleep(20 * time.Millisecond)
		db, err = open(ctx, path, settings, migrations)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return db, nil
}

func open(ctx context.Context, path string, settings url.Values, migrations fs.FS) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings.Encode()}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // SQLite has one writer
	// The journal's mode comes second, since setting it writes to a database that may be refused.
	err = Migrate(ctx, goose.DialectSQLite3, db, migrations)
	if err == nil {
		_, err = db.ExecContext(ctx, "PRAGMA journal_mode = WAL")
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func isContention(err error) bool {
	fault, ok := errors.AsType[*sqlite.Error](err)
	return ok && (fault.Code()&0xff == sqlite3.SQLITE_BUSY || strings.Contains(fault.Error(), "already exists"))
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
		return fmt.Errorf("its format, %d, is newer than this release reads (%d); %w", found, newest, errNewer)
	}
	_, err = provider.Up(ctx)
	return err
}
