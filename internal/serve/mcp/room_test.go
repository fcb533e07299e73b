package mcp

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/playfield/playfield/internal/serve/gate"
)

func TestACrowdDoesNotPushOutAGameUnderWay(t *testing.T) {
	const start, tick = `{"type": "start"}`, `{"type": "tick", "dir": 0, "count": 90}`
	for name, c := range map[string]struct {
		actions  []string
		observes bool
		finishes bool
	}{
		"started":          {},
		"observed":         {observes: true},
		"refused":          {actions: []string{tick, tick, tick, tick}},
		"made fewer moves": {actions: []string{start, tick}},
		"finished":         {actions: []string{start, tick, tick}, finishes: true},
	} {
		t.Run(name, func(t *testing.T) {
			all := newSessions("", gate.New())
			call := mustCaller(t, all)
			played := call("start_game", `{"game": "switchtail"}`).Session
			for range 3 {
				call("act", `{"session": %q, "action": {"type": "turn", "dir": 1}}`, played)
			}
			for range maxSessions + 10 {
				a := call("start_game", `{"game": "wispbind", "seed": 2, "view": "text"}`)
				for _, action := range c.actions {
					call("act", `{"session": %q, "action": %s}`, a.Session, action)
				}
				for c.finishes && !a.GameOver {
					a = call("act", `{"session": %q, "action": %s}`, a.Session, tick)
				}
				if c.observes {
					call("observe", `{"session": %q}`, a.Session)
				}
			}
			call("observe", `{"session": %q}`, played)
			if len(all.open.tenants) != maxSessions {
				t.Errorf("%d sessions are open", len(all.open.tenants))
			}
		})
	}
}

// fill keeps some games that are alike, and gives the first.
func (r *room) fill(count int, like tenant) (first *session) {
	for i := range count {
		like.session = newSession(nil, false)
		r.keep(like)
		if i == 0 {
			first = like.session
		}
	}
	return first
}

func TestLargeGamesDoNotPushOutOneUnderWay(t *testing.T) {
	all := newSessions("", gate.New())
	played := all.open.fill(1, tenant{moves: 3, bytes: 100})
	for range 40 {
		s := all.open.find(mustCaller(t, all)("start_game", `{"game": "wispbind"}`).Session)
		s.table.Record.Options = make([]byte, maxBody)
		all.keep(s)
	}
	if open := len(all.open.tenants); all.open.find(played.id) == nil || open != maxHeld/maxBody {
		t.Errorf("%d sessions are open, in %d bytes", open, all.open.bytes)
	}
}

func TestANewGameCanBeginOnAFullServer(t *testing.T) {
	var r room
	idlest := r.fill(maxSessions, tenant{moves: 50})
	begun := r.fill(maxSessions/recentShare, tenant{})
	if r.find(begun.id) == nil || r.find(idlest.id) != nil {
		t.Error("a game that was just begun made room, and not the idlest")
	}
	r.fill(1, tenant{})
	if r.find(begun.id) != nil {
		t.Error("new games took more than their share")
	}
}

func TestAnAbandonedGameMakesRoomOnlyForOnesThatArePlayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var r room
		left := r.fill(1, tenant{moves: 500})
		time.Sleep(abandoned + time.Second) // on the bubble's clock, which takes no time
		r.fill(2*maxSessions, tenant{})
		if r.find(left.id) == nil {
			t.Error("games without a move pushed it out")
		}
		r.fill(maxSessions, tenant{moves: 1})
		if r.find(left.id) != nil {
			t.Error("it keeps its place against games in play")
		}
	})
}
