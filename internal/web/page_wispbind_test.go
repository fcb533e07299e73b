package web_test

import (
	"testing"

	"github.com/playfield/playfield/internal/web/webtest"
)

// widestSeam is where the middle of the next shade's widest seam meets the ring. In stage 1 every seam is
// a true one, so any wisp may be sent there.
const widestSeam = `{
	const { start, width } = play.frame.view.shades[0]?.seams.toSorted((a, b) => b.width - a.width)[0] ?? { start: 0, width: 0 };
	const [angle, { clientWidth, clientHeight }] = [((start + width / 2) * Math.PI) / 1800, play.theatre.canvas];
	const reach = 0.3 * Math.min(clientWidth, clientHeight);
	({ x: clientWidth / 2 + reach * Math.cos(angle), y: clientHeight / 2 - reach * Math.sin(angle) });
}`

func TestBrowserWispbind(t *testing.T) {
	p := webtest.Open(t, "/play/wispbind?seed=7")
	p.WaitBoard()
	p.Shot("wispbind-ready")

	// Angles rise counterclockwise: one step that way is 72.
	p.Press("KeyQ")
	p.Wait("play.frame.view.theta === 72")
	p.KeyDown("ArrowRight")
	p.Wait("play.frame.view.theta > 1800")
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
}
