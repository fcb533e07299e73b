package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/serve/gate"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestBrowserKeepsAGameThroughAReloadAndARestart(t *testing.T) {
	webtest.Both(t, "/play/paintvolley?seed=7", func(_ *testing.T, p *webtest.Page) {
		p.Click("#proceed")
		p.Press("Space")
		p.Wait("play.frame.scores[0] > 0")

		// A headless tab cannot be hidden, so the page is told that it is.
		webtest.Eval[bool](p, `Object.defineProperty(document, "hidden", { value: true }), document.dispatchEvent(new Event("visibilitychange"))`)
		p.Wait("play.status.paused")
		p.Shot("paused")
		const game = "JSON.stringify([play.game.id, play.frame])"
		same := fmt.Sprintf("play.status.paused && %s === %q", game, webtest.Eval[string](p, game))
		p.Reload()
		p.Wait(same)
		p.Go("/play/paintvolley")
		p.Wait(same)

		webtest.Eval[bool](p, `(play.frame = {}), true`)
		if p.Server.Host == nil {
			p.Server.Restart()
		} else {
			p.Reload()
		}
		p.Wait(same)
		tick := webtest.Eval[int](p, "play.frame.view.tick")
		p.Click("#proceed")
		p.Wait(fmt.Sprint("play.frame.view.tick > ", tick))
	})
}

func TestBrowserGoesFromTheEndScreenToTheViewerAndHome(t *testing.T) {
	webtest.Both(t, "/play/wispbind?seed=7&stages=1", func(t *testing.T, p *webtest.Page) {
		p.ReduceMotion()
		p.Click("#help")
		p.WaitText("dialog[open]", "Each spark banked")
		p.Shot("help")
		p.Press("Escape")
		p.Click("#proceed")
		p.Wait("play.frame.view.tick > 5")
		p.Press("KeyP")
		p.Wait("play.status.paused || play.status.result")
		if webtest.Eval[bool](p, "!play.status.result") {
			p.Click("#resign")
			p.Click("#confirm")
		}
		p.WaitText("#watch-best", "scores")
		p.Shot("end")

		name, data := p.Download(func() { p.Click("a[download]") })
		record, err := replay.Parse(data)
		if err != nil || name != "wispbind-7.json" {
			t.Fatalf("saved %s: %v", name, err)
		}
		if differences, err := table.Verify(t.Context(), record); err != nil || len(differences) > 0 {
			t.Errorf("the saved replay does not verify: %v %v", differences, err)
		}

		p.Click("#watch-best")
		p.Wait(`viewer.playback.players[0] === "best" && viewer.playback.heading.seed === 7 && viewer.playhead.at === 0`)
		p.Press("End")
		p.Wait(`viewer.display.frame.view.sparks === 3 && viewer.display.frame.view.phase === "done"`)

		p.Go("/")
		p.WaitText("#recent", "1 stage")
		p.Wait(fmt.Sprint(`document.querySelectorAll("#bests li").length === `, min(1, record.Scores[0])))
		p.Shot("home-with-scores")
		p.FitsPhone()
		today := webtest.Eval[string](p, `document.querySelector("#today").textContent`)
		p.Click("#wispbind .row a:nth-child(2)")
		p.Wait("play.game.seed === " + today)
	})
}

func TestBrowserUndoHintAndAnotherGameOnTheSamePage(t *testing.T) {
	webtest.Both(t, "/play/switchtail?seed=7&rank=9", func(_ *testing.T, p *webtest.Page) {
		p.WaitText(".card", "The rank is 9, but must be")
		p.Click(".card button")
		p.Wait("play.frame.view.rank === 1")

		p.Press("KeyH")
		p.WaitText(".note", "assisted")
		p.Wait(`/^(Turn|Take|Sell) /.test(document.querySelector("#line").textContent)`)
		p.WaitText("#obey:not([hidden])", "Do it")

		p.Type("#seed", "12\r")
		p.Wait(`play.game.seed === 12 && !play.status.assisted && location.search === "?seed=12"`)
		p.Click("#counterclockwise")
		p.Wait("play.frame.view.move === 1")
		p.Press("Control+KeyZ")
		p.Wait("play.frame.view.move === 0 && play.status.assisted")
		p.Click("#redo")
		p.Wait("play.frame.view.move === 1 && !play.status.canRedo")
	})
}

func TestBrowserTestsALevelAndGivesTheEditorBack(t *testing.T) {
	webtest.Both(t, "/watch", func(t *testing.T, p *webtest.Page) {
		webtest.Eval[bool](p, `Promise.all([
		load("frame/editor.js"), load("games/switchtail/page.js"),
	]).then(([{ Editor }, page]) => {
		document.querySelector(".screen").remove();
		new Editor({ name: "switchtail", title: "Switchtail", page: page.default });
		editor.keys.bind("ArrowRight", () => document.title = "the editor heard a key");
		editor.test({ options: { rank: 4 } }).then((left) => globalThis.moves = left.frame.view.move);
		return true;
	})`)
		p.Wait("play.frame.view.rank === 4")
		p.Press("ArrowRight")
		p.Wait("play.frame.view.move > 0")
		p.Shot("switchtail-rank-4")
		p.Click("#leave-test")
		p.Wait(`moves > 0 && document.querySelectorAll(".screen:not([hidden])").length === 1 && location.pathname.includes("/watch")`)
		if title := webtest.Eval[string](p, "document.title"); strings.Contains(title, "heard") {
			t.Error("the editor took keys while a level was under test")
		}
	})
}

// crowdOut makes the server full for a moment, so that its one open page gives way.
func crowdOut(t *testing.T, p *webtest.Page) {
	t.Helper()
	pages := &p.Server.Gate.Pages
	testenv.Eventually(t, "one page is open", func() bool { return pages.Used() == 1 })
	defer func(limit int) { pages.Limit = limit }(pages.Limit)
	pages.Limit = 1
	place, err := pages.Take(gate.Client{}, 1, gate.Use{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	place.Release()
}

func TestBrowserSaysThatAPageGaveWayAndGetsItsGameBack(t *testing.T) {
	p := webtest.Open(t, "/play/switchtail?seed=7")
	p.Click("#counterclockwise")
	p.Wait("play.frame.view.move === 1")
	crowdOut(t, p)
	p.WaitText(".card", "another player needed this place. Your game is kept.")
	p.Shot("set-aside")
	webtest.Eval[bool](p, `(play.frame = {}), true`)
	p.Click("#reconnect")
	p.Wait(`play.frame.view?.move === 1 && !document.querySelector(".card")`)

	// An editor has nothing to lose, and comes back when it is next used.
	p.Go("/edit/intricacy")
	p.Wait("editor.bench")
	webtest.Eval[bool](p, `editor.socket.call("locks").then(() => true)`)
	crowdOut(t, p)
	testenv.Eventually(t, "the editor learns of it", func() bool {
		return webtest.Eval[bool](p, `editor.socket.ask({ type: "seen" }).then(() => false, () => true)`)
	})
	webtest.Eval[bool](p, `editor.socket.call("locks").then(() => true)`)
}
