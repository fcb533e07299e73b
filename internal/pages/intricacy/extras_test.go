package intricacy_test

import (
	"testing"

	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/pages"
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

func TestBrowserIntricacyOffersExtraRules(t *testing.T) {
	const chooser = `[...document.querySelectorAll("label.field")].find((field) => field.textContent.startsWith("Extra rules")).lastChild`
	webtest.Both(t, "/play/intricacy?seed=1", func(t *testing.T, p *webtest.Page) {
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
	})
}

func TestBrowserIntricacyTeachesTheCarriedTrack(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=0&name=ratchet", func(t *testing.T, p *webtest.Page) {
		p.WaitText("#lock-passenger", "17A passenger")
		ratchet, passenger := builtInLock(t, "ratchet"), builtInLock(t, "passenger")
		playSolution(p, ratchet)
		p.Click(".card.end .primary")
		p.WaitText(".subtitle", passenger.Title())
		const stops = `play.frame.view.springs.filter(({ rail }) => rail).map(({ from }) => from).join(" ")`
		p.Wait(stops + ` === "0,1 3,1"`)
		p.Shot("intricacy-passenger")
		playSolution(p, passenger)
		p.Wait(stops + ` === "0,0 3,0"`)
		p.WaitText(".card.end .primary", "Next: Lock 1")
	})
}
