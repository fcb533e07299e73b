package paintvolley_test

import (
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestMain(m *testing.M) { webtest.Main(m) }

func TestBrowserPaintVolleyForTwoPeople(t *testing.T) {
	p := webtest.Open(t, "/play/paintvolley?seed=7&opponent=person")
	p.WaitBoard()
	p.Shot("paintvolley-two")

	// Only the right-hand player jumps, so only that seat can score.
	p.Press("ArrowUp")
	p.Wait("play.frame.scores[1] > 0")
	if score := webtest.Eval[int](p, "play.frame.scores[0]"); score != 0 {
		t.Errorf("the left-hand player scored %d without moving", score)
	}
	p.Press("KeyW")
	p.Wait("play.frame.scores[0] > 0")
	p.WaitText(".feed", "Coral paints")
	p.KeyDown("KeyA")
	p.Wait("play.frame.view.players[0].x === 0.9")
	p.KeyUp("KeyA")
	p.FitsPhone()
}

func TestBrowserPaintVolleyByTouch(t *testing.T) {
	p := webtest.Open(t, "/play/paintvolley?seed=7")
	p.Phone()
	p.Click("#jump-0")
	p.Wait("play.frame.scores[0] > 0 && play.frame.scores[1] > 0")
	webtest.Eval[float64](p, "globalThis.from = play.frame.view.players[0].x")
	corner := p.Within(".board canvas", 0.02, 0.92)
	p.Down(corner)
	p.Wait("play.frame.view.players[0].x < from")
	p.Up(corner)
	p.Shot("paintvolley")
}
