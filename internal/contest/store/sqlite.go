package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	"github.com/sethvargo/go-retry"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// migrations are the steps that make one kind of database.
type migrations interface {
	provider(db *sql.DB) (*goose.Provider, error)
}

// openFile opens or makes a database, and brings it up to date. Unless the pragmas say otherwise, a commit
// is on disk when it returns.
func openFile(ctx context.Context, path string, steps migrations, pragmas ...string) (database, error) {
	if hasLog(path) { // first refuse a newer release's, with a connection that cannot write
		d, _, err := peek(ctx, path, steps)
		if err == nil {
			_ = d.Close() // it was only read
		} else if errors.Is(err, errNewer) {
			return database{}, err
		}
	}
	return connect(ctx, path, url.Values{"_pragma": pragmas}, func(db *sql.DB) error {
		if err := migrate(ctx, db, steps); err != nil {
			return err
		}
		// This comes second, since it writes to a database that may be refused.
		_, err := db.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		return err
	})
}

// hasLog reports that a database has a write-ahead log, because it is in use or was left by a crash. Closing a
// connection that may write would then merge the log into the file, and so change it.
func hasLog(path string) bool {
	_, err := os.Stat(path + "-wal")
	return err == nil
}

// peek opens a database as it is, and gives the number of its last migration. It refuses one from a newer release.
func peek(ctx context.Context, path string, steps migrations) (d database, version int64, err error) {
	settings := url.Values{}
	if hasLog(path) {
		settings.Set("mode", "ro")
	}
	d, err = connect(ctx, path, settings, func(db *sql.DB) error {
		provider, err := steps.provider(db)
		if err == nil {
			version, err = checkVersion(ctx, provider)
		}
		return err
	})
	return d, version, err
}

// connect opens a file and prepares it. It tries again while another process is making the same tables or
// setting the journal's mode, since SQLite does not wait for those.
func connect(ctx context.Context, path string, settings url.Values, prepare func(*sql.DB) error) (database, error) {
	d := database{path: path}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return d, d.named(err)
	}
	settings.Add("_pragma", "busy_timeout(10000)")
	settings.Set("_txlock", "immediate")
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: settings.Encode(),
	}
	backoff := retry.WithMaxDuration(10*time.Second, retry.NewConstant(20*time.Millisecond))
	d.db, err = retry.DoValue(ctx, backoff, func(context.Context) (*sql.DB, error) {
		db, err := open(address.String(), prepare)
		if isContention(err) {
			err = retry.RetryableError(err)
		}
		return db, err
	})
	return d, d.named(err)
}

func openMemory(ctx context.Context) (database, error) {
	db, err := open(":memory:", func(db *sql.DB) error { return migrate(ctx, db, upgrade{}) })
	return database{db, "memory"}, err
}

func open(address string, prepare func(*sql.DB) error) (*sql.DB, error) {
	db, err := sql.Open("sqlite", address)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // SQLite has one writer, and in memory each connection is a database of its own
	if err := prepare(db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func isContention(err error) bool {
	fault, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return false
	}
	madeTwice := strings.Contains(fault.Error(), "already exists") || strings.Contains(fault.Error(), "duplicate column")
	return madeTwice || fault.Code()&0xff == sqlite3.SQLITE_BUSY
}

func migrate(ctx context.Context, db *sql.DB, steps migrations) error {
	provider, err := steps.provider(db)
	if err != nil {
		return err
	}
	return Migrate(ctx, provider)
}

// Migrate brings any of Playfield's databases up to date. It leaves one from a newer release untouched.
func Migrate(ctx context.Context, provider *goose.Provider) error {
	if _, err := checkVersion(ctx, provider); err != nil {
		return err
	}
	_, err := provider.Up(ctx)
	return err
}

// errNewer ends the message about a database from a newer release.
var errNewer = errors.New("upgrade Playfield")

func checkVersion(ctx context.Context, provider *goose.Provider) (int64, error) {
	found, newest, err := provider.GetVersions(ctx)
	if err == nil && found > newest {
		err = fmt.Errorf("its format, %d, is newer than this release reads (%d); %w", found, newest, errNewer)
	}
	return found, err
}
