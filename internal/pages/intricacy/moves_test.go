package intricacy_test

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestBrowserIntricacySpendsNoMoveOnASlip(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=0&name=wrench", func(_ *testing.T, p *webtest.Page) {
		waitForLock(p, "wrench", 0)
		// A click beyond the lock, one on its frame, and a drag that begins outside.
		p.ClickAt(lockCells(p, playBoard, 7, -4)[0])
		p.ClickAt(lockCells(p, playBoard, 0, -5)[0])
		p.Drag(lockCells(p, playBoard, 6, -4, 6, -2)...)

		// The last order is given before the page has seen the wrench set off.
		webtest.Eval[bool](p, `["go-NE", "go-NE", "wrench", "go-E", "go-NE"].map((id) => document.getElementById(id).click()).length > 0`)
		p.WaitText(".lock-advice", "no move was spent")
		p.Wait(`String(play.display.board.trail) === "2,2,9"`)
		p.Shot("intricacy-running")

		// To send it the way that it is going, or to press it, is to wait. At the wall it takes an order.
		p.Click("#go-E")
		waitForMoves(p, 4)
		p.ClickAt(lockCells(p, playBoard, -2, -2)[0])
		waitForMoves(p, 5)
		p.Click("#wait")
		p.Click("#go-NE")
		p.Wait(`String(play.frame.view.pieces[0].cells) === "0,-1" && play.frame.view.moves === 7`)
	})
}

// showsRed paints the board, and says whether that drew a red cross and whether the feed has a red line.
const showsRed = `(() => {
	const pen = document.createElement("canvas").getContext("2d");
	let cross = false;
	pen.stroke = () => (cross ||= pen.strokeStyle === "#ff8f80");
	const { clientWidth: width, clientHeight: height } = play.display.canvas;
	play.display.board.draw(pen, { width, height, ratio: 1, now: 0, blend: 1 });
	return String([cross, Boolean(document.querySelector(".feed .bad"))]);
})()`

func TestBrowserIntricacyShowsRedOnlyForTheMoveThatFailed(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=0&name=hold", func(t *testing.T, p *webtest.Page) {
		waitForLock(p, "hold", 0)
		moves := 0
		check := func(letters, want string) {
			t.Helper()
			pressMoves(p, letters)
			moves += len(letters)
			waitForMoves(p, moves)
			if got := webtest.Eval[string](p, showsRed); got != want {
				t.Errorf("after %s, a red cross and a red line are %s, want %s", letters, got, want)
			}
		}
		check("h", "true,true")
		p.WaitText(".feed", "The hook is stopped")
		check("u", "false,false")
		check("uLn", "true,true")
		p.WaitText(".feed", "two pieces, one cell")
		p.Shot("intricacy-blocked")
		check("L", "false,false")
		check("l", "false,false") // the wrench ends its run at a wall meanwhile
		check("L", "true,true")
		if feed := webtest.Eval[string](p, `document.querySelector(".feed").textContent`); strings.Contains(feed, "hook") {
			t.Errorf("the feed still says %q", feed)
		}
	})
}
