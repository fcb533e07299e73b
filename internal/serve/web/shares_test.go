package web

import (
	"crypto/sha256"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/serve/gate"
)

const own, other = "127.0.0.1", "192.0.2.2" // the address of the test's player, and another

// underWay is a game of Switchtail with some moves.
func (h host) underWay(t *testing.T, moves int) *client {
	t.Helper()
	c := h.dial(t, "switchtail")
	c.do(startSeven)
	for range moves {
		c.do(turnOnce)
	}
	return c
}

// mustResume takes a page's game up on a new page.
func (h host) mustResume(t *testing.T, c *client) {
	t.Helper()
	again := h.dial(t, "switchtail")
	again.do(fmt.Sprintf(`"type": "start", "seed": 1, "resume": %q`, c.game))
	if again.game != c.game || string(again.frame.View) != string(c.frame.View) {
		t.Errorf("the game was lost: %.60s", again.frame.View)
	}
}

func TestIdleSocketsGiveWay(t *testing.T) {
	for _, flooder := range []string{own, other} {
		h := newHost(t)
		playing, looking := h.underWay(t, 1), h.underWay(t, 0)
		first := h.from(flooder).dial(t, "wispbind")
		first.do(`"type": "seen"`)
		for range h.gate.Pages.Limit {
			h.from(flooder).dial(t, "wispbind")
		}
		h.underWay(t, 1)
		playing.do(turnOnce)
		looking.do(turnOnce)
		if code := first.closedWith(); code != statusGaveWay {
			t.Errorf("the idlest was closed with %d", code)
		}
	}
}

func TestAPageThatGaveWayGetsItsGameBack(t *testing.T) {
	h := newHost(t)
	h.gate.Pages.Limit = 1
	first := h.underWay(t, 2)
	h.underWay(t, 1)
	if code := first.closedWith(); code != statusGaveWay {
		t.Errorf("it was closed with %d", code)
	}
	h.mustResume(t, first)
}

func TestWhatIsAtWorkGivesWayOnlyToAClientThatHoldsLess(t *testing.T) {
	h := newHost(t)
	h.gate.Pages.Limit = 2
	for range h.gate.Pages.Limit {
		if _, err := h.gate.Pages.Take(clientAt(other), 1, gate.Use{Worth: gate.InUse, Busy: time.Hour}, func() {}); err != nil {
			t.Fatal(err)
		}
	}
	if code := h.from(other).dial(t, "wispbind").closedWith(); code != websocket.StatusTryAgainLater {
		t.Errorf("a game too many: closed with %d", code)
	}
	h.underWay(t, 1)
}

func TestOneClientsLevelsGiveWayToAnothers(t *testing.T) {
	h := newHost(t)
	start := func(from string) *client {
		c := h.from(from).dial(t, "conveyor")
		c.conn.SetReadLimit(maxMessage)
		c.do(startSeven + `, "options": {"width": 40, "height": 40, "attempts": 1}`)
		return c
	}
	first := start(other)
	h.gate.Levels.Limit = 2 * h.gate.Levels.Used()
	start(other)
	start(own)
	if code := first.closedWith(); code != statusGaveWay {
		t.Errorf("the idlest was closed with %d", code)
	}
}

func TestAFloodOfGamesPushesOutNoneUnderWay(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		from  string
		plays []string
	}{
		"another client's":    {other, []string{turnOnce, turnOnce}},
		"left for a new game": {own, []string{turnOnce, turnOnce}},
		"given up":            {own, []string{`"type": "resign"`}},
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() {
				t.Skip("2,100 games are too slow for -short")
			}
			h := newHost(t)
			saved := h.underWay(t, 1)
			_ = saved.conn.CloseNow()
			testenv.Eventually(t, "the page is left", func() bool { return h.gate.Pages.Used() == 0 })
			var flood *client
			for i := range 2100 {
				if c.from == other || i%100 == 0 { // a page may send only so many messages at once
					flood = h.from(c.from).dial(t, "switchtail")
				}
				flood.do(startSeven)
				for _, play := range c.plays {
					flood.do(play)
				}
				if c.from == other {
					_ = flood.conn.CloseNow()
				}
			}
			h.mustResume(t, saved)
		})
	}
}

func TestScoresOfZeroPushNoRealOneOffTheLists(t *testing.T) {
	h := newHost(t)
	c := h.dial(t, "paintvolley")
	c.do(startSeven + `, "options": {"ticks": 30}`)
	for c.frame.Status.Result == nil {
		c.do(`"type": "act", "action": "JUMP"`)
	}
	for stages := range 210 {
		zero := h.dial(t, "wispbind")
		zero.do(fmt.Sprintf(`%s, "options": {"stages": %d}`, startSeven, stages+1))
		zero.do(`"type": "resign"`)
	}
	lists, isReal := h.home(t), func(s score) bool { return s.ID == c.frame.Status.Result.Replay }
	if !isReal(lists.Bests[0]) || !slices.ContainsFunc(lists.Recent, isReal) {
		t.Errorf("the first best is %+v, and the recent are %+v", lists.Bests[0], lists.Recent)
	}
}

func TestAStalledMessageGivesWayToALiveOne(t *testing.T) {
	h := newHost(t)
	h.gate.Inputs.Limit = maxMessage
	stalled := h.dial(t, "wispbind")
	message, err := stalled.conn.Writer(t.Context(), websocket.MessageText)
	if err == nil {
		_, err = message.Write(make([]byte, maxMessage/2))
	}
	if err != nil {
		t.Fatal(err)
	}
	testenv.Eventually(t, "the message is counted", func() bool { return h.gate.Inputs.Used() > 0 })
	h.dial(t, "wispbind").do(startSeven + `, "padding": "` + strings.Repeat("x", maxMessage/2) + `"`)
	testenv.Eventually(t, "the stalled page is closed", func() bool { return h.gate.Pages.Used() == 1 })
}

func TestOneClientsReplaysDoNotPushOutAnothers(t *testing.T) {
	h := newHost(t)
	h.playbacks.MaxCount = 4
	h.post(t, shortRun)
	for i := range 10 {
		h.from(other).post(t, shortRun+strings.Repeat(" ", i+1))
	}
	if _, err := h.findPlayback(t.Context(), fmt.Sprintf("upload:%.12x", sha256.Sum256([]byte(shortRun)))); err != nil {
		t.Error(err)
	}
}

func clientAt(address string) gate.Client { return gate.Client(netip.MustParseAddr(address)) }
