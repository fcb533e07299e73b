package switchtail_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestMain(m *testing.M) { webtest.Main(m) }

// smith is a person at the page, who counts gestures.
type smith struct {
	*webtest.Page
	t        *testing.T
	gestures int
}

// smithy runs a test at a link of the server, and then of the plain files.
func smithy(t *testing.T, query string, test func(*testing.T, *smith)) {
	webtest.Both(t, "/play/switchtail?"+query, asSmith(test))
}

func asSmith(test func(*testing.T, *smith)) func(*testing.T, *webtest.Page) {
	return func(t *testing.T, p *webtest.Page) {
		p.WaitBoard()
		test(t, &smith{Page: p, t: t})
	}
}

func (s *smith) number(of string) int { return webtest.Eval[int](s.Page, of) }
func (s *smith) move() int            { return s.number("play.frame.view.move") }

func (s *smith) text(selector string) string {
	return webtest.Eval[string](s.Page, fmt.Sprintf("document.querySelector(%q).textContent", selector))
}

// pause waits until a press can no longer be half of a double click.
func (s *smith) pause() {
	webtest.Eval[bool](s.Page, "new Promise((done) => setTimeout(done, 300, true))")
}

// at gives the point of a piece, an order or an end of a link, which a JavaScript expression finds in `view`.
func (s *smith) at(place string) webtest.Point {
	s.Wait("JSON.stringify(play.display.board.camera.shot) === JSON.stringify(play.display.board.camera.goal)")
	return s.OnBoard(`{ const { view } = play.frame; play.display.board.placeAt({ wheel: "shoppe", ...` + place + ` }) }`)
}

// settle waits until the moves made after some move have ended.
func (s *smith) settle(after int) {
	s.Wait(fmt.Sprintf(`play.frame.view.move > %d && !document.querySelector("[aria-busy=true]")`, after))
}

// send presses one of the buttons that send the piece in hand somewhere.
func (s *smith) send(id string) {
	before := s.move()
	s.Click("#" + id + "[aria-disabled=false]")
	s.settle(before)
}

// rock holds the button down until the rocking stops by itself.
func (s *smith) rock() {
	before, at := s.move(), s.Within("#rock", 0.5, 0.5)
	s.Down(at)
	s.settle(before)
	s.Up(at)
}

var told = regexp.MustCompile(`Press the ringed (\d+)|“(.+?)”`)

// obey does what the line under the table says, going by its words and those on the buttons.
func (s *smith) obey() {
	s.gestures++
	line := s.text("#line")
	found := told.FindStringSubmatch(line)
	if found == nil {
		s.t.Fatalf("the lesson says nothing to do: %q", line)
	}
	if found[1] != "" {
		s.ClickAt(s.at(fmt.Sprintf("view.pieces.find(({ shape }) => shape === %s)", found[1])))
		s.Wait(`!document.querySelector("#line").textContent.includes("ringed")`)
		return
	}
	id := webtest.Eval[string](s.Page, fmt.Sprintf(
		`[...document.querySelectorAll(".pad button")].find((node) => node.querySelector("b")?.textContent.startsWith(%q)).id`,
		found[2]))
	if id == "rock" {
		s.rock()
	} else {
		s.send(id)
	}
}
