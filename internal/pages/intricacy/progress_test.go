package intricacy_test

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestBrowserIntricacyGoesOnWhereThePlayerWas(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=7", func(t *testing.T, p *webtest.Page) {
		p.WaitText(".lock-legend", "★opened the shortest way, with no help")
		p.WaitText("#lock-hard-4", "The vault")
		p.Wait(`load("games/intricacy/progress.js").then(({ ORDER }) =>
			String(ORDER) === String([...document.querySelectorAll(".lock-shelf .button")].map(({ id }) => id.slice("lock-".length))))`)

		// These are the forms that browsers hold from earlier releases.
		for _, test := range []struct{ opened, last, want string }{
			{`{"bolt":8,"turn":30}`, `{"seed":7,"options":{}}`, "wrench"},
			{`{"bolt":8,"easy-1":14,"easy-3":20}`, `{"seed":0,"options":{"name":"easy-1"}}`, "easy-2"},
			{`{"bolt":8,"hard-4":90}`, `null`, "turn"},
		} {
			p.Go("/watch")
			webtest.Eval[bool](p, fmt.Sprintf(`Boolean(Object.assign(localStorage,
				{ "playfield:intricacy:opened": %q, "playfield:last:intricacy": %q }))`, test.opened, test.last))
			p.Go("/play/intricacy")
			waitForLock(p, test.want, 0)
			p.WaitText("#lock-bolt", "★")
		}
	})
}

func TestBrowserIntricacyTilesKeepAGame(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=5&name=bolt", func(t *testing.T, p *webtest.Page) {
		waitForLock(p, "bolt", 0)
		pressMoves(p, "ul")
		waitForMoves(p, 2)
		p.Click("#lock-bolt")
		p.Wait(`!document.querySelector(".board.busy")`)
		pressMoves(p, "l")
		waitForMoves(p, 3)
		p.Click("#lock-turn")
		waitForLock(p, "turn", 0)
		p.Click("#lock-bolt")
		waitForLock(p, "bolt", 3)
		p.Click("#restart")
		waitForLock(p, "bolt", 0)
	})
}
