package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/session"
	"github.com/playfield/playfield/internal/wire"
)

const (
	maxSessions = 1000 // past this, a new game takes the place of the one that has been idle longest
	startTime   = 5 * time.Second
)

type summary struct {
	Slug        string     `json:"slug"`
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Spec        *game.Spec `json:"spec,omitempty"`
}

func listGames(context.Context, wire.Value) (any, error) {
	var list []summary
	for _, g := range games.All() {
		list = append(list, summary{g.Name, g.Title, g.Description, nil})
	}
	return map[string]any{"count": len(list), "games": list}, nil
}

func describeGame(_ context.Context, arguments wire.Value) (any, error) {
	g, err := games.Named(arguments.Field("game").Text(1, 100))
	if err != nil {
		return nil, err
	}
	return summary{g.Name, g.Title, g.Description, new(session.Spec(g))}, nil
}

// tables is the games in play, by their sessions.
type tables struct {
	dataDir string
	mutex   sync.Mutex
	open    map[string]*table
}

type table struct {
	id      string
	touched time.Time // under the mutex of tables

	mutex   sync.Mutex
	play    *session.Session
	saved   string // the replay's path, once there is one
	failure error  // why there is none
}

type step struct {
	OK      bool   `json:"ok"`
	Reason  string `json:"reason,omitempty"`
	Session string `json:"session"`
	Picture string `json:"picture"`
	session.Step
	Replay  string     `json:"replay,omitempty"`
	Warning string     `json:"warning,omitempty"`
	Spec    *game.Spec `json:"spec,omitempty"`
}

func (t *table) step() step {
	s := step{OK: true, Session: t.id, Picture: t.play.Run.State.Text(0), Step: t.play.Step(), Replay: t.saved}
	if t.failure != nil {
		s.Warning = "the replay could not be saved: " + t.failure.Error()
	}
	return s
}

func (ts *tables) start(ctx context.Context, arguments wire.Value) (any, error) {
	seed, options := session.ReadSetup(arguments)
	g, err := games.Named(arguments.Field("game").Text(1, 100))
	if err != nil || arguments.Err() != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, startTime)
	defer cancel()
	play, err := session.Start(ctx, g, seed, options)
	if err != nil {
		return nil, err
	}
	t := &table{id: rand.Text()[:16], play: play, touched: time.Now()}
	first := t.step()
	first.Spec = new(session.Spec(g))

	ts.mutex.Lock()
	defer ts.mutex.Unlock()
	if len(ts.open) == maxSessions {
		idlest := t
		for _, other := range ts.open {
			if idlest == t || other.touched.Before(idlest.touched) {
				idlest = other
			}
		}
		delete(ts.open, idlest.id)
	}
	ts.open[t.id] = t
	return first, nil
}

// lock finds a session's table, and leaves it for the caller to unlock.
func (ts *tables) lock(arguments wire.Value) (*table, error) {
	id := arguments.Field("session").Text(1, 100)
	ts.mutex.Lock()
	t := ts.open[id]
	if t != nil {
		t.touched = time.Now()
	}
	ts.mutex.Unlock()
	if t == nil || arguments.Err() != nil {
		return nil, fmt.Errorf("there is no session %s; start_game gives one", wire.Quote(id))
	}
	t.mutex.Lock()
	return t, nil
}

func (ts *tables) observe(_ context.Context, arguments wire.Value) (any, error) {
	t, err := ts.lock(arguments)
	if err != nil {
		return nil, err
	}
	defer t.mutex.Unlock()
	return t.step(), nil
}

func (ts *tables) act(ctx context.Context, arguments wire.Value) (any, error) {
	t, err := ts.lock(arguments)
	if err != nil {
		return nil, err
	}
	defer t.mutex.Unlock()
	given := arguments.Field("action")
	action := given.JSON()
	// Some clients hand an object over as a string.
	if given.IsString() && strings.HasPrefix(strings.TrimSpace(given.Text(0, 1<<20)), "{") {
		action = []byte(given.Text(0, 1<<20))
	}
	// The opponents must finish their turns even if the caller has gone, for the game to go on.
	err = t.play.Act(context.WithoutCancel(ctx), action)
	if refusal, ok := errors.AsType[game.Refusal](err); ok {
		unchanged := t.step()
		unchanged.OK, unchanged.Reason = false, string(refusal)
		return unchanged, nil
	} else if err != nil {
		return nil, err
	}
	if t.play.Run.Over() {
		t.save(ts.dataDir)
	}
	return t.step(), nil
}

func (t *table) save(dataDir string) {
	record := t.play.Record
	record.Finish(t.play.Run, replay.EndOf(t.play.Run))
	name := fmt.Sprintf("replays/%s-%s-%s.json", time.Now().UTC().Format("20060102-150405"), record.Game, t.id)
	if dataDir == "" {
		t.failure = errors.New("the server has no data folder")
	} else if t.failure = files.WriteIn(dataDir, name, record.Text()); t.failure == nil {
		t.saved = filepath.Join(dataDir, name)
	}
	t.play.Record = nil
}
