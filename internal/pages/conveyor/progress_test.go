package conveyor_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func line(p *webtest.Page) string {
	return webtest.Eval[string](p, `document.querySelector("#line").textContent`)
}

// send presses a shooter, and ends its lap at once.
func send(p *webtest.Page, id string) {
	launches := webtest.Eval[int](p, "play.frame.view.launches")
	tapShooter(p, id)
	p.Wait(fmt.Sprint("play.frame.view.launches > ", launches))
	settle(p)
}

// follow sends whichever shooter the lesson points at until it is over, and gives all that it said.
func follow(t *testing.T, p *webtest.Page) (said string) {
	for p.Until("play.status.result") {
		said += line(p) + "\n"
		id := webtest.Eval[string](p, "play.display.board.hinted")
		if id == "" {
			t.Fatalf("the lesson points at nobody:\n%s", said)
		}
		send(p, id)
	}
	return said
}

func TestBrowserConveyorTeachesANewcomerAndLeadsIntoTheRun(t *testing.T) {
	webtest.Both(t, "/play/conveyor", func(t *testing.T, p *webtest.Page) {
		begin := func(lesson int) {
			p.WaitText(".subtitle", fmt.Sprint("Lesson ", lesson))
			p.WaitBoard()
			want(t, p, `!document.querySelector(".subtitle").textContent.includes("seed")`)
			p.Shot(fmt.Sprint("conveyor-lesson", lesson))
		}
		for i, teaches := range []string{"shots are spent", "hidden behind blue", "Press pink on the bench"} {
			begin(i + 1)
			if said := follow(t, p); !strings.Contains(said, teaches) {
				t.Errorf("lesson %d never says %q:\n%s", i+1, teaches, said)
			}
			p.WaitText(".card.end", fmt.Sprintf("Lesson %d done", i+1))
			if i == 0 {
				p.Shot("conveyor-lesson-done")
				p.Go("/play/conveyor") // they come back another day
			} else {
				p.Click(".card.end .primary")
			}
		}

		begin(4)
		p.WaitText("#line", "a full bench loses")
		p.FitsPhone()
		send(p, "c00")
		p.WaitText("#line.warn", "used a slot for nothing")
		send(p, "y20")
		send(p, "o10")
		p.WaitText(".card.end", "had no slot")
		p.Shot("conveyor-lesson-lost")
		p.Click(".card.end .primary")
		p.Wait("play.status.fresh")
		send(p, "o10")
		follow(t, p)
		p.Click(".card.end .primary")

		begin(5)
		p.Press("Digit1", "Digit2", "Digit3")
		p.WaitText("#line", "boost")
		win(p)
		p.Click(".card.end .primary")
		p.WaitText(".subtitle", "Level 1")
	})
}

func TestBrowserConveyorGoesOnWhereAPlayerWas(t *testing.T) {
	webtest.Both(t, "/play/conveyor", func(_ *testing.T, p *webtest.Page) {
		p.Click("#skip")
		p.WaitText(".subtitle", "Level 1")
		seed := webtest.Eval[int](p, "play.game.seed")
		p.Click("#lessons")
		p.WaitText(".subtitle", "Lesson 1")
		p.Go("/play/conveyor")
		p.WaitText(".subtitle", fmt.Sprint("Level 1 · seed ", seed))

		// This is all that the first release kept.
		webtest.Eval[bool](p, `localStorage.clear(),
			localStorage.setItem("playfield:conveyor:stars", '{"1": 3, "2": 1}'),
			localStorage.setItem("playfield:last:conveyor", '{"seed": 8, "options": {"stage": 2}, "unfinished": false}'), true`)
		p.Go("/play/conveyor")
		p.WaitText(".subtitle", "Level 3 · seed 9")
	})
}

func TestBrowserConveyorTilesLoseNoGame(t *testing.T) {
	webtest.Both(t, "/play/conveyor?seed=0&stage=3", func(t *testing.T, p *webtest.Page) {
		p.WaitBoard()
		p.Press("KeyV")
		p.WaitText(".conveyor-boosts", "◆◆◇")
		underWay := fmt.Sprintf("play.game.id === %q && play.frame.view.trays === 6", webtest.Eval[string](p, "play.game.id"))
		p.Click(`[aria-label^="Level 3,"]`)
		want(t, p, underWay)

		// Level 1's seed would be below zero.
		webtest.Eval[bool](p, `localStorage.setItem("playfield:conveyor:stars", '{"2": 1}'), true`) // it opens the tiles up to 3
		p.Click(`[aria-label^="Level 1,"]`)
		p.WaitText(".subtitle", "Level 1")
		p.WaitText(".conveyor-boosts", "◆◆◆")
		p.Click(`[aria-label^="Level 3,"]`)
		p.Wait(underWay)
		p.WaitText(".conveyor-boosts", "◆◆◇")

		// A link may spell a level in another way than its tile does.
		p.Go("/play/conveyor?seed=7&boosters=true")
		p.WaitBoard()
		p.Press("KeyV")
		p.WaitText(".conveyor-boosts", "◆◆◇")
		p.Click(`[aria-label^="Level 2,"]`)
		p.WaitText(".subtitle", "Level 2 · seed 8")
		p.Click(`[aria-label^="Level 1,"]`)
		p.Wait("play.game.seed === 7 && play.frame.view.boosts === 1")
	})
}

func TestBrowserConveyorTellsWhatIsNewUntilItIsWon(t *testing.T) {
	webtest.Both(t, "/play/conveyor?seed=7", func(t *testing.T, p *webtest.Page) {
		p.WaitBoard()
		win(p)
		p.Go(linkOf(tangled))
		p.WaitText("#line", "gold letter are linked")
		p.Press("Digit1")
		p.WaitText(".card.end", "Cleared")
		p.Click(".card.end .primary")
		p.WaitText("#line", "Send the colours that are outermost")
		want(t, p, "play.status.fresh")
		p.Go("/play/conveyor?seed=3&stage=7")
		p.WaitText("#line", "takes that many hits")
	})
}
