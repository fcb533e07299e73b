package wispbind_test

import (
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

// followMarks makes the turns that a lesson would mark, faster than the clock would, until a field of the view
// passes a test. It then pauses, and gives the score.
func followMarks(until string) string {
	return `load("games/wispbind/view.js").then(async ({ turnNeeded }) => {
		if (play.status.fresh) await play.act({ type: "start" });
		while (!play.status.result && !(play.frame.view.` + until + `)) {
			const turn = turnNeeded(play.frame.view) ?? 0;
			await play.act({ type: "tick", dir: Math.sign(turn), count: Math.abs(turn) || 10 });
			await new Promise((done) => setTimeout(done, 6)); // a server takes 200 messages a second
		}
		play.pause(true);
		return play.frame.scores[0];
	})`
}

// holdStill lets time pass until a spark is lost.
const holdStill = `(async () => {
	for (const { sparks } = play.frame.view; play.frame.view.sparks === sparks; ) await play.act({ type: "tick", dir: 0 });
	return true;
})()`

// marked is whether the board has a mark's gold on the track of the arrows, where nothing else is gold.
const marked = `(() => {
	const { canvas } = play.display;
	const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
	copy.drawImage(canvas, 0, 0);
	const reach = (Math.min(canvas.width, canvas.height) * 402) / 1600;
	return Array.from({ length: 90 }, (_, i) => {
		const [x, y] = [canvas.width / 2 + reach * Math.cos(i / 14), canvas.height / 2 + reach * Math.sin(i / 14)];
		return String(copy.getImageData(x, y, 1, 1).data);
	}).filter((color) => color === "255,200,107,255").length > 1;
})()`

func TestBrowserWispbindTeachesANewcomer(t *testing.T) {
	webtest.Both(t, "/play/wispbind", func(t *testing.T, p *webtest.Page) {
		p.WaitText(".card.ready", "Turn your two wisps")
		if words := webtest.Eval[string](p, `document.querySelector(".subtitle").textContent`); words != "Lesson 1" {
			t.Errorf("it is called %q", words)
		}
		p.Shot("wispbind-lesson-ready")
		p.Click("#proceed")
		p.WaitText("#coach", "Hold →")
		p.Wait(marked)
		p.Wait("play.game.rate * play.status.speed === 4")
		p.Shot("wispbind-lesson-turn")

		webtest.Eval[bool](p, holdStill)
		p.WaitText("#coach", "Both wisps hit the glass. 2 sparks left.")
		p.Shot("wispbind-lesson-hit")
		p.FitsPhone()
		webtest.Eval[int](p, followMarks(`phase === "done"`))
		p.WaitText(".card.end", "Lesson passed")
		p.WaitText("#step-lesson-1", "✓")
		p.Shot("wispbind-lesson-passed")

		p.Go("/play/wispbind")
		p.WaitText(".subtitle", "Lesson 2")
		p.Click("#skip-lessons")
		p.WaitText(".subtitle", "Endless")
		p.Go("/play/wispbind")
		p.WaitText(".subtitle", "Endless")
	})
}

func TestBrowserWispbindGivesNoLessonToAnEarlierReleasesPlayer(t *testing.T) {
	webtest.Both(t, "/watch", func(_ *testing.T, p *webtest.Page) {
		const last = `'{"seed": 7, "options": {"stages": 3}, "resume": "gone", "unfinished": false}'`
		webtest.Eval[bool](p, `localStorage.setItem("playfield:last:wispbind", `+last+`), true`)
		p.Go("/play/wispbind")
		p.WaitText(".subtitle", "3 stages")
	})
}

func TestBrowserWispbindsClockWaitsUntilTheWispsAreLinedUp(t *testing.T) {
	webtest.Both(t, "/play/wispbind?lesson=1", func(_ *testing.T, p *webtest.Page) {
		p.Phone()
		p.Click("#proceed")
		p.WaitText("#coach", "Tap a dashed mark")
		p.ClickAt(p.OnBoard(widestSeam))
		p.WaitText("#coach", "Lined up")
		p.Wait("play.game.rate * play.status.speed === 20")
	})
}

func TestBrowserWispbindsLessonsLeadToTheWholeGame(t *testing.T) {
	webtest.Both(t, "/play/wispbind?lesson=2", func(_ *testing.T, p *webtest.Page) {
		for _, lesson := range []string{"2", "3", "4"} {
			p.WaitText(".subtitle", "Lesson "+lesson)
			webtest.Eval[string](p, `play.act({ type: "start" })`)
			p.Shot("wispbind-lesson-" + lesson)
			webtest.Eval[int](p, followMarks(`phase === "done"`))
			p.WaitText(".card.end", "Lesson passed")
			p.Click(".card.end .primary")
		}
		p.WaitText(".subtitle", "3 stages")
		p.Wait(`play.game.rate === 30 && !document.querySelector("#coach")`)
	})
}
