package intricacy_test

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestBrowserIntricacyGoesOnWhereThePlayerWas(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=7", func(_ *testing.T, p *webtest.Page) {
		p.WaitText(".lock-legend", "★opened the shortest way, with no help")
		p.WaitText("#lock-hard-4", "The vault")
		p.Wait(`load("games/intricacy/progress.js").then(({ ORDER }) =>
			String(ORDER) === String([...document.querySelectorAll(".lock-shelf .button")].map(({ id }) => id.slice("lock-".length))))`)

		// This is the form that browsers hold from earlier releases.
		for _, test := range [][2]string{
			{`{"bolt":8,"turn":30}`, "wrench"},
			{`{"bolt":8,"easy-1":14}`, "easy-2"},
			{`{"bolt":8,"hard-4":90}`, "turn"},
		} {
			p.Go("/")
			webtest.Eval[string](p, fmt.Sprintf(`localStorage["playfield:intricacy:opened"] = %q`, test[0]))
			p.Go("/play/intricacy")
			waitForLock(p, test[1], 0)
			p.WaitText("#lock-bolt", "★")
		}

		// It goes on from the lock that was opened last, with help or not.
		p.Click("#lock-chain")
		waitForLock(p, "chain", 0)
		p.Press("KeyS", "KeyU")
		pressMoves(p, "uuuu-")
		p.WaitText("#lock-chain", "✓")
		p.Go("/")
		p.WaitText("body", "Lesson 11")
		p.Go("/play/intricacy")
		waitForLock(p, "roll", 0)
	})
}

func TestBrowserIntricacyTilesKeepAGame(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=5&name=bolt", func(_ *testing.T, p *webtest.Page) {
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
