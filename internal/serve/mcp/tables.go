package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/session"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	// Past either of these, the games that have been idle longest make room.
	maxSessions = 1000
	maxHeld     = 64 << 20 // bytes of their replays so far

	actionBytes = 48      // about, with its place in a list
	maxSaved    = 1 << 30 // bytes of replays that one server writes before it is started again
	diskBlock   = 4 << 10 // bytes
)

// tables is the games in play, by their sessions.
type tables struct {
	dataDir string
	saved   atomic.Int64 // bytes

	mutex sync.Mutex
	open  map[string]*table
	held  int // the sum of their bytes
	uses  int
}

type table struct {
	id             string
	lastUse, bytes int // under the mutex of tables

	turn    chan struct{} // held by the call that may use the fields below
	play    *session.Session
	saved   string // the replay's path, once there is one
	failure error  // why there is none
}

func newTables(dataDir string) *tables { return &tables{dataDir: dataDir, open: map[string]*table{}} }

func newTable(play *session.Session) *table {
	return &table{id: rand.Text()[:16], play: play, turn: make(chan struct{}, 1)}
}

// seat keeps a table as the one used last, at the size that it now has.
func (ts *tables) seat(t *table) {
	ts.mutex.Lock()
	defer ts.mutex.Unlock()
	ts.remove(t)
	ts.uses++
	record := t.play.Record
	t.lastUse, t.bytes = ts.uses, len(record.Options)+len(record.Level)+actionBytes*len(record.Actions)
	for len(ts.open) == maxSessions || len(ts.open) > 0 && ts.held+t.bytes > maxHeld {
		ts.remove(slices.MinFunc(slices.Collect(maps.Values(ts.open)), func(a, b *table) int { return a.lastUse - b.lastUse }))
	}
	ts.open[t.id] = t
	ts.held += t.bytes
}

func (ts *tables) remove(t *table) {
	if ts.open[t.id] != nil {
		delete(ts.open, t.id)
		ts.held -= t.bytes
	}
}

// lock finds a session's table, and leaves it for the caller to unlock.
func (ts *tables) lock(ctx context.Context, arguments wire.Value) (*table, error) {
	id := arguments.Field("session").Text(1, 100)
	ts.mutex.Lock()
	t := ts.open[id]
	ts.mutex.Unlock()
	if t == nil || arguments.Err() != nil {
		return nil, fmt.Errorf("there is no session %s; start_game gives one", wire.Quote(id))
	}
	select {
	case t.turn <- struct{}{}:
		return t, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (ts *tables) unlock(t *table) {
	ts.seat(t)
	<-t.turn
}

// act takes an action whole or not at all: one that is stopped among the opponents' turns is taken back.
func (t *table) act(ctx context.Context, action []byte) error {
	if t.play.Game.MaxSeats == 1 {
		return t.play.Act(ctx, action)
	}
	before, record := t.play.Snapshot(nil), *t.play.Record
	err := t.play.Act(ctx, action)
	if err != nil && len(t.play.Record.Actions) > len(record.Actions) {
		play, damage := session.Resume(t.play.Game, before)
		if damage != nil {
			return damage
		}
		t.play, play.Record = play, &record
	}
	return err
}

// save writes a finished game's replay, and gives its path.
func (ts *tables) save(t *table) (string, error) {
	record := t.play.Record
	record.Finish(t.play.Run, replay.EndOf(t.play.Run))
	text := record.Text()
	record.Actions = nil
	if ts.dataDir == "" {
		return "", errors.New("the server has no data folder")
	}
	if ts.saved.Add(int64(len(text)+diskBlock)) > maxSaved {
		return "", fmt.Errorf("the server has saved its limit of %d GiB of replays since it started", maxSaved>>30)
	}
	name := fmt.Sprintf("replays/%s-%s-%s.json", time.Now().UTC().Format("20060102-150405"), record.Game, t.id)
	if err := files.WriteIn(ts.dataDir, name, text); err != nil {
		return "", err
	}
	return filepath.Join(ts.dataDir, name), nil
}
