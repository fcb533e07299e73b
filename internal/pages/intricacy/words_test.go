package intricacy_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

// neverSays fails the test if the page shows any of some words.
func neverSays(t *testing.T, p *webtest.Page, words ...string) {
	t.Helper()
	shown := webtest.Eval[string](p, "document.body.innerText")
	for _, word := range words {
		if strings.Contains(shown, word) {
			t.Errorf("the page says %q:\n%s", word, shown)
		}
	}
}

func TestBrowserIntricacyGivesAPerfectPickOnlyWithNoHelp(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=0&name=chain", func(t *testing.T, p *webtest.Page) {
		for _, help := range []func(){
			func() {
				p.Press("KeyH")
				p.WaitText(".lock-advice", "Move the hook up and right. The shortest way from here takes 5 moves.")
				p.Shot("intricacy-hint")
			},
			func() { p.Press("KeyS", "KeyU") },
			func() {
				p.Press("KeyB")
				waitForBookmarks(p, "1")
				p.Press("KeyS", "Digit1")
			},
		} {
			waitForLock(p, "chain", 0)
			help()
			p.Wait("play.status.assisted && play.frame.view.moves === 0")
			pressMoves(p, "uuuu-")
			waitForEnd(p, "Opened in 5 moves, the shortest way")
			p.WaitText("#lock-chain", "✓")
			neverSays(t, p, "A perfect pick", "seed 0", "greedy", "Watch best")
			p.Click("#restart")
		}
		waitForLock(p, "chain", 0)
		pressMoves(p, ".uuuu-")
		waitForEnd(p, "Opened in 6 moves. The shortest way takes 5.")
		p.WaitText("#lock-chain", "✓")

		// An unopened lock is no best.
		p.Click("#lock-bolt")
		waitForLock(p, "bolt", 0)
		pressMoves(p, "u")
		webtest.Eval[string](p, "play.resign()")
		p.WaitText(".card.end", "Still shut")
		neverSays(t, p, "New best")
	})
}

// hall is a lock that is soon opened, but has too much room for a brief search to prove that no way is shorter.
func hall(t *testing.T) *intricacy.Lock {
	t.Helper()
	empty, err := intricacy.NewLock(16)
	if err != nil {
		t.Fatal(err)
	}
	l, err := intricacy.ReadLock(empty.String() + "Solution:\nu" + strings.Repeat("l", 16) + strings.Repeat("u", 14) + "h\n")
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestBrowserIntricacyClaimsOnlyWhatIsProved(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=0&name=bolt", func(t *testing.T, p *webtest.Page) {
		waitForLock(p, "bolt", 0)
		l := hall(t)
		p.Choose("#open-lock-file", lockFile(t, "Title: <b>Hall</b>\n"+l.String()))
		p.WaitText(".lock-advice", "<b>Hall</b>")
		p.Wait(playBoard + ".par")
		playSolution(p, l)
		p.WaitText(".card.end", "There may be a shorter way")
		neverSays(t, p, "record", "perfect", "The shortest", "seed 0")

		// A first search that is cut short, as on a busy machine, is followed by a proof.
		webtest.Eval[bool](p, `Boolean(play.call = ((call) => async (name, input) =>
			name === "shortest" ? { moves: 16, proved: false } : call(name, input))(play.call.bind(play)))`)
		p.Drop(lockFile(t, builtInLock(t, "chain").WithSolution(nil).String()))
		p.Wait(playBoard + ".par.moves === 5")
		pressMoves(p, ".uuuu-")
		p.WaitText(".card.end", "Opened in 6 moves. The shortest way takes 5.")
	})
}

func TestBrowserIntricacySaysPlainlyWhyALockCannotStart(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=0&name=bolt", func(t *testing.T, p *webtest.Page) {
		waitForLock(p, "bolt", 0)
		faulty := strings.Replace(builtInLock(t, "hold").String(), "# S", "O S", 1)
		p.Drop(lockFile(t, faulty))
		p.WaitText("#toasts", "This lock has a fault: this spring is rooted on a ball")
		neverSays(t, p, "options", "column")
		p.Drop(lockFile(t, "caf\xe9"))
		p.WaitText("#toasts", "some.lock")
		p.Click("#toasts button")
		p.Wait(`!document.querySelector("#toasts").textContent`)

		for query, want := range map[string]string{
			"lock=" + url.QueryEscape(faulty): "Look at row 6 of its text",
			"lock=hello":                      "not a picture of a lock",
			"name=vault":                      "not on the shelf",
			"difficulty=7":                    "not easy, medium or hard",
			"with=[1]":                        "not rolling balls, tracks or gaps",
		} {
			p.Go("/play/intricacy?" + query)
			p.WaitText(".card", want)
			neverSays(t, p, "options", "found ")
		}
	})
}
