package web_test

import (
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

const listed = `document.querySelectorAll("#under-way li").length`

func TestBrowserKeepsAGameThatIsLeftForAnother(t *testing.T) {
	webtest.Both(t, "/play/switchtail?seed=7", func(_ *testing.T, p *webtest.Page) {
		const first = "play.game.seed === 7 && play.frame.view.move === 1"
		p.Click("#counterclockwise")
		p.Wait(first)

		p.Click("#new-game")
		p.WaitText("#toasts", "is kept")
		p.Wait("play.status.fresh && " + listed + " === 1")
		p.Shot("under-way")
		p.FitsPhone()
		p.Click("#under-way button")
		p.Wait(first + " && " + listed + " === 0")

		// Only looking at today's game leaves the first as the one to continue.
		p.Go("/")
		p.Click("#switchtail .row a:nth-child(2)")
		p.Wait("play.game.seed > 20000000 && " + listed + " === 1")
		p.Go("/")
		p.WaitText("#switchtail .primary", "Continue")
		p.Click("#switchtail .primary")
		p.Wait(first)

		// Playing today's does not lose the first, and its button takes it up again.
		for _, moves := range []string{"1", "2"} {
			p.Go("/")
			p.Click("#switchtail .row a:nth-child(2)")
			p.Click("#counterclockwise")
			p.Wait("play.frame.view.move === " + moves)
		}
		p.Go("/play/switchtail?seed=7")
		p.Wait(first + " && " + listed + " === 1")

		p.Click("#under-way .bare")
		p.Press("Escape")
		p.Wait(`!document.querySelector("dialog") && ` + listed + " === 1")
		p.Click("#under-way .bare")
		p.Click("#confirm")
		p.Wait(listed + " === 0")
	})
}

func TestBrowserGivesAGameToASecondTabAndTakesItBack(t *testing.T) {
	webtest.Both(t, "/play/switchtail?seed=7", func(_ *testing.T, p *webtest.Page) {
		p.Click("#counterclockwise")
		p.Wait("play.frame.view.move === 1")
		second := p.Tab("/play/switchtail")
		p.WaitText(".card", "Open elsewhere")
		second.Click("#counterclockwise")
		second.Wait("play.frame.view.move === 2")
		p.Click("#reconnect")
		p.Wait("play.frame.view.move === 2")
		second.WaitText(".card", "Open elsewhere")
	})
}

func TestBrowserOwnsUpToAGameThatIsGone(t *testing.T) {
	webtest.Both(t, "/watch", func(_ *testing.T, p *webtest.Page) {
		// As the first release remembered it.
		webtest.Eval[bool](p, `localStorage.setItem("playfield:last:switchtail",
			'{"seed": 7, "options": {"rank": 2}, "resume": "gone", "unfinished": true}'), true`)
		p.Go("/play/switchtail")
		p.WaitText(".complaint", "no longer kept")
		p.Wait("play.game.seed === 7 && play.frame.view.rank === 2 && " + listed + " === 0")
	})
}

func TestBrowserAsksBeforeItEndsAGame(t *testing.T) {
	webtest.Both(t, "/play/paintvolley?seed=7", func(_ *testing.T, p *webtest.Page) {
		p.Click("#proceed")
		p.Wait("play.frame.view.tick > 0")
		p.Press("KeyP")
		p.WaitText(".card", "Paused")
		p.FitsPhone()
		p.Click("#resign")
		p.Shot("question")
		p.Press("Enter")
		p.Wait(`!document.querySelector("dialog") && play.status.paused && !play.status.result`)
		p.Click("#resign")
		p.Click("#confirm")
		p.Wait("play.status.result")
	})
}
