package store

import (
	"context"
	"database/sql"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

//go:embed schema.sql
var schema string

//go:embed shares.sql
var shares string

// provider lists the migrations. A new database begins at 2, since that makes every table.
func (u upgrade) provider(db *sql.DB) (*goose.Provider, error) {
	second := goose.NewGoMigration(2, &goose.GoFunc{RunTx: u.run}, nil)
	third := goose.NewGoMigration(3, &goose.GoFunc{RunTx: addShares}, nil)
	return goose.NewProvider(goose.DialectSQLite3, db, nil, goose.WithGoMigrations(second, third))
}

func addShares(ctx context.Context, tx *sql.Tx) error {
	_, err := tx.ExecContext(ctx, shares)
	return err
}

// upgrade is how one kind of database kept its finished games at migration 1.
type upgrade struct {
	table string
	// read gives one of that table's rows, by its rowid, as the arguments of putRecord.
	read func(ctx context.Context, tx *sql.Tx, rowid int64) ([]any, error)
}

// run is migration 2. It moves one row at a time, so that it needs little memory and little disk.
// A row that cannot be read stays in the old table, where it is not lost and does not hold up the rest.
func (u upgrade) run(ctx context.Context, tx *sql.Tx) error {
	if _, err := tx.ExecContext(ctx, schema); err != nil {
		return err
	}
	var old bool
	err := tx.QueryRowContext(ctx, `SELECT count(*) FROM sqlite_schema WHERE name = ?`, u.table).Scan(&old)
	if err != nil || !old {
		return err
	}
	unreadable := 0
	for rowid := int64(math.MinInt64); ; {
		err := tx.QueryRowContext(ctx, "SELECT rowid FROM "+u.table+" WHERE rowid > ? ORDER BY rowid LIMIT 1", rowid).
			Scan(&rowid)
		if errors.Is(err, sql.ErrNoRows) {
			break
		} else if err != nil {
			return err
		}
		values, err := u.read(ctx, tx, rowid)
		if err != nil {
			unreadable++
			continue
		}
		_, err = tx.ExecContext(ctx, "DELETE FROM "+u.table+" WHERE rowid = ?", rowid)
		if err == nil {
			_, err = tx.ExecContext(ctx, putRecord, values...)
		}
		if err != nil {
			return err
		}
	}
	if unreadable == 0 {
		_, err = tx.ExecContext(ctx, "DROP TABLE "+u.table)
	}
	return err
}

// movedFromTournament reads a tournament's game, which was only scores, faults and a time. The rest comes from
// its replay. A trial has none, so its record does not say who played or how it ended.
func movedFromTournament(dir string) func(context.Context, *sql.Tx, int64) ([]any, error) {
	return func(ctx context.Context, tx *sql.Tx, rowid int64) ([]any, error) {
		var id string
		var summaryText, logsText []byte
		err := tx.QueryRowContext(ctx, `SELECT id, summary, logs FROM games WHERE rowid = ?`, rowid).
			Scan(&id, &summaryText, &logsText)
		if err != nil {
			return nil, err
		}
		var summary struct {
			Scores  []int
			Faults  []match.Fault
			Elapsed time.Duration
		}
		if err := json.Unmarshal(summaryText, &summary); err != nil || len(summary.Scores) == 0 {
			return nil, errors.Join(errors.New("it has no scores"), err)
		}
		var logs []string
		if err := json.Unmarshal(logsText, &logs); err != nil || len(logs) != len(summary.Scores) {
			logs = slices.Repeat([]string{"[the log was damaged]"}, len(summary.Scores)) // the result still stands
		}
		var played replay.Replay
		if text, err := os.ReadFile(filepath.Join(dir, ReplayPath(id))); err == nil {
			_ = json.Unmarshal(text, &played) // a damaged replay is for verify to report
		}
		played.Scores = summary.Scores
		record := outcome.Of(id, &played).Record
		record.Faults, record.Elapsed, record.At = summary.Faults, summary.Elapsed, time.Time{}
		return row(record, logs, nil), nil
	}
}

// movedFromScores reads a game that was filed under an English label, and files it under its options.
func movedFromScores(pages page.Finder) func(context.Context, *sql.Tx, int64) ([]any, error) {
	return func(ctx context.Context, tx *sql.Tx, rowid int64) ([]any, error) {
		var id, label string
		var assisted bool
		var at int64
		var packed []byte
		played := replay.Replay{Version: 1, Scores: []int{0}}
		err := tx.QueryRowContext(ctx, `SELECT id, game, variant, seed, score, assisted, at, replay
			FROM finished WHERE rowid = ?`, rowid).
			Scan(&id, &played.Game, &label, &played.Seed, &played.Scores[0], &assisted, &at, &packed)
		if err != nil {
			return nil, err
		}
		text, _ := files.Unpack(packed, maxBlob)
		var whole replay.Replay
		readable := json.Unmarshal(text, &whole) == nil && len(whole.Scores) > 0
		if readable {
			played = whole
		}
		record := outcome.Of(id, &played).Record
		record.Assisted, record.At = assisted, time.UnixMilli(at).UTC()
		// With no replay to tell its options, a score stays apart from every variant.
		record.Options = wire.Marshal(map[string]string{UnknownOptions: label})
		if g, err := games.Version(played.Game, played.Version); readable && err == nil {
			record.Options = pages(g).VariantOf(firstLink(&played, label), seatFirstOpponent(record.Seats))
		}
		return row(record, nil, packed), nil
	}
}

// UnknownOptions is the one option of a migrated score whose replay was damaged. It holds the score's old label.
const UnknownOptions = "formerLabel"

// seatFirstOpponent notes which of a page's seats were built in, and gives who held all but the first.
func seatFirstOpponent(seats []outcome.Seat) (opponent string) {
	for i := 1; i < len(seats); i++ {
		opponent = table.FirstIfBare(seats[i].Name)
		if opponent != seats[i].Name {
			seats[i].Player = opponent
		}
	}
	return opponent
}

// firstLink works out the link that a game was started from. That is the replay's options, except for a
// level of Conveyor's run: its page turns the stage into other options, and only the label kept it.
func firstLink(played *replay.Replay, label string) json.RawMessage {
	var stage int
	if _, err := fmt.Sscanf(label, "Level %d", &stage); err != nil || played.Game != "conveyor" {
		return played.Options
	}
	boosters := wire.Parse(played.Options, "").Field("boosters").Or(false).Bool()
	return wire.Marshal(map[string]any{"stage": stage, "boosters": boosters})
}
