package switchtail_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

const (
	firstPiece = "view.pieces[0]"
	onForge    = `view.points.find(({ id }) => id === "shoppe-forge").b`
)

func (s *smith) wantMove(want int, after string) {
	s.t.Helper()
	webtest.Eval[bool](s.Page, `play.call("ways", { piece: play.frame.view.pieces[0].id }).then(() => true, () => true)`) // replies keep order
	if got := s.move(); got != want {
		s.t.Fatalf("after %s it is move %d, want %d", after, got, want)
	}
}

func TestBrowserSwitchtailLessonSellsWellInFewGestures(t *testing.T) {
	webtest.Everywhere(t, "/play/switchtail", asSmith(func(t *testing.T, s *smith) {
		s.WaitText("#line", "ringed")
		var lines []string
		for s.Until("play.frame.view.fulfilled") {
			lines = append(lines, s.text("#line"))
			s.obey()
		}
		const dumped = 32
		if pay := s.number("play.frame.scores[0]"); s.gestures >= 30 || pay < 2*dumped {
			t.Errorf("the first sale took %d gestures and paid %d", s.gestures, pay)
		}
		for _, deed := range []string{"Hold to heat", "Hold to hammer", "Hold to cool", "Sell"} {
			if !strings.Contains(strings.Join(lines, " "), deed) {
				t.Errorf("the lesson never came to %s: %q", deed, lines)
			}
		}

		// The second piece is sold as it is, which the lesson lets a learner do.
		s.obey()
		s.send("anvil")
		s.send("sell")
		s.WaitText(".card.end", "a piece. An unworked piece")
		s.Shot("switchtail-lesson")
		file := webtest.Eval[json.RawMessage](s.Page,
			`load("frame/http.js").then(({ fetchJSON }) => fetchJSON("app/replays/" + play.status.result.replay))`)
		r, err := replay.Parse(file)
		if err != nil {
			t.Fatal(err)
		}
		if differences, err := table.Verify(t.Context(), r); err != nil || differences != nil || len(r.Actions) != s.move() {
			t.Errorf("%d moves left %d actions: %v, %v", s.move(), len(r.Actions), differences, err)
		}
	}))
}

func TestBrowserSwitchtailLessonFitsAPhoneAtEveryStep(t *testing.T) {
	smithy(t, "", func(_ *testing.T, s *smith) {
		s.Phone()
		for s.Until("play.frame.view.fulfilled") {
			s.obey()
			s.FitsPhone()
		}
	})
}

func TestBrowserSwitchtailPreviewsAWayAndThenTakesIt(t *testing.T) {
	smithy(t, "seed=7", func(t *testing.T, s *smith) {
		s.Shot("switchtail-start")
		s.ClickAt(s.at(firstPiece))
		s.WaitText("#forge", "moves")
		s.Hover(s.at(onForge))
		s.WaitText("#cost", "It should be warm and lose about")
		s.wantMove(0, "taking a piece in hand and looking")
		var moves int
		if _, err := fmt.Sscanf(s.text("#cost"), "To the forge: %d moves", &moves); err != nil {
			t.Fatal(s.text("#cost"))
		}
		s.Shot("switchtail-preview")
		s.ClickAt(s.at(onForge))
		s.settle(0)
		s.Wait(`play.frame.view.pieces[0].wheel === "forge"`)
		s.wantMove(moves, "the way to the forge")

		labels := webtest.Eval[[]string](s.Page, `[...document.querySelectorAll(".smithy-pad b")].map((node) => node.textContent)`)
		slices.Sort(labels)
		if len(slices.Compact(labels)) != 7 {
			t.Errorf("the buttons say %q", labels)
		}
		s.Press("KeyN")
		s.settle(moves)
		s.Wait(`play.frame.view.pieces[0].wheel === "anvil"`)
		s.Shot("switchtail")
		s.Press("KeyU")
		s.Wait(fmt.Sprint("play.frame.view.move === ", moves))
		s.FitsPhone()
	})
}

func TestBrowserSwitchtailTurnsAsFarAsAWheelIsDragged(t *testing.T) {
	smithy(t, "seed=7", func(t *testing.T, s *smith) {
		s.Press("ArrowDown", "KeyF")
		s.settle(0)
		before, offset := s.move(), s.number("play.frame.view.wheels[2].offset")
		var path []webtest.Point
		for position := 5; position <= 9; position++ {
			path = append(path, s.at(fmt.Sprintf(`{ wheel: "anvil", position: %d }`, position)))
		}
		drag := func() {
			s.Down(path[0])
			for _, at := range path[1:] {
				s.Slide(at)
			}
			s.WaitText("#cost", "on the forge should be red-orange and lose about")
			s.WaitText("#cost", "Turn the wheels: 4 moves.")
		}
		drag()
		s.Shot("switchtail-drag")
		s.Press("Escape")
		s.Up(path[4])
		s.wantMove(before, "a drag that was given up")
		s.pause()
		drag()
		s.Up(path[4])
		s.settle(before)
		s.wantMove(before+4, "a drag of four spokes")
		if got := s.number("play.frame.view.wheels[2].offset"); got != (offset+4)%12 {
			t.Errorf("the anvil went from %d to %d", offset, got)
		}
	})
}

func TestBrowserSwitchtailRocksOnlyWhileHeld(t *testing.T) {
	smithy(t, "seed=7", func(_ *testing.T, s *smith) {
		s.Press("ArrowDown", "KeyF")
		s.settle(0)
		s.rock()
		s.WaitText("#line", "Hot enough")
		s.send("anvil")
		before := s.move()
		s.Press("Space")
		s.settle(before)
		s.wantMove(before+1, "one short press")
		s.Press("KeyS")
		s.WaitText("#line", "might change shape")
		s.rock()
		s.WaitText("#line", "Take it off to cool")
		s.Wait(`document.querySelector("#shoppe.next, #bench.next")`)
	})
}

func TestBrowserSwitchtailStopsShortOfASaleThatWasNotForeseen(t *testing.T) {
	smithy(t, "seed=7", func(t *testing.T, s *smith) {
		s.Press("ArrowDown", "KeyN")
		s.settle(0)
		note := webtest.Eval[string](s.Page, `load("games/switchtail/hand.js").then(async ({ Hand }) => {
		const piece = play.frame.view.pieces.find(({ fresh }) => !fresh).id;
		const { actions } = (await play.call("ways", { piece })).find(({ order }) => order);
		const hand = new Hand(play, () => {});
		await hand.travel({ actions });
		return hand.note;
	})`)
		if !strings.Contains(note, "new order") || s.number("play.frame.view.fulfilled") != 0 {
			t.Errorf("the way ended with %q", note)
		}
	})
}

func TestBrowserSwitchtailOnAPhoneShowsPiecesLargeAndFeelsThemForNothing(t *testing.T) {
	smithy(t, "seed=7", func(t *testing.T, s *smith) {
		s.Phone()
		s.WaitText("#zoom", "Whole table")
		atLink := `view.points.find(({ id }) => id === "shoppe-forge").a`
		s.ClickAt(s.at(atLink))
		s.WaitText("#line", "cold")
		s.wantMove(0, "a tap on a piece at a link")
		if across := webtest.Eval[float64](s.Page, "2 * 24.5 * play.display.board.camera.shot.scale"); across < 30 {
			t.Errorf("a piece is %v pixels across", across)
		}

		// A finger that slides off a button has only looked.
		button := s.Within("#forge[aria-disabled=false]", 0.5, 0.5)
		s.Down(button)
		s.WaitText("#line", "To the forge: 1 move. It should")
		s.Shot("switchtail-look")
		s.Slide(webtest.Point{X: button.X, Y: button.Y - 90})
		s.Up(button)
		s.wantMove(0, "sliding off a button")

		s.Click("#zoom")
		s.WaitText("#zoom", "Close up")
		s.Wait("play.display.board.camera.goal.scale < 0.4")
		s.ClickAt(s.at(onForge))
		s.Wait(`play.display.board.subject === "forge" && play.display.board.camera.goal.scale > 0.6`)
		s.wantMove(0, "a tap on the whole table")
		s.pause()
		s.ClickAt(s.at(onForge))
		s.settle(0)
	})
}

func TestBrowserSwitchtailHintSaysWhyAndCanBeFollowed(t *testing.T) {
	smithy(t, "seed=7", func(_ *testing.T, s *smith) {
		s.Click("#hint")
		s.WaitText("#line", "Take the")
		s.WaitText("#line", ": it will pay more")
		s.WaitText("#cost", "It should")
		s.Shot("switchtail-hint")
		s.Click("#obey")
		s.Wait(`play.frame.view.pieces.some(({ wheel }) => wheel === "forge") && document.querySelector("#obey").hidden`)
	})
}
