package intricacy_test

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

const position = "JSON.stringify([play.frame.view.moves, play.frame.view.pieces])"

// positionAfter waits until so many moves have been made, and gives a test for being at that position.
func positionAfter(p *webtest.Page, moves int) string {
	p.Wait(fmt.Sprint("play.frame.view?.moves === ", moves))
	return position + " === " + string(wire.Marshal(webtest.Eval[string](p, position)))
}

func waitForBookmarks(p *webtest.Page, digits string) {
	p.Wait(fmt.Sprintf(`[...document.querySelectorAll(".lock-bookmarks kbd")].map((key) => key.textContent).join("") === %q`, digits))
}

func TestBrowserIntricacyBookmarks(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=0&name=bolt", func(t *testing.T, p *webtest.Page) {
		p.WaitBoard()

		// One on the shortest way, and one on another branch after undoing past the first.
		p.Press("KeyE", "KeyD", "KeyD", "KeyB", "KeyB")
		first := positionAfter(p, 3)
		waitForBookmarks(p, "1")
		p.Wait("!play.status.assisted")
		p.Press("KeyU", "KeyU", "KeyE", "Shift+KeyD", "KeyS", "KeyR")
		second := positionAfter(p, 5)
		p.Click("#bookmark")
		waitForBookmarks(p, "12")
		p.WaitText("#bookmark-2", "5 movesturn clockwise")
		p.Press("KeyS")
		unmarked := positionAfter(p, 6)

		p.Press("Digit1")
		p.Wait(first + ` && document.querySelector("#bookmark-1").ariaPressed === "true"`)
		p.Click("#bookmark-2")
		p.Wait(second + ` && document.querySelector("#bookmark-1").ariaPressed === "false"`)
		p.Shot("intricacy-bookmarks")
		p.Press("Digit0")
		p.Wait(unmarked)

		// They outlast the page, and a position that was reached before the reload can be marked.
		p.Reload()
		p.Wait("play.frame.view && " + unmarked)
		p.Press("KeyB", "Digit2")
		p.Wait(second)
		p.Press("Shift+KeyB")
		waitForBookmarks(p, "13")
		p.Press("Digit3")
		p.Wait(unmarked)

		// They belong to the lock.
		p.Click("#lock-claw")
		p.Wait(`play.game.options.name === "claw" && play.frame.view.moves === 0`)
		waitForBookmarks(p, "")
		p.Click("#lock-bolt")
		waitForBookmarks(p, "13")
		p.FitsPhone()
		p.Phone()
		p.Click("#bookmark-remove-3")
		waitForBookmarks(p, "1")
		p.Click("#bookmark-1")
		p.Wait(first + " && play.status.assisted")

		// The replay holds only the way that was kept.
		p.Press("KeyE", "KeyD", "KeyE", "KeyE", "KeyR")
		waitForEnd(p, "Opened in 8 moves")
		_, data := p.Download(func() { p.Click("#save-replay") })
		record, err := replay.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		if differences, err := table.Verify(t.Context(), record); err != nil || len(differences) > 0 || len(record.Actions) != 8 {
			t.Errorf("the replay has %d actions, and verifies with %v, %v", len(record.Actions), differences, err)
		}
		p.Click(".card.end .bare")
		p.Click("#bookmark-1")
		p.Wait(first + " && !play.status.result")
	})
}

func TestBrowserIntricacyKeepsNineBookmarks(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=0&name=bolt", func(_ *testing.T, p *webtest.Page) {
		p.WaitBoard()
		p.Press("KeyE", "KeyB")
		waitForBookmarks(p, "1")

		// This is the form that browsers hold, with what no page wrote beside it.
		const stored = `[["42d36a121b882c28",{"1":"u"}]]`
		p.Wait(fmt.Sprintf(`localStorage["playfield:intricacy:bookmarks"] === %q`, stored))
		webtest.Eval[string](p, `localStorage["playfield:intricacy:bookmarks"] = '[null,["42d36a121b882c28",{"1":"u","2":7,"3":"<b>","x":"u"}]]'`)
		p.Reload()
		waitForBookmarks(p, "1")
		for range 9 {
			p.Press("KeyS", "KeyB")
		}
		p.WaitText("#toasts", "room for 9 bookmarks")
		waitForBookmarks(p, "123456789")
	})
}
