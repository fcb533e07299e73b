// Package arenatest runs an arena for a test, with a real jail.
package arenatest

import (
	"context"
	"path/filepath"
	"sync"
	"testing"

	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/arena"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/task"
)

// Bots for PaintVolley.
const (
	Idle   = "def get_action(obs):\n    return 'NONE'\n"
	Broken = "def get_action(obs):\n    return obs['no such key']\n"
)

// Arena has its ladders, and plays nothing until [Arena.Play].
type Arena struct {
	*arena.Ladder
	Store *store.Arena
	t     testing.TB
}

// New makes one in SQLite, in which a bot has no more than its first games.
func New(t testing.TB) *Arena {
	t.Helper()
	s, err := store.OpenArena(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return In(t, s)
}

// In is [New] for any store, which it closes.
func In(t testing.TB, s *store.Arena) *Arena {
	t.Helper()
	t.Cleanup(func() { _ = s.Close() })
	a := &Arena{&arena.Ladder{Arena: arena.New(s), Machine: Machine(t), Jobs: 1, Warn: t.Errorf}, s, t}
	if err := a.Prepare(t.Context(), 0); err != nil {
		t.Fatal(err)
	}
	return a
}

// Machine confines its bots.
func Machine(t testing.TB) (m task.Machine) {
	t.Helper()
	testenv.Program(t, "python3")
	jail, err := sandbox.NewJail(t.Context())
	if err != nil {
		testenv.Missing(t, "a jail: "+err.Error())
	}
	m.Jail = jail
	m.Bundles, err = bundle.NewFolder(filepath.Join(t.TempDir(), "bots"))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Play runs the ladder until stop is called, or the test ends.
func (a *Arena) Play() (stop func()) {
	ctx, cancel := context.WithCancel(a.t.Context())
	var playing sync.WaitGroup
	playing.Go(func() { a.Run(ctx) })
	a.t.Cleanup(playing.Wait)
	return func() {
		cancel()
		playing.Wait()
	}
}

// Author makes an account, and gives its key.
func (a *Arena) Author(name string) (key string) {
	a.t.Helper()
	code, err := a.Invite(a.t.Context())
	if err == nil {
		_, key, err = a.Join(a.t.Context(), name, code)
	}
	if err != nil {
		a.t.Fatal(err)
	}
	return key
}

// Upload submits a bot, and gives its id.
func (a *Arena) Upload(author, game, name, source string) int64 {
	a.t.Helper()
	v, err := a.Submit(a.t.Context(), arena.Caller(author), game, name, []byte(source))
	if err != nil {
		a.t.Fatal(err)
	}
	return v.ID
}

// Await waits until a version is ranked or has failed.
func (a *Arena) Await(id int64) *arena.Version {
	a.t.Helper()
	testenv.Eventually(a.t, "a version is ranked, or fails", func() bool { return !a.View().Version(id).Waiting() })
	return a.View().Version(id)
}
