// Package arena is a ladder for each game, to which authors upload bots at any time.
//
// The store holds the truth, and any process may change it: the server, or one of the host's commands. A [View] is what
// a process last read of it, with the standings worked out. A [Ladder] plays the games.
//
// Every meeting has a seed of its own, drawn when it begins. It is stored, and so shown, only together with all its
// games, and is never played again.
package arena

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/task"
)

// DefaultThinkTime is less than a tournament's, so that even a bot that uses it all is ranked within a minute.
const DefaultThinkTime = 10 * time.Second

// Arena is safe for concurrent use.
type Arena struct {
	store *store.Arena

	view       atomic.Pointer[View]
	refreshing sync.Mutex
	uploaded   chan struct{} // wakes the ladder
	uploadRate sync.Map      // a *rate.Limiter, by author
	unpacking  sync.Mutex    // one upload is unpacked at a time, which bounds the memory
}

// New uses a store. Its view is empty until [Arena.Refresh].
func New(s *store.Arena) *Arena {
	a := &Arena{store: s, uploaded: make(chan struct{}, 1)}
	a.view.Store(&View{boards: map[string]*board{}})
	return a
}

// Reason is a stable code for a [Refusal].
type Reason string

// The reasons.
const (
	BadRequest    Reason = "bad_request"
	BadBot        Reason = "bad_bot"
	BadInvitation Reason = "bad_invite"
	BadKey        Reason = "bad_key"
	Forbidden     Reason = "forbidden"
	Closed        Reason = "closed"
	NotFound      Reason = "not_found"
	NameTaken     Reason = "name_taken"
	TooMany       Reason = "too_many"
	TooFast       Reason = "too_fast"
)

// Refusal is an error of the caller's, which has changed nothing. Any other error is the store's.
type Refusal struct {
	Reason  Reason
	Message string
}

func (r Refusal) Error() string { return r.Message }

func refuse(reason Reason, format string, args ...any) error {
	return Refusal{reason, fmt.Sprintf(format, args...)}
}

// Prepare gives each game a ladder with its built-in players, unless it has one, and reads the view. A think time of 0
// is the arena's own, or for a new one the default.
func (a *Arena) Prepare(ctx context.Context, thinkTime time.Duration) error {
	if err := a.Refresh(ctx); err != nil {
		return err
	}
	view := a.View()
	if thinkTime != 0 && view.ThinkTime != 0 && thinkTime != view.ThinkTime {
		return refuse(BadRequest, "this arena's games have been played with a think time of %v, which cannot change",
			view.ThinkTime)
	}
	for _, g := range games.All() {
		for _, name := range game.PlayerNames() {
			player := store.Version{Game: g.Name, Name: name, Number: 1, Status: store.Ranked}
			if slices.ContainsFunc(view.versions, func(v *Version) bool { return sameBot(v.Version, player) }) {
				continue
			}
			if err := a.addPlayer(ctx, g, player, cmp.Or(thinkTime, DefaultThinkTime)); err != nil {
				return err
			}
		}
	}
	return a.Refresh(ctx)
}

func (a *Arena) addPlayer(ctx context.Context, g game.Game, player store.Version, thinkTime time.Duration) error {
	return a.store.Write(ctx, func(ctx context.Context, c store.Change) error {
		players, err := c.VersionsOf(ctx, "")
		if err != nil || slices.ContainsFunc(players, func(v store.Version) bool { return sameBot(v, player) }) {
			return err
		}
		if c.Versions == nil {
			c.Versions, c.ThinkTime = map[string]task.Versions{}, thinkTime
		}
		if _, pinned := c.Versions[g.Name]; !pinned {
			c.Versions[g.Name] = task.Newest(g)
		}
		player.ID, player.At, player.Entry.Spec = c.Revision, now(), agent.Player(player.Name)
		return cmp.Or(c.SaveState(ctx), c.PutVersion(ctx, player))
	})
}

// SetDeadline refuses uploads from a time on. The zero time is none.
func (a *Arena) SetDeadline(ctx context.Context, deadline time.Time) error {
	return a.store.Write(ctx, func(ctx context.Context, c store.Change) error {
		c.Deadline = deadline.UTC()
		return c.SaveState(ctx)
	})
}

// Freeze stops all uploads and games, or lets them go on. A game that is under way does not count.
func (a *Arena) Freeze(ctx context.Context, frozen bool) error {
	return a.store.Write(ctx, func(ctx context.Context, c store.Change) error {
		c.Frozen = frozen
		return c.SaveState(ctx)
	})
}

// CheckOpen says why authors can no longer change their bots, if they cannot.
func CheckOpen(state store.State) error {
	switch {
	case state.Frozen:
		return refuse(Closed, "the host has frozen the table")
	case !state.Deadline.IsZero() && !time.Now().Before(state.Deadline):
		return refuse(Closed, "the deadline, %s, has passed", state.Deadline.Format(time.RFC3339))
	}
	return nil
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }

// Solo reports that a game has one seat, so that its bots never meet.
func Solo(name string) bool {
	g, _ := games.Named(name) // no release drops a game
	return g.MaxSeats == 1
}
