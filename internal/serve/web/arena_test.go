package web

import (
	"log"
	"net/http"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/arena/arenatest"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/serve/gate"
)

func TestVisitorsShareThePlacesForBotsWhichEndWithTheirGames(t *testing.T) {
	a := arenatest.New(t)
	a.Author("ann")
	stop := a.Play()
	a.Await(a.Upload("ann", "paintvolley", "bot", arenatest.Idle))
	stop()
	scores, err := store.ScoresInMemory(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer scores.Close()
	h := serveApp(t, New(Config{Store: scores, Gate: gate.New(), API: http.NotFoundHandler(), Arena: a.Ladder,
		Log: log.New(t.Output(), "", 0)}))
	h.gate.Bots.Limit = 2
	const start, move = `"type": "start", "seed": 1, "options": {"opponent": "ann/bot v1"`, `"type": "act", "action": "JUMP"`
	playing := func(address string) *client {
		c := h.from(address).dial(t, "paintvolley")
		c.do(start + "}")
		c.do(move)
		return c
	}
	first, second := playing("192.0.2.1"), playing("192.0.2.1")
	first.do(move)
	first.do(move)
	newcomer := playing("192.0.2.2")
	if status := second.closedWith(); status != statusGaveWay {
		t.Errorf("the page with fewest moves, of the client with most, was closed with %v", status)
	}
	first.do(`"type": "resign"`)
	if crowd := newcomer.ask(start + `, "players": 3}`); !strings.Contains(crowd.Error, "a game of two") {
		t.Errorf("%+v", crowd)
	}
	_ = newcomer.conn.CloseNow()
	testenv.Eventually(t, "no bot runs", func() bool { return h.gate.Bots.Used() == 0 })
	if elsewhere := newHost(t).dial(t, "paintvolley").ask(start + "}"); !strings.Contains(elsewhere.Error, "opponent") {
		t.Errorf("a server with no arena says %+v", elsewhere)
	}
}
