package web_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

var ourWords = regexp.MustCompile(`\b(greedy|random|seed 0|options\.)|[aA]gainst best|best plays?`)

func inPlainWords(t *testing.T, p *webtest.Page) {
	t.Helper()
	if word := ourWords.FindString(webtest.Eval[string](p, "document.body.innerText")); word != "" {
		t.Errorf("%s shows %q", webtest.Eval[string](p, "location.href"), word)
	}
}

func TestBrowserListsOnlyResultsAsResults(t *testing.T) {
	webtest.Both(t, "/watch", func(t *testing.T, p *webtest.Page) {
		// finish has a seat serve, and plays until the game is over or else abandons it.
		finish := func(link string, seat int, whole bool) string {
			p.Go("/play/paintvolley?seed=7&" + link)
			p.Wait("play.frame.view")
			webtest.Eval[bool](p, fmt.Sprintf(`play.pause(false), play.hold("JUMP", { seat: %d }), true`, seat))
			p.Wait(fmt.Sprintf("play.frame.scores[%d] > 0", seat))
			if !whole {
				webtest.Eval[string](p, "play.resign()")
			}
			p.Wait(`document.querySelector(".card.end")`)
			if webtest.Eval[bool](p, `play.status.result.newBest || Boolean(document.querySelector(".badge.best"))`) {
				t.Errorf("%s is a new best", link)
			}
			inPlainWords(t, p)
			return webtest.Eval[string](p, `play.frame.scores.join(" – ")`)
		}
		finish("opponent=greedy", 0, false)
		shared := finish("opponent=person&ticks=45", 1, true)
		p.Go("/")
		p.WaitText("#recent li", shared)
		p.WaitText("#recent li + li .badge", "abandoned")
		p.Wait(`!document.querySelector("#recent li + li strong") && document.querySelector("#bests p")`)
		inPlainWords(t, p)
		p.Click("#recent a")
		p.WaitText(".facts", "WinnerPlayer 2")
		p.Wait(`document.querySelector(".side a.primary").search.includes("opponent=person")`)
	})
}

func TestBrowserNamesAWinnerOrADraw(t *testing.T) {
	const sim = `{"cols": 2, "rows": 1, "max_ticks": 1, "num_players": 2, "names": ["greedy", "bob"], "frames": [{"tick": 1,
		"grid": ["01"], "balls": [{}, {}], "players": [{}, {}], "scores": {"0": 1, "1": %d}}]}`
	webtest.Both(t, "/watch", func(t *testing.T, p *webtest.Page) {
		p.WaitText(".card", "Drop a replay")
		for score, want := range []string{"Winnergreedy", "WinnerA draw: greedy and bob", "Winnerbob"} {
			p.Drop(write(t, filepath.Join(t.TempDir(), "sim_0.json"), fmt.Sprintf(sim, score)))
			p.WaitText(".facts", want)
		}
		p.Reload()
		p.WaitText(".facts", "Winnerbob")
	})
}

func TestBrowserOffersTheExpertsGameOnlyIfItCanBeShown(t *testing.T) {
	webtest.Both(t, "/play/wispbind?seed=7", func(t *testing.T, p *webtest.Page) {
		p.Wait("play.frame.view")
		webtest.Eval[string](p, "play.resign()")
		p.WaitText("#watch-best", "It is stopped at") // an endless run
		p.Click("#watch-best")
		p.WaitText(".subtitle", "Expert")
		inPlainWords(t, p)

		p.Go(`/play/conveyor?seed=7&width=8&height=8&attempts=1&rules={"speed":1}`)
		p.Wait("play.frame.view")
		webtest.Eval[string](p, "play.resign()")
		p.WaitText(".expert", "could not play")
		p.Wait(`!document.querySelector("#watch-best")`)
	})
}

func TestBrowserTakesALinkWithStrayParameters(t *testing.T) {
	webtest.Both(t, "/play/switchtail?ref=news&seed=7&utm_source=x#rank=2", func(t *testing.T, p *webtest.Page) {
		p.Wait(`play.game.seed === 7 && play.frame.view.rank === 2 && !document.querySelector("#toasts p")`)
		p.Go("/play/switchtail?seed=8&rnak=2")
		p.WaitText("#toasts", "no setting “rnak”")
		p.Wait("play.game.seed === 8")

		p.Go("/play/switchtail#packed=H4sIAAAA")
		p.WaitText(".complaint", "The link is cut short")
		for link, want := range map[string]string{
			"switchtail?rank=x":    `The rank is "x", but must be`,
			"wispbind?seed=-1":     "The seed is -1, but must be",
			"intricacy?lock=a%0Ab": "lock",
		} {
			p.Go("/play/" + link)
			p.WaitText(".card.failed", want)
			inPlainWords(t, p)
		}
		p.Shot("bad-link")
		p.FitsPhone()
	})
}

func TestBrowserKeepsAComplaintUntilItIsClosed(t *testing.T) {
	webtest.Both(t, "/play/switchtail?seed=7", func(t *testing.T, p *webtest.Page) {
		p.Wait("play.frame.view")
		webtest.Eval[bool](p, `{ const later = setTimeout; globalThis.setTimeout = (run) => later(run); true }`) // no time need pass
		p.Drop(write(t, filepath.Join(t.TempDir(), "notes.json"), "{}"))
		p.WaitText(".complaint", "notes.json: Not a Playfield replay")
		p.Click("#counterclockwise")
		p.Wait("play.frame.view.move === 1")
		if text := webtest.Eval[string](p, `document.querySelector("#toasts").textContent`); !strings.Contains(text, "notes.json") {
			t.Errorf("the complaint has gone, and left %q", text)
		}
		p.FitsPhone()
		p.Click(".complaint button")
		p.Wait(`!document.querySelector(".complaint")`)
	})
}

func TestBrowserNamesANewGameOnlyWithItsOwnFrame(t *testing.T) {
	webtest.Both(t, "/play/switchtail?seed=7", func(t *testing.T, p *webtest.Page) {
		p.Click("#clockwise")
		p.Wait("play.frame.view.move > 0")
		move := webtest.Eval[int](p, `new Promise((done) => {
			new MutationObserver(() => done(play.frame.view.move)).observe(document.querySelector(".subtitle"), { childList: true });
			play.start({ seed: 8 });
		})`)
		if move != 0 {
			t.Errorf("the new game was named at move %d of the old one", move)
		}
	})
}
