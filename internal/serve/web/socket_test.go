package web

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	startSeven = `"type": "start", "seed": 7`
	turnOnce   = `"type": "act", "action": {"type": "turn", "dir": 1}`
)

func (h host) kept(t *testing.T, c *client) *replay.Replay {
	t.Helper()
	data, err := h.store.Replay(t.Context(), c.frame.Status.Result.Replay)
	if err != nil {
		t.Fatal(err)
	}
	record, err := replay.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	if differences, err := record.Verify(t.Context()); err != nil || len(differences) > 0 {
		t.Fatalf("the kept replay does not verify: %v %v", differences, err)
	}
	return record
}

func TestAGamePlayedToItsEndIsKeptAndVerifies(t *testing.T) {
	for name, opening := range map[string]string{
		"wispbind":    `"type": "act", "action": {"type": "start"}`,
		"paintvolley": `"type": "pause", "paused": false`,
	} {
		t.Run(name, func(t *testing.T) {
			tweak(t, name, func(p *page) { p.Rate = 2000 })
			h := newHost(t)
			c, frames := h.dial(t, name), 0
			c.do(startSeven)
			c.do(opening)
			c.until(func(m message) bool {
				frames++
				if frames%20 == 0 {
					c.tell(`"type": "seen"`)
				}
				return m.Status.Result != nil
			})
			if record := h.kept(t, c); record.End != replay.Ended || record.Agents[0] != person || record.Scores[0] != c.frame.Scores[0] {
				t.Errorf("kept %s by %v with %v; the page saw %v", record.End, record.Agents, record.Scores, c.frame.Scores)
			}
		})
	}
}

func TestEveryGameStartsAndShowsAPoster(t *testing.T) {
	h := newHost(t)
	for _, g := range games.All() {
		c := h.dial(t, g.Name)
		c.conn.SetReadLimit(maxMessage)
		c.do(startSeven)
		if !c.frame.Status.Fresh || len(c.frame.View) < 20 {
			t.Errorf("%s starts with %s", g.Name, wire.Marshal(c.frame))
		}
		if r, err := h.findReel(t.Context(), "poster:"+g.Name); err != nil || r.Frames < 2 {
			t.Errorf("%s has no poster: %v", g.Name, err)
		}
	}
}

func TestTheClockStandsWhileThePageIsSilent(t *testing.T) {
	tweak(t, "paintvolley", func(p *page) { p.Rate = 2000 })
	c := newHost(t).dial(t, "paintvolley")
	c.do(startSeven)
	c.do(`"type": "pause", "paused": false`)
	for range maxLead {
		c.until(func(m message) bool { return m.Cause == "tick" })
	}
	time.Sleep(100 * time.Millisecond) // 200 ticks, if it ran on
	c.do(`"type": "pause", "paused": true`)
	if want := fmt.Sprintf(`{"tick":%d,`, maxLead); !strings.HasPrefix(string(c.frame.View), want) {
		t.Errorf("the view begins %.20s, want %s", c.frame.View, want)
	}
}

func TestASecondPageTakesAGameOver(t *testing.T) {
	h := newHost(t)
	first, second := h.dial(t, "switchtail"), h.dial(t, "switchtail")
	first.do(startSeven)
	first.do(turnOnce)
	second.do(fmt.Sprintf(`"type": "start", "seed": 1, "resume": %q`, first.game))
	if second.game != first.game || string(second.frame.View) != string(first.frame.View) || !second.frame.Status.CanUndo {
		t.Errorf("the second page has another game: %.60s", second.frame.View)
	}
	if code := first.closedWith(); code != statusTaken {
		t.Errorf("the first page was closed with %d", code)
	}

	other := h.dial(t, "wispbind")
	other.do(fmt.Sprintf(`"type": "start", "seed": 1, "resume": %q`, first.game))
	if other.game == first.game {
		t.Error("Wispbind's page took up a game of Switchtail")
	}
}

func TestHelpMarksARunAndPracticeIsNotKept(t *testing.T) {
	h := newHost(t)
	for _, test := range []struct {
		help     string
		assisted bool
	}{{`"type": "seen"`, false}, {`"type": "undo"`, true}, {`"type": "call", "name": "hint"`, true}} {
		c := h.dial(t, "switchtail")
		for _, fields := range []string{startSeven, turnOnce, turnOnce, test.help, `"type": "resign"`} {
			c.do(fields)
		}
		h.kept(t, c)
		if recent, err := h.store.Recent(t.Context(), 1); err != nil || recent[0].Assisted != test.assisted || recent[0].Variant != "Rank 1" {
			t.Errorf("after %s: kept %+v, %v", test.help, recent, err)
		}
	}
	c := h.dial(t, "switchtail")
	c.do(startSeven + `, "practice": true`)
	c.do(`"type": "resign"`)
	if recent, _ := h.store.Recent(t.Context(), 10); len(recent) != 3 || c.frame.Status.Result.Replay != "" {
		t.Errorf("a level under test was kept: %+v", recent)
	}
}

func TestWorkStopsWhenThePageMovesOnOrCloses(t *testing.T) {
	began, stopped := make(chan bool, 1), make(chan error, 1)
	tweak(t, "switchtail", func(p *page) {
		p.Calls = map[string]call{"hint": {Assists: true, Run: func(ctx context.Context, _ game.State, _ wire.Value) (any, error) {
			began <- true
			<-ctx.Done()
			stopped <- ctx.Err()
			return "too late", nil
		}}}
	})
	c := newHost(t).dial(t, "switchtail")
	c.do(startSeven)
	for name, stop := range []func(){
		func() { c.do(turnOnce) },
		func() { c.tell(`"type": "cancel", "name": "hint"`) },
		func() { _ = c.conn.CloseNow() },
	} {
		c.tell(`"type": "call", "name": "hint"`)
		<-began
		stop()
		if err := <-stopped; err != context.Canceled || c.frame.Status.Assisted { //nolint:errorlint // it is the context's own
			t.Errorf("way %d: the work ended with %v, and assisted is %v", name, err, c.frame.Status.Assisted)
		}
	}
}

func TestBadMessagesAreExplainedAndLoseNothing(t *testing.T) {
	tweak(t, "switchtail", func(p *page) {
		p.Calls = map[string]call{"faulty": {Run: func(context.Context, game.State, wire.Value) (any, error) { panic("oops") }}}
	})
	c := newHost(t).dial(t, "switchtail")
	if m := c.ask(turnOnce); m.Error != "no game has been started" {
		t.Errorf("a move before a game: %q", m.Error)
	}
	c.do(startSeven)
	c.do(turnOnce)
	for fields, want := range map[string]string{
		`"type": "dance"`:                                         `message.type: found "dance"`,
		`"type": "start", "seed": -1`:                             "message.seed: found -1",
		startSeven + `, "options": {"rnak": 2}`:                   `did you mean "rank"`,
		startSeven + `, "options": []`:                            "want an object",
		`"type": "act"`:                                           "action.type: found nothing",
		`"type": "hold", "seat": 3`:                               "not yours",
		`"type": "speed", "speed": 2`:                             "from 1 to 1",
		`"type": "redo"`:                                          "nothing_to_redo",
		`"type": "call", "name": "nap"`:                           `no call "nap"`,
		`"type": "call", "name": "faulty"`:                        "internal error",
		`"type": "act", "action": {"type": "swap", "point": "x"}`: "unknown_point",
	} {
		if m := c.ask(fields); !strings.Contains(m.Error, want) {
			t.Errorf("%s: got %q, want %q", fields, m.Error, want)
		}
	}
	c.do(turnOnce)
	if !strings.HasPrefix(string(c.frame.View), `{"move":2,`) {
		t.Errorf("the game did not go on: %.30s", c.frame.View)
	}
}

func TestCaps(t *testing.T) {
	h := newHost(t)
	c := h.dial(t, "wispbind")
	c.tell(`"type": "seen", "padding": "` + strings.Repeat("x", maxMessage) + `"`)
	if code := c.closedWith(); code != websocket.StatusMessageTooBig {
		t.Errorf("a large message: closed with %d", code)
	}

	c = h.dial(t, "wispbind")
	for range 20 * messageRate {
		c.tell(`"type": "seen"`)
	}
	if code := c.closedWith(); code != websocket.StatusPolicyViolation {
		t.Errorf("a flood: closed with %d", code)
	}

	h = newHost(t)
	h.maxSockets = 1
	h.dial(t, "wispbind").do(startSeven)
	if code := h.dial(t, "wispbind").closedWith(); code != websocket.StatusTryAgainLater {
		t.Errorf("a game too many: closed with %d", code)
	}
}

func TestTheClockTakesEveryPressAndJoinsItsActions(t *testing.T) {
	p, _ := pageNamed("wispbind")
	tb, err := newTable(t.Context(), p, 7, json.RawMessage("{}"))
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ticks := func(n int) {
		for range n {
			must(tb.tick())
		}
	}
	must(err)
	must(tb.act([]byte(`{"type":"start"}`)))
	must(tb.hold(0, []byte(`{"type":"tick","dir":1}`), 0))
	must(tb.hold(0, nil, 0)) // let go before the clock saw it
	ticks(3)
	must(tb.hold(0, []byte(`{"type":"tick","dir":-1}`), 4))
	ticks(99)
	const want = `[{"type":"start"},{"type":"tick","dir":1},{"type":"tick","dir":0,"count":2},{"type":"tick","dir":-1,"count":4},` +
		`{"type":"tick","dir":0,"count":90},{"type":"tick","dir":0,"count":5}]`
	if got := string(wire.Marshal(tb.Replay.Actions)); got != want || tb.run.Actions != 6 {
		t.Errorf("%d actions: %s", tb.run.Actions, got)
	}
}

// A saved game must open in every later release.
func TestTheFirstLedgerStillOpens(t *testing.T) {
	tb, err := loadTable(t.Context(), "id", []byte(`{"link":{"rank":2},"variant":"Rank 2","replay":{"format":1,"game":"switchtail","version":1,
		"seed":7,"options":{"rank":2},"agents":["person"],"scores":null,"end":"","digest":"","actions":[{"type":"turn","dir":1}]},
		"marks":[0],"assisted":true,"practice":false,"result":null}`))
	if err != nil || tb.run.Steps != 1 || !tb.Assisted || tb.Variant != "Rank 2" || tb.undo() != nil || tb.run.Steps != 0 {
		t.Errorf("got %+v, %v", tb, err)
	}
}
