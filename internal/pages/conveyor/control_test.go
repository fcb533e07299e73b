package conveyor_test

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

// pressTwice presses two shooters' places in one instant, as the page sees it, but the second only once the first has gone.
func pressTwice(p *webtest.Page, first, second string) {
	webtest.Eval[bool](p, fmt.Sprintf(`(async () => {
		const { canvas } = play.display;
		const { left, top } = canvas.getBoundingClientRect();
		const presses = [%s, %s].map(({ x, y }) =>
			["pointerdown", "pointerup"].map((type) => new PointerEvent(type, { clientX: left + x, clientY: top + y })));
		for (const press of presses) {
			for (const event of press) canvas.dispatchEvent(event);
			await play.setSpeed(1);
		}
		return true;
	})()`, spotOf(p, first), spotOf(p, second)))
}

func TestBrowserConveyorTakesADoubleClickAsOne(t *testing.T) {
	webtest.Both(t, "/play/conveyor?seed=7", func(t *testing.T, p *webtest.Page) {
		p.WaitBoard()
		front := func(column int) string {
			return webtest.Eval[string](p, fmt.Sprintf("play.frame.view.columns[%d][0]", column))
		}
		pressTwice(p, front(0), front(0))
		want(t, p, "play.frame.view.launches === 1")
		tapShooter(p, front(0))
		want(t, p, "play.frame.view.launches === 2")
		pressTwice(p, front(1), front(2))
		want(t, p, "play.frame.view.launches === 4")

		for _, click := range []int{1, 2} {
			webtest.Eval[bool](p, fmt.Sprintf(`document.querySelector("#shuffle").dispatchEvent(new MouseEvent("click", { detail: %d }))`, click))
			want(t, p, "play.frame.view.boosts === 1")
		}
	})
}

func TestBrowserConveyorSpendsAndGivesUpOnlyWhenAsked(t *testing.T) {
	webtest.Both(t, linkOf(shortBench), func(t *testing.T, p *webtest.Page) {
		lose(p)
		p.Press("Space", "Enter")
		want(t, p, `play.frame.view.boosts === 0 && play.frame.view.status === "lost"`)
		p.Click("#give-up")
		p.WaitText("dialog[open]", "Give up this level?")
		p.Press("Escape")
		p.Wait(`!document.querySelector("dialog[open]")`)
		want(t, p, "!play.status.result")
		p.Press("KeyC")
		want(t, p, `play.frame.view.boosts === 1 && play.frame.view.status === "playing" && !document.querySelector(".feed .bad")`)
	})
}

func TestBrowserConveyorEscapePutsPickAwayAndThenPauses(t *testing.T) {
	webtest.Both(t, "/play/conveyor?seed=7", func(t *testing.T, p *webtest.Page) {
		p.WaitBoard()
		p.Press("KeyQ")
		p.WaitText("#line", "Slot 1 of the bench has no shooter")
		p.Press("Digit1")
		p.Wait("play.frame.view.launches === 1")
		settle(p)
		p.Press("KeyZ")
		p.Wait("play.display.board.picking")
		p.Press("Escape")
		want(t, p, "!play.display.board.picking && !play.status.paused && play.frame.view.boosts === 0")
		p.Press("Escape")
		p.Wait("play.status.paused")
		p.Press("Escape")
		p.Wait("!play.status.paused")
	})
}
