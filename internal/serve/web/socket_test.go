package web

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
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
	if differences, err := table.Verify(t.Context(), record); err != nil || len(differences) > 0 {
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
			h := tweaked(t, func(p *page.Page) { p.Rate = 2000 })
			c, frames := h.dial(t, name), 0
			c.do(startSeven)
			c.do(opening)
			c.until(func(m answer) bool {
				frames++
				if frames%20 == 0 {
					c.tell(`"type": "seen"`)
				}
				return m.Status.Result != nil
			})
			if record := h.kept(t, c); record.End != replay.Ended || record.Agents[0] != live.Person || record.Scores[0] != c.frame.Scores[0] {
				t.Errorf("kept %s by %v with %v; the page saw %v", record.End, record.Agents, record.Scores, c.frame.Scores)
			}
		})
	}
}

func TestBestPlaysAKeptGameAgainstTheSameOpponent(t *testing.T) {
	h := newHost(t)
	for options, want := range map[string]string{
		`{"opponent": "random@1", "ticks": 30}`: "[best random]", `{"players": 1, "ticks": 30}`: "[best]",
	} {
		c := h.dial(t, "paintvolley")
		c.do(startSeven + `, "options": ` + options)
		c.do(`"type": "resign"`)
		if p, err := h.findPlayback(t.Context(), "best:"+c.frame.Status.Result.Replay); err != nil || fmt.Sprint(p.Agents) != want {
			t.Errorf("%s: got %+v, %v", options, p, err)
		}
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
		if r, err := h.findPlayback(t.Context(), "poster:"+g.Name); err != nil || r.Frames < 2 {
			t.Errorf("%s has no poster: %v", g.Name, err)
		}
	}
}

func TestTheClockStandsWhileThePageIsSilent(t *testing.T) {
	h := tweaked(t, func(p *page.Page) { p.Rate = 2000 })
	c := h.dial(t, "paintvolley")
	c.do(startSeven)
	c.do(`"type": "pause", "paused": false`)
	for range live.MaxLead {
		c.until(func(m answer) bool { return m.Cause == "tick" })
	}
	time.Sleep(100 * time.Millisecond) // 200 ticks, if it ran on
	c.do(`"type": "pause", "paused": true`)
	if want := fmt.Sprintf(`{"tick":%d,`, live.MaxLead); !strings.HasPrefix(string(c.frame.View), want) {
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
		if recent, err := h.store.Recent(t.Context(), 1); err != nil || recent[0].Assisted != test.assisted || h.label(recent[0]) != "Rank 1" {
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
	h := tweaked(t, func(p *page.Page) {
		p.Calls = map[string]page.Call{"hint": {Assists: true, Run: func(ctx context.Context, _ game.State, _ wire.Value) (any, error) {
			began <- true
			<-ctx.Done()
			stopped <- ctx.Err()
			return "too late", nil
		}}}
	})
	c := h.dial(t, "switchtail")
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
	h := tweaked(t, func(p *page.Page) {
		p.Calls = map[string]page.Call{"faulty": {Run: func(context.Context, game.State, wire.Value) (any, error) { panic("oops") }}}
	})
	c := h.dial(t, "switchtail")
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
}
