package store

import (
	"context"
	"fmt"
	"time"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Seat is one version's part in one game of an arena.
type Seat struct {
	Game    int64 // the id of its record
	Number  int   // from 0
	Version int64
	Rival   int64 // 0 in a game of one seat
	Trial   bool
	Result  outcome.Result // in a game of one seat, won unless it broke
	Score   int
	Against int             // the rival's score
	Fault   match.FaultKind // its first, if it had any
	Broke   bool            // its faults spoilt the game for it
	Elapsed time.Duration   // that the game waited for it
	Logged  int             // bytes that it printed, and of its faults' words
}

// OpensMeeting reports that this is seat 0 of the first game on a seed. Any second game has the next id.
func (s Seat) OpensMeeting() bool { return s.Number == 0 && s.Game%2 == 0 }

const seatColumns = "s.record, seat, version, rival, trial, result, score, against, fault, broke, elapsed, logged"

func (s *Seat) columns() []any {
	return []any{
		&s.Game, &s.Number, &s.Version, &s.Rival, &s.Trial, &s.Result, &s.Score, &s.Against,
		&s.Fault, &s.Broke, &s.Elapsed, &s.Logged,
	}
}

// AddGame keeps the first or second game of a change, numbered from 0. It gives the game its id.
func (c Change) AddGame(ctx context.Context, number int, o outcome.Outcome, seats []Seat) error {
	id := 2*c.Revision + int64(number)
	o.ID = fmt.Sprint(id)
	err := c.exec(ctx, `INSERT INTO arena_records VALUES ($1, $2, $3)`,
		id, string(wire.Marshal(o.Record)), files.Pack(o.Replay.Text()))
	for _, s := range seats {
		if err == nil {
			err = c.exec(ctx, `INSERT INTO arena_seats VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`,
				id, s.Number, s.Version, s.Rival, s.Trial, int(s.Result), s.Score, s.Against, string(s.Fault), s.Broke,
				int64(s.Elapsed), s.Logged, append([]byte{}, o.Logs[s.Number]...))
		}
		if err == nil {
			err = c.exec(ctx, `UPDATE arena_versions SET revision = $2 WHERE id = $1`, s.Version, c.Revision)
		}
	}
	return err
}

// Seats lists a version's after a game, or after 0 all of them, in the order they were played.
func (a *Arena) Seats(ctx context.Context, version, after int64) ([]Seat, error) {
	return all(ctx, a, (*Seat).columns, `SELECT `+seatColumns+` FROM arena_seats s
		WHERE version = $1 AND record > $2 ORDER BY record`, version, after)
}

// WorstSeats lists a part of a version's, without its trial: losses first, and the heaviest of them first.
func (a *Arena) WorstSeats(ctx context.Context, version int64, from, count int) ([]Seat, error) {
	return all(ctx, a, (*Seat).columns, `SELECT `+seatColumns+` FROM arena_seats s WHERE version = $1 AND NOT trial
		ORDER BY result, score - against, record LIMIT $2 OFFSET $3`, version, count, from)
}

// Logged is a seat with its game's record, and what it printed.
type Logged struct {
	Seat
	Record  outcome.Record
	Printed []byte
}

const loggedFrom = `SELECT ` + seatColumns + `, r.record, printed
	FROM arena_seats s JOIN arena_records r ON id = s.record`

func (l *Logged) columns() []any { return append(l.Seat.columns(), fromJSON{&l.Record}, &l.Printed) }

// Logs lists a version's trial, and then its first games in which it printed or had a fault.
func (a *Arena) Logs(ctx context.Context, version int64, count int) ([]Logged, error) {
	return all(ctx, a, (*Logged).columns,
		loggedFrom+` WHERE version = $1 AND (trial OR logged > 0) ORDER BY s.record LIMIT $2`, version, count)
}

// Record gives a game's, or [ErrNotFound].
func (a *Arena) Record(ctx context.Context, id int64) (outcome.Record, error) {
	columns := func(r *outcome.Record) []any { return []any{fromJSON{r}} }
	return one(ctx, a, columns, `SELECT record FROM arena_records WHERE id = $1`, id)
}

// Replay gives the text of a game's replay, or [ErrNotFound].
func (a *Arena) Replay(ctx context.Context, id int64) ([]byte, error) {
	packed, err := one(ctx, a, whole[[]byte], `SELECT replay FROM arena_records WHERE id = $1`, id)
	if err != nil {
		return nil, err
	}
	return files.Unpack(packed, replay.MaxFile)
}

// Outcome gives the whole of a game that is no trial.
func (a *Arena) Outcome(ctx context.Context, id int64) (o outcome.Outcome, err error) {
	seats, err := all(ctx, a, (*Logged).columns, loggedFrom+` WHERE s.record = $1 ORDER BY seat`, id)
	if err != nil {
		return o, err
	}
	for _, seat := range seats {
		o.Record, o.Logs = seat.Record, append(o.Logs, string(seat.Printed))
	}
	text, err := a.Replay(ctx, id)
	if err == nil {
		o.Replay, err = replay.Parse(text)
	}
	return o, err
}
