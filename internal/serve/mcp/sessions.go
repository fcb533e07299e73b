package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/gate"
)

const (
	maxSessions = 1000
	maxHeld     = 64 << 20  // bytes of their replays so far
	abandoned   = time.Hour // without a call

	actionBytes = 48 // about, with its place in a list
	moveBytes   = 8  // in the list of the caller's turns, which outlasts the actions
)

// sessions is the games in play.
type sessions struct {
	gate    *gate.Gate
	dataDir string
	open    gate.Room[*session] // by id
	disk    disk
}

// session is one game.
type session struct {
	id   string
	text bool // its steps are in the text view

	turn    chan struct{} // held by the call that may use the fields below
	table   *table.Table
	saved   string // the replay's path, once there is one
	failure error  // why there is none
}

func newSessions(dataDir string, load *gate.Gate) *sessions {
	return &sessions{
		gate: load, dataDir: dataDir,
		open: gate.Room[*session]{MaxCount: maxSessions, MaxBytes: maxHeld, Patience: abandoned},
	}
}

func newSession(t *table.Table, text bool) *session {
	return &session{id: rand.Text()[:16], text: text, table: t, turn: make(chan struct{}, 1)}
}

// keep marks a session as the one used last, as it now stands.
func (all *sessions) keep(ctx context.Context, s *session) {
	record, moves := s.table.Record, len(s.table.Marks())
	size := len(record.Options) + len(record.Level) + actionBytes*len(record.Actions) + moveBytes*moves
	worth := gate.WorthOf(moves)
	if s.table.Run.Over() {
		worth = gate.Spent
	}
	all.open.Keep(gate.ClientOf(ctx), s.id, s, size, worth)
}

// lock finds a session, and leaves it for the caller to unlock.
func (all *sessions) lock(ctx context.Context, arguments wire.Value) (*session, error) {
	id := arguments.Field("session").Text(1, 100)
	s, found := all.open.Get(id)
	if !found || arguments.Err() != nil {
		return nil, fmt.Errorf("there is no session %s; start_game gives one", wire.Quote(id))
	}
	select {
	case s.turn <- struct{}{}:
		return s, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (all *sessions) unlock(ctx context.Context, s *session) {
	all.keep(ctx, s)
	<-s.turn
}

// save keeps a finished game, and gives its replay's path.
func (all *sessions) save(ctx context.Context, s *session) (string, error) {
	record := s.table.Finish()
	defer func() { record.Actions = nil }() // the session stays open to be observed
	if all.dataDir == "" {
		return "", errors.New("the server has no data folder")
	}
	if err := all.disk.take(gate.ClientOf(ctx), len(record.Text())); err != nil {
		return "", err
	}
	id := fmt.Sprintf("%s-%s-%s", time.Now().UTC().Format("20060102-150405"), record.Game, s.id)
	if err := store.Replays(all.dataDir).Put(ctx, outcome.Of(id, record)); err != nil {
		return "", err
	}
	return filepath.Join(all.dataDir, store.ReplayPath(id)), nil
}
