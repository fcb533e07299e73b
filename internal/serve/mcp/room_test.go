package mcp

import (
	"net/netip"
	"testing"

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
			if all.open.Len() != maxSessions {
				t.Errorf("%d sessions are open", all.open.Len())
			}
		})
	}
}

func TestOneClientsGamesDoNotPushOutAnothers(t *testing.T) {
	const turn = `{"session": %q, "action": {"type": "turn", "dir": 1}}`
	all := newSessions("", gate.New())
	call, flood := mustCaller(t, all), mustCallerAt(t, all, "192.0.2.2")
	begun := call("start_game", `{"game": "switchtail"}`).Session
	played := call("start_game", `{"game": "switchtail"}`).Session
	call("act", turn, played)
	for range maxSessions + 200 {
		id := flood("start_game", `{"game": "switchtail", "seed": 1, "view": "text"}`).Session
		flood("act", turn, id)
		flood("act", turn, id)
	}
	call("act", turn, begun)
	call("act", turn, played)
}

func TestLargeGamesDoNotPushOutOneUnderWay(t *testing.T) {
	all := newSessions("", gate.New())
	call := mustCaller(t, all)
	played := call("start_game", `{"game": "wispbind"}`).Session
	call("act", `{"session": %q, "action": {"type": "start"}}`, played)
	for range 40 {
		s, _ := all.open.Get(call("start_game", `{"game": "wispbind"}`).Session)
		s.table.Record.Options = make([]byte, maxBody)
		all.keep(t.Context(), s)
	}
	call("observe", `{"session": %q}`, played)
	if all.open.Len() != maxHeld/maxBody {
		t.Errorf("%d sessions are open", all.open.Len())
	}
}

func TestOneClientCannotSaveAllTheReplays(t *testing.T) {
	var d disk
	saves := func(host byte) (mib int) {
		for d.take(gate.Client(netip.AddrFrom4([4]byte{192, 0, 2, host})), 1<<20-diskBlock) == nil {
			mib++
		}
		return mib
	}
	if first, second := saves(1), saves(2); first != 1024 || second != 16 {
		t.Errorf("the first client saved %d MiB, and the second %d", first, second)
	}
	for host := range byte(30) {
		saves(host)
	}
	if d.total != maxSaved+reserve {
		t.Errorf("%d bytes were saved", d.total)
	}
}
