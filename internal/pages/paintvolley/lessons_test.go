package paintvolley_test

import (
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

// followMarks walks to a lesson's marks, a little off their middles, to the end of the game. It stops the clock between
// its looks, so that a slow machine plays as well. It gives how far off the worst mark was, of a ball that flew on.
const followMarks = `load("games/paintvolley/marks.js").then(async ({ landings }) => {
	let worst = 0;
	for (let foreseen; !play.status.result; ) {
		const { view } = play.frame;
		const [{ at, path, jump }] = landings(view, play.game.scene, false);
		if (path.length > 20) foreseen ??= { x: at.x, tick: view.tick + path.length - 12 };
		if (view.tick >= foreseen?.tick) [worst, foreseen] = [Math.max(worst, Math.abs(at.x - foreseen.x)), undefined];
		const steps = Math.round(2 * (at.x + 0.5 - view.players[0].x));
		const move = (i) => (jump ? "JUMP" : i >= Math.abs(steps) ? "NONE" : steps > 0 ? "RIGHT" : "LEFT");
		const acted = Array.from({ length: 8 }, (_, i) => play.act(move(i)));
		play.pause(true);
		const refusal = await acted[0];
		if (refusal && !play.status.result) throw new Error(refusal);
		await Promise.all([...acted, new Promise((done) => setTimeout(done, 55))]); // a server takes 200 messages a second
	}
	return worst;
})`

// marked is whether the board has a mark's yellow.
const marked = `(() => {
	const { canvas } = play.display;
	const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
	copy.drawImage(canvas, 0, 0);
	return new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer).includes(0xff66e0ff);
})()`

func TestBrowserPaintVolleyTeachesANewcomer(t *testing.T) {
	webtest.Both(t, "/play/paintvolley", func(t *testing.T, p *webtest.Page) {
		p.WaitText("#coach", "Press ↑")
		if words := webtest.Eval[string](p, `document.querySelector(".subtitle").textContent`); words != "Lesson, alone" {
			t.Errorf("it is called %q", words)
		}
		p.Shot("paintvolley-lesson-ready")
		p.Click("#proceed")
		p.Wait("play.status.running && play.game.rate === 18")
		p.Press("ArrowUp")
		p.WaitText("#coach", "Straight up")
		p.Wait(marked)
		p.Shot("paintvolley-lesson-alone")
		p.FitsPhone()
		if off := webtest.Eval[float64](p, followMarks); off > 0.3 {
			t.Errorf("a ball came down %v tiles from its mark", off)
		}
		p.WaitText(".card.end", "Lesson passed")
		p.Shot("paintvolley-lesson-passed")

		p.Go("/play/paintvolley")
		p.WaitText(".subtitle", "Lesson, against Rookie")
		webtest.Eval[float64](p, followMarks)
		p.WaitText(".card.end", "You win")
		p.Shot("paintvolley-lesson-won")
		p.Click(".card.end .primary")
		p.WaitText(".subtitle", "Against Rookie · seed")
		p.Wait(`play.game.rate === 30 && !document.querySelector("#coach")`)
		p.WaitText("#step-lesson-random", "✓")
	})
}

func TestBrowserPaintVolleysLessonsCanBeSkipped(t *testing.T) {
	webtest.Both(t, "/play/paintvolley?rules=lesson", func(_ *testing.T, p *webtest.Page) {
		p.Click("#proceed")
		p.Wait("play.status.running")
		p.Press("ArrowUp")
		p.WaitText("#coach", "jump as the ball comes down")
		p.Shot("paintvolley-lesson-leaps")
		p.Click("#skip-lessons")
		p.WaitText(".subtitle", "Against Rookie")
		p.Click("#step-best")
		p.WaitText(".subtitle", "Against Veteran")
		p.Shot("paintvolley-opponents")
		p.Click("#step-best-2")
		p.WaitText(".subtitle", "Against Expert")
		p.Go("/play/paintvolley?seed=1")
		p.WaitText("#under-way", "Lesson, against Regular")
	})
}
