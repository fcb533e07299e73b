package switchtail_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

// finish makes a built-in player's moves of seed 7, and gives the standing that they earn.
func (s *smith) finish(player string) string {
	s.Go("/play/switchtail?seed=7")
	s.WaitBoard()
	actions := playOut(s.t, player, 7, "{}", func(game.State) bool { return false }).Finish().Actions
	// Drawing each move and finding the ways from it would take most of the time.
	webtest.Eval[bool](s.Page, "play.call = async () => {}, play.display.canvas.hidden = true")
	for part := range slices.Chunk(actions, 200) { // on a loaded machine, a whole hour is too long for one wait
		webtest.Eval[bool](s.Page, fmt.Sprintf(`(async () => {
			// A page may send 200 messages a second.
			for (const action of %s) await Promise.all([play.act(action), new Promise((rested) => setTimeout(rested, 5))]);
			return true;
		})()`, wire.Marshal(part)))
	}
	webtest.Eval[bool](s.Page, "play.display.canvas.hidden = false")
	s.Wait(`document.querySelectorAll(".card.end .smithy-ladder li").length === 9`)
	title, marked := s.text(".card.end h2"), s.text(".card.end [aria-current] b")
	if title != marked {
		s.t.Errorf("the hour ends as %q, and the scale marks %q", title, marked)
	}
	return title
}

func TestBrowserSwitchtailKeepsTheHighestStandingAndGoesOnAtTheRankEarned(t *testing.T) {
	smithy(t, "", func(t *testing.T, s *smith) {
		s.WaitText("#standing", "Finish a whole hour")
		high := s.finish("best")
		s.Shot("switchtail-standing")
		s.Go("/play/switchtail")
		s.WaitText(".subtitle", "Rank 2")
		if low := s.finish("greedy"); low != "Master" || high == low {
			t.Errorf("best stands as %q, and greedy as %q", high, low)
		}
		s.Go("/play/switchtail")
		s.WaitText(".subtitle", "Rank 1")
		s.WaitText("#standing", "Yours is "+high+", at rank 1.")
	})
}

func TestBrowserSwitchtailLessonCanBeSkippedAndReleasedMemoryIsRead(t *testing.T) {
	smithy(t, "", func(_ *testing.T, s *smith) {
		s.WaitText(".subtitle", "Lesson")
		s.Shot("switchtail-first")
		s.FitsPhone()
		s.Click("#skip")
		s.Wait("play.frame.view.piecesLeft === 20")
		s.Go("/play/switchtail")
		s.Wait("play.frame.view.piecesLeft === 20")

		webtest.Eval[bool](s.Page, `localStorage.clear(),
			localStorage.setItem("playfield:switchtail:standing", '{"name": "Master", "rank": 3}'), true`)
		s.Go("/play/switchtail")
		s.WaitText(".subtitle", "Rank 3")
	})
}

func TestBrowserSwitchtailEndsAnHourOnlyWhenAsked(t *testing.T) {
	smithy(t, "seed=7", func(t *testing.T, s *smith) {
		s.Press("ArrowDown", "KeyN")
		s.settle(0)
		s.send("sell")
		moves := s.move()
		s.Click("#resign")
		s.WaitText("dialog[open]", "19 pieces unsold")
		s.Press("Escape")
		s.wantMove(moves, "closing the question")

		s.Click("#new-game")
		s.Wait("play.status.fresh")
		s.Click("#lesson")
		s.WaitText("#line", "ringed")
		s.Go("/play/switchtail?seed=7")
		s.Wait(fmt.Sprintf("play.frame.view.move === %d && !play.status.result", moves))

		s.Click("#resign")
		s.Click("dialog[open] .primary")
		s.WaitText(".card.end", "Tools down")
		if webtest.Eval[bool](s.Page, "play.frame.scores[0] === 0 || play.status.result.newBest") {
			t.Error("an hour that was ended early has no score, or is a new best")
		}
	})
}
