package wispbind_test

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestMain(m *testing.M) { webtest.Main(m) }

// widestSeam is where the middle of the next shade's widest seam meets the ring. In stage 1 every seam is
// a true one, so any wisp may be sent there.
const widestSeam = `{
	const { start, width } = play.frame.view.shades[0]?.seams.toSorted((a, b) => b.width - a.width)[0] ?? { start: 0, width: 0 };
	const [angle, { clientWidth, clientHeight }] = [((start + width / 2) * Math.PI) / 1800, play.display.canvas];
	const reach = 0.3 * Math.min(clientWidth, clientHeight);
	({ x: clientWidth / 2 + reach * Math.cos(angle), y: clientHeight / 2 - reach * Math.sin(angle) });
}`

func TestBrowserWispbind(t *testing.T) {
	webtest.Everywhere(t, "/play/wispbind?seed=7", func(t *testing.T, p *webtest.Page) {
		p.WaitBoard()
		p.WaitText(".subtitle", "Endless · seed 7")
		p.Shot("wispbind-ready")
		p.FitsPhone()

		// Angles rise counterclockwise: one step that way is 72. What is pressed in the countdown waits for its end.
		if !webtest.Eval[bool](p, countsDown) {
			t.Error("Start brings no countdown")
		}
		p.Press("KeyQ")
		p.Wait("play.frame.view.theta === 72")
		p.KeyDown("ArrowRight")
		p.Wait("play.frame.view.theta > 1800 || play.status.result")
		p.KeyUp("ArrowRight")

		// On a loaded machine the pointer may come too late for a shade, or for all of them.
		for p.Until("play.frame.scores[0] > 0") {
			p.Wait("play.frame.view.shades.length > 0 || play.status.result")
			if webtest.Eval[bool](p, "Boolean(play.status.result)") {
				p.Click("#new-game")
				p.Click("#proceed")
				continue
			}
			p.ClickAt(p.OnBoard(widestSeam))
		}
		p.WaitText(".feed", "Shade cleared")
		p.Shot("wispbind")
		p.FitsPhone()

		webtest.Eval[string](p, "play.setSpeed(5)")
		p.WaitText(".card.end", "The last spark is out")
		p.WaitText(".card.end", "Learn: First turns")
		if webtest.Eval[bool](p, "play.status.result.newBest") {
			t.Error("a loss is a new best")
		}
		p.Shot("wispbind-lost")
		p.FitsPhone()
	})
}

const countsDown = `document.querySelector("#proceed").click(), document.querySelector(".countdown").textContent === "3" && play.waiting`

func TestBrowserWispbindCarriesOnOrBanks(t *testing.T) {
	webtest.Both(t, "/play/wispbind?seed=7", func(_ *testing.T, p *webtest.Page) {
		p.WaitBoard()
		webtest.Eval[int](p, followMarks(`phase === "breather"`))
		p.Shot("wispbind-breather")
		p.Click("#carry-on")
		p.Wait("play.frame.view.stage === 2 && play.status.running")

		score := webtest.Eval[int](p, followMarks(`phase === "breather"`))
		p.Press("KeyB")
		p.Wait(fmt.Sprint("play.status.result.newBest && play.frame.scores[0] === 100 * play.frame.view.sparks + ", score))
		p.WaitText(".card.end", "Banked")
		p.Shot("wispbind-banked")

		p.Click(".card.end .primary")
		p.Wait("play.status.fresh")
		webtest.Eval[int](p, followMarks("stage === 4"))
		webtest.Eval[string](p, "play.setSpeed(5), play.act({ type: 'tick', dir: 0 })")
		p.WaitText(".card.end", "That beats the best score so far")
	})
}

func TestBrowserWispbindExplainsEveryPoint(t *testing.T) {
	webtest.Both(t, "/watch?replay=poster:wispbind#tick=0", func(t *testing.T, p *webtest.Page) {
		p.Wait("viewer.playhead.at === 0")
		totals := webtest.Eval[[]int](p, `load("games/wispbind/view.js").then(async ({ gainsOf }) => {
		let [before, sum] = [viewer.playback.peek(0), 0];
		for (let n = 1; n <= viewer.playback.last; n++) {
			await viewer.playback.load(n);
			for (const { points = 0 } of gainsOf(viewer.playback.peek(n).view, before.view)) sum += points;
			before = viewer.playback.peek(n);
		}
		return [sum, before.scores[0]];
	})`)
		if totals[0] != totals[1] || totals[1] < 10_000 {
			t.Errorf("the page explains %d points of %d", totals[0], totals[1])
		}
	})
}
