package switchtail_test

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

// clicks clicks a point with each button in turn, in one instant as the page sees it, but each once the last has had its effect.
func (s *smith) clicks(at webtest.Point, buttons string) {
	webtest.Eval[bool](s.Page, fmt.Sprintf(`(async () => {
		const clicks = %s.map((button) =>
			["pointerdown", "pointerup"].map((type) => new PointerEvent(type, { clientX: %v, clientY: %v, button })));
		for (const click of clicks) {
			for (const event of click) play.display.canvas.dispatchEvent(event);
			do await play.call("ways", { piece: 1 }).catch(() => {});
			while (document.querySelector("[aria-busy=true]"));
		}
		return true;
	})()`, buttons, at.X, at.Y))
}

func TestBrowserSwitchtailChargesNoMoveForASlip(t *testing.T) {
	smithy(t, "seed=7", func(_ *testing.T, s *smith) {
		link := s.at(onForge)
		s.clicks(link, "[2]")
		s.wantMove(0, "a right click on a link")
		webtest.Eval[bool](s.Page, `document.querySelector("#clockwise").dispatchEvent(new PointerEvent("pointerdown", { button: 2 }))`)
		s.wantMove(0, "a right click on a button")

		// A newcomer pulls a piece to the forge.
		from, forge := s.at(firstPiece), s.at(`{ wheel: "forge", position: 0 }`)
		s.Drag(from, s.at(`{ position: 2 }`), forge)
		s.WaitText("#line", "Pieces are not dragged")
		s.wantMove(0, "pulling a piece off its wheel")

		s.Press("KeyF")
		s.settle(0)
		moves := s.move()
		s.pause()
		other := s.at(`view.points.find(({ id }) => id === "shoppe-forge").a`)
		s.clicks(webtest.Point{X: (link.X + other.X) / 2, Y: (link.Y + other.Y) / 2}, "[0, 0]")
		s.wantMove(moves+1, "a double click on a link")
		s.Wait(`play.frame.view.pieces.every(({ wheel }) => wheel === "shoppe")`)
	})
}

func TestBrowserSwitchtailSaysWhyAnOrderDoesNothing(t *testing.T) {
	smithy(t, "", func(_ *testing.T, s *smith) {
		s.Press("KeyS")
		s.WaitText("#line", "First press a piece")
		s.WaitText("#line", "ringed")
		s.KeyDown("ArrowRight")
		s.Press("KeyF")
		s.WaitText("#line", "still moving")
		s.KeyUp("ArrowRight")
		s.Wait(`!/still moving|First press/.test(document.querySelector("#line").textContent)`)
	})
}

func TestBrowserSwitchtailTellsOfALossInTheMiddleOfAGesture(t *testing.T) {
	smithy(t, "seed=7", func(_ *testing.T, s *smith) {
		s.Press("ArrowDown", "KeyF")
		s.settle(0)
		webtest.Eval[bool](s.Page, `(async () => {
			while (play.frame.view.pieces.every(({ quality }) => quality > 16)) await play.act({ type: "turn", dir: 1 });
			return true;
		})()`)
		s.KeyDown("ArrowRight")
		s.Wait("play.frame.view.shattered")
		s.Wait(fmt.Sprint("play.frame.view.move > ", s.move()))
		s.KeyUp("ArrowRight")
		s.WaitText("#line", "A piece shattered.")
		s.Press("ArrowDown")
		s.Wait(`!document.querySelector("#line").textContent.includes("shattered")`)
	})
}
