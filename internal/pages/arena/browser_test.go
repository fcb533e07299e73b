// Package arena has the tests of an arena's page, whose scripts are in site/arena.
package arena

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/arena/arenatest"
	"github.com/playfield/playfield/internal/play/token"
	"github.com/playfield/playfield/internal/serve/api"
	"github.com/playfield/playfield/internal/serve/web"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestMain(m *testing.M) { webtest.Main(m) }

func serve(t *testing.T) (*arenatest.Arena, *webtest.Server) {
	a := arenatest.New(t)
	a.Play()
	return a, webtest.ServeWith(t, func(c *web.Config) {
		c.Arena, c.API = a.Ladder, api.NewArena(token.Key{}, c.Gate, a.Arena, c.Log)
	})
}

const markup = "<img src=x onerror=alert(1)>"

func TestBrowserGoesFromAnInvitationToARankAndAWatchedLoss(t *testing.T) {
	for _, size := range []string{"desktop", "phone"} {
		t.Run(size, func(t *testing.T) {
			a, server := serve(t)
			code, _ := a.Invite(t.Context())
			p := server.Open(t, "/#invite="+code)
			if size == "phone" {
				p.Phone()
			}
			look := func(name string) {
				t.Helper()
				if size == "phone" {
					p.FitsPhone()
				} else {
					p.Shot("arena-" + name)
				}
			}
			p.WaitText("#standings", "greedy")
			look("invited")
			p.Type("#name", "Zoë "+markup)
			p.Click("#accounts button")
			p.WaitText("#you", "Zoë "+markup)
			key := webtest.Eval[string](p, `document.querySelector("#fresh-key").textContent`)
			if author, _ := a.Identify(t.Context(), key); author != "Zoë "+markup {
				t.Errorf("the key on the page is that of %q", author)
			}
			kept := webtest.Eval[string](p, "document.cookie + JSON.stringify([localStorage, sessionStorage, location])")
			if strings.Contains(kept, key) || strings.Contains(kept, code) {
				t.Errorf("a script can read %s", kept)
			}
			look("key")
			p.Click("#kept")
			p.Wait(`document.querySelector("#bot-name")`)
			p.Type("#bot-name", markup)
			p.Choose("#upload-file", testenv.File(t, "bot.ipynb", "{}"))
			p.WaitText(".complaint", "a .zip of its folder")
			p.Click(".complaint button")
			look("joined")

			_, starter := p.Download(func() { p.Click(`a[href$="/starter"]`) })
			p.Choose("#upload-file", testenv.File(t, "main.py", string(starter)))
			p.WaitText(".stats", "Rating")
			p.Wait(`document.querySelector("#games a")`)
			p.WaitText("#effect", "the next version of")
			look("ranked")

			p.Choose("#upload-file", testenv.File(t, "main.py", "raise ValueError('"+markup+"')"))
			p.WaitText("#reason", "ValueError: "+markup)
			p.WaitText(".failure", "v1 keeps its place")
			look("failed")

			p.Click(".back")
			p.WaitText("#standings .yours", "v1, by Zoë "+markup)
			look("standings")
			p.Click("#standings .yours a")
			p.WaitText("#games a", "Lost")
			p.Click("#games a")
			p.WaitBoard()
			p.WaitText(".facts", "Winner")
			if winner := webtest.Eval[string](p, `document.querySelector(".facts dd").textContent`); winner != "best" && winner != "greedy" {
				t.Errorf("the first of its games was won by %s", winner)
			}
			p.WaitText(".subtitle", markup)
			look("loss")
			p.Click("#arena")
			p.WaitText("#versions", "failed")
		})
	}
}

func TestBrowserLetsAVisitorPlayARankedBotAndTheHostRemoveIt(t *testing.T) {
	a, server := serve(t)
	a.Author("ann")
	v := a.Await(a.Upload("ann", "paintvolley", "walker", "def get_action(obs):\n    return 'JUMP_LEFT'\n"))
	page := fmt.Sprint("/?game=paintvolley&bot=", v.ID)

	p := server.Open(t, page)
	p.Wait(`document.querySelector("#challenge") && document.querySelector("#games a")`)
	p.Wait(`!document.querySelector("#log, #source, #remove")`)
	p.Shot("arena-visitor")
	p.Click("#challenge")
	p.WaitText(".scores", "ann/walker v1")
	start := webtest.Eval[float64](p, "play.frame.view.players[1].x")
	p.Click("#proceed")
	p.Wait(fmt.Sprint("play.frame.view.players[1].x < ", start-2))
	p.Shot("arena-playing")
	p.Reload()
	p.Wait("play.status.paused && play.frame.view.tick > 3")
	p.Click("#resign")
	p.Click("#confirm")
	p.Wait(`document.querySelector("#watch-replay") && !document.querySelector(".expert")`)
	if n := server.Gate.Bots.Used(); n != 0 {
		t.Errorf("%d bots still run", n)
	}

	key, _ := a.ReplaceKey(t.Context(), "host")
	p.Go(page)
	p.Wait(`document.querySelector("#session")`)
	p.Click("details:last-of-type summary")
	p.Type("#key", key)
	p.Click("#session button")
	p.Wait(`document.querySelector("#log") && document.querySelector("#make-invitation")`)
	p.Click("#make-invitation")
	p.WaitText("#invitation", server.URL+"/#invite=")
	p.WaitText(".own-list", "ann/walker")
	p.Shot("arena-host")
	p.Click("#remove")
	p.Click("#confirm")
	p.Wait(`document.querySelectorAll("#standings tbody tr").length === 3`)
	p.Go("/play/paintvolley?opponent=" + url.QueryEscape(v.Label()))
	p.WaitText(".card", "is not in the standings now")
}
