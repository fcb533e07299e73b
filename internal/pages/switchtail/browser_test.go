package switchtail_test

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestMain(m *testing.M) { webtest.Main(m) }

func TestBrowserSwitchtail(t *testing.T) {
	p := webtest.Open(t, "/play/switchtail?seed=7")
	p.WaitBoard()
	p.Shot("switchtail-start")
	webtest.Eval[bool](p, `import("/static/games/switchtail/view.js").then(({ swapAt }) => {
		globalThis.swap = (id) => swapAt(play.frame.view, play.frame.view.points.find((point) => point.id === id));
		return true;
	})`)
	moves := 0
	move := func(do func()) {
		do()
		moves++
		p.Wait(fmt.Sprint("play.frame.view.move === ", moves))
	}

	// Take a piece to the forge by pointer, on to the anvil by key, and sell it by button.
	for p.Until(`swap("shoppe-forge")`) {
		move(func() { p.Click("#clockwise") })
	}
	move(func() { p.ClickAt(p.OnBoard(`play.display.board.linkAt("shoppe-forge")`)) })
	for p.Until(`swap("forge-anvil")`) {
		move(func() { p.Press("ArrowLeft") })
	}
	move(func() { p.Press("Digit3") })
	p.Hover(p.OnBoard(`play.display.board.linkAt("forge-anvil")`))
	p.Shot("switchtail")
	for p.Until(`swap("shoppe-anvil")?.order`) {
		move(func() { p.Press("ArrowRight") })
	}
	move(func() { p.Click(".smithy-swaps button:nth-child(2)") })
	p.Wait("play.frame.scores[0] > 0")
	p.WaitText(".feed", "quality ~")
	p.Shot("switchtail-sale")
	p.FitsPhone()

	// On a phone the benches have buttons too.
	const toBench = ".smithy-swaps.benches button:enabled"
	p.Phone()
	for p.Until(fmt.Sprintf("document.querySelector(%q)", toBench)) {
		move(func() { p.Click("#clockwise") })
	}
	move(func() { p.Click(toBench) })
	p.WaitText(".smithy-works", "bench")
	p.Shot("switchtail-bench")
}
