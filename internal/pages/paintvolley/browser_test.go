package paintvolley_test

import (
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestMain(m *testing.M) { webtest.Main(m) }

func TestBrowserPaintVolley(t *testing.T) {
	webtest.Everywhere(t, "/play/paintvolley?seed=7&ticks=90", func(t *testing.T, p *webtest.Page) {
		p.WaitBoard()
		p.WaitText(".subtitle", "Against Regular")
		p.FitsPhone()
		const countsDown = `document.querySelector("#proceed").click(), document.querySelector(".countdown").textContent === "3" && play.waiting`
		if !webtest.Eval[bool](p, countsDown) {
			t.Error("Start brings no countdown")
		}
		from := webtest.Eval[string](p, "String(play.frame.view.players[0].x)")
		p.KeyDown("ArrowLeft")
		p.Wait("play.frame.view.players[0].x < " + from)
		p.KeyUp("ArrowLeft")
		p.WaitText(".card.end", "Regular wins")
		p.WaitText("#watch-best", "Expert")
		if ours := webtest.Eval[[]string](p, `document.body.textContent.match(/greedy|random|best\b/g) ?? []`); len(ours) > 0 {
			t.Errorf("the page says %q", ours)
		}
		p.Shot("paintvolley-lost")
		p.FitsPhone()
	})
}

func TestBrowserPaintVolleyForTwoPeople(t *testing.T) {
	webtest.Both(t, "/play/paintvolley?seed=7&opponent=person", func(t *testing.T, p *webtest.Page) {
		p.WaitBoard()
		p.Shot("paintvolley-two")

		// Only the right-hand player jumps, so only that seat can score.
		p.Click("#proceed")
		p.Wait("play.status.running")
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
	})
}

func TestBrowserPaintVolleyByTouch(t *testing.T) {
	webtest.Both(t, "/play/paintvolley?seed=7", func(_ *testing.T, p *webtest.Page) {
		p.Phone()
		p.Click("#proceed")
		p.Wait("play.status.running")
		p.Click("#jump-0")
		p.Wait("play.frame.scores[0] > 0 && play.frame.scores[1] > 0")
		webtest.Eval[float64](p, "globalThis.from = play.frame.view.players[0].x")
		corner := p.Within(".board canvas", 0.02, 0.92)
		p.Down(corner)
		p.Wait("play.frame.view.players[0].x < from")
		p.Up(corner)
		p.Shot("paintvolley")
	})
}
