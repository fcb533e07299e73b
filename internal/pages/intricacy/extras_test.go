package intricacy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestScoresAreFiledByExtraRules(t *testing.T) {
	page := pages.Of(intricacy.Game())
	for link, want := range map[string][2]string{
		`{}`:                                   {`{"difficulty":"easy"}`, "Easy"},
		`{"with": []}`:                         {`{"difficulty":"easy"}`, "Easy"},
		`{"with": ["tracks", "gaps", "gaps"]}`: {`{"difficulty":"easy","with":["gaps","tracks"]}`, "Easy with gaps, tracks"},
	} {
		variant := page.VariantOf([]byte(link), "")
		if got := [2]string{string(variant), page.LabelOf(variant)}; got != want {
			t.Errorf("%s: got %q, want %q", link, got, want)
		}
	}
}

// playSolution makes a lock's own moves, by key.
func playSolution(p *webtest.Page, l *intricacy.Lock) {
	keys := strings.Fields("S D E W A Z X R Q D E W A Z X") // by action number
	for _, a := range l.Solution() {
		key := "Key" + keys[a]
		if strings.HasPrefix(intricacy.ActionName(a), "wrench") {
			key = "Shift+" + key
		}
		p.Press(key)
	}
	p.Wait(fmt.Sprint("play.frame.view.moves === ", len(l.Solution())))
}

func TestBrowserIntricacyOffersExtraRules(t *testing.T) {
	const chooser = `[...document.querySelectorAll("label.field")].find((field) => field.textContent.startsWith("Extra rules")).lastChild`
	p := webtest.Open(t, "/play/intricacy?seed=1")
	p.WaitBoard()
	webtest.Eval[bool](p, `Object.assign(`+chooser+`, { value: "Rolling and gaps" }).dispatchEvent(new Event("change"))`)
	p.Type("#seed", "7")
	p.Click("#new-game")
	p.WaitText(".subtitle", "Easy with gaps, rolling · seed 7")
	p.Reload()
	p.WaitBoard()
	p.Wait(chooser + `.value === "Rolling and gaps"`)
	p.Shot("intricacy-with")
	l, err := intricacy.GenerateWith(t.Context(), 7, "easy", 0, []string{"rolling", "gaps"})
	if err != nil {
		t.Fatal(err)
	}
	playSolution(p, l)
	p.WaitText(".card.end", "A perfect pick")
	p.Click(".card.end .primary")
	p.Wait(`play.frame.view.moves === 0 && String(play.frame.view.with) === "rolling,gaps"`)
}

func TestBrowserIntricacyTeachesTheCarriedTrack(t *testing.T) {
	p := webtest.Open(t, "/play/intricacy?seed=0&name=ratchet")
	p.WaitText("#lock-passenger", "17")
	ratchet, passenger := builtInLock(t, "ratchet"), builtInLock(t, "passenger")
	playSolution(p, ratchet)
	p.Click(".card.end .primary")
	p.WaitText(".lock-advice", passenger.Title())
	const stops = `play.frame.view.springs.filter(({ rail }) => rail).map(({ from }) => from).join(" ")`
	p.Wait(stops + ` === "0,1 3,1"`)
	p.Shot("intricacy-passenger")
	playSolution(p, passenger)
	p.Wait(stops + ` === "0,0 3,0"`)
	p.WaitText(".card.end .primary", builtInLock(t, "easy-1").Title())
}

func TestBrowserIntricacyEditorDrawsACarriedTrack(t *testing.T) {
	const board = "editor.bench.board"
	p := webtest.Open(t, "/edit/intricacy")
	p.WaitText("#verdict", "Needs a bolt")
	p.Drag(lockCells(p, board, 4, 2, 1, 2, 1, 1)...)
	p.Click("#tool-spring")
	p.Drag(lockCells(p, board, -3, 2, 1, 2)...)

	// A stroke from the bolt's tail gives the bolt a bracket, with a new block in it.
	p.Click("#tool-track")
	p.Drag(lockCells(p, board, 1, 1, 1, -3)...)
	const carried = board + `.view.springs.filter(({ rail, root }) => rail && !` + board + `.view.pieces[root].fixed).length`
	p.Wait(carried + " === 2")
	p.WaitText("#verdict", "Valid")
	p.Click("#solve")
	p.WaitText("#answer", "which is the shortest way")
	p.Shot("intricacy-editor-carried")
	p.Click("#test")
	p.Wait("play.frame.view?.springs.length === 3")
	p.Press("KeyE", "KeyB")
	waitForBookmarks(p, "1")
	p.Click("#leave-test")

	_, data := p.Download(func() { p.Click("#save") })
	l, err := intricacy.ReadLock(string(data))
	if err != nil || !strings.HasPrefix(string(data), "With: tracks\n") || strings.Contains(string(data), "|") || len(l.Solution()) == 0 {
		t.Fatalf("the saved file reads with the error %v:\n%s", err, data)
	}

	// Breaking the bracket takes the rails away.
	p.Click("#tool-erase")
	p.ClickAt(lockCells(p, board, 0, -1)[0])
	p.Wait(carried + ` === 0 && !Object.values(editor.bench.draft.grid).includes(";")`)
	p.Drop(lockFile(t, string(data)))
	p.Wait(carried + " === 2")
	p.WaitText("#answer", "is known")

	// With a wall on one side and a ball on the other there is no room for a bracket, so a gap joins the stops.
	p.Click("#tool-wall")
	p.ClickAt(lockCells(p, board, -2, 1)[0])
	p.Click("#tool-ball")
	p.ClickAt(lockCells(p, board, -1, -1)[0])
	p.Click("#tool-track")
	p.Drag(lockCells(p, board, 0, 0, -3, 0)...)
	p.Wait(carried + " === 4 && editor.bench.draft.gaps.length === 1")
	p.WaitText("#verdict", "Valid")
	p.Press("KeyU", "KeyU", "KeyU")

	p.Wait(carried + " === 2")
	webtest.Eval[bool](p, `Boolean(navigator.clipboard.writeText = async (link) => Object.assign(globalThis, { link }))`)
	p.Click("#share")
	p.WaitText("#toasts", "Copied")
	p.Go(webtest.Eval[string](p, "link.slice(location.origin.length)"))
	p.WaitBoard()
	p.Wait("play.game.scene.lock === " + string(wire.Marshal(l.Begin().Picture())))
	playSolution(p, l)
	p.WaitText(".card.end", "Opened in")
}
