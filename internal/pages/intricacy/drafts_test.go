package intricacy_test

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

const benchBoard = "editor.bench.board"

func waitForDrafts(p *webtest.Page, n int) {
	p.Wait(fmt.Sprint(`document.querySelectorAll("#drafts li").length === `, n))
}

// waitForCells waits until the open draft has so many cells drawn.
func waitForCells(p *webtest.Page, n int) {
	p.Wait(fmt.Sprint("Object.keys(editor.bench.draft.grid).length === ", n))
}

func drawCell(p *webtest.Page, x, y int) { p.ClickAt(lockCells(p, benchBoard, x, y)[0]) }

// drawBolt draws a first lock as the page's arrows show it.
func drawBolt(p *webtest.Page) {
	for _, step := range [][2]string{{"Needs a bolt", "#tool-block"}, {"Needs a spring", "#tool-spring"}} {
		p.WaitText("#verdict", step[0])
		p.Click(step[1])
		p.Drag(lockCells(p, benchBoard, webtest.Eval[[]int](p, "editor.bench.guide.flat()")...)...)
	}
	p.WaitText("#verdict", "Valid, but not yet opened")
}

func TestBrowserDraftsAreKeptApartWithTheirUndo(t *testing.T) {
	webtest.Both(t, "/edit/intricacy", func(t *testing.T, p *webtest.Page) {
		p.WaitText("#verdict", "Needs a bolt")
		drawCell(p, 0, 0)
		drawCell(p, 2, 0)
		p.Type("#title", "<b>Mine</b>")
		p.Click("#clear")
		p.WaitText("#toasts", "Clear took away 2 block cells. Undo brings them back.")
		p.Reload()
		waitForCells(p, 0)
		p.Click("#undo")
		waitForCells(p, 2)
		p.Click("#undo")
		p.Reload()
		p.Wait(`editor.bench.draft.title === ""`)
		p.Click("#redo")
		p.WaitText("#drafts", "<b>Mine</b>")

		// Edit on a game's page, and New draft.
		p.Go("/")
		p.Go("/edit/intricacy#" + url.Values{"lock": {builtInLock(t, "hold").Begin().Picture()}}.Encode())
		waitForDrafts(p, 2)
		p.Wait(`location.hash === ""`)
		p.Reload()
		p.WaitText("#verdict", "Valid")
		p.Click("#new-draft")
		waitForCells(p, 0)
		waitForDrafts(p, 3)
		p.Shot("intricacy-editor-drafts")
		p.Click("#drafts li:last-child button")
		waitForCells(p, 2)
		waitForDrafts(p, 2)
		p.Click("#undo")
		p.Click("#undo")
		waitForCells(p, 1)

		p.Click("#drafts li:first-child .bare")
		p.WaitText("dialog[open]", "Delete the draft")
		p.Press("Escape")
		waitForDrafts(p, 2)
		p.Click("#drafts li:first-child .bare")
		p.Click("#confirm")
		p.WaitText("#verdict", "Valid")
		p.Reload()
		waitForDrafts(p, 1)
	})
}

func TestBrowserASecondTabEditsACopy(t *testing.T) {
	webtest.Both(t, "/edit/intricacy", func(_ *testing.T, p *webtest.Page) {
		p.WaitText("#verdict", "Needs a bolt")
		drawCell(p, 0, 0)
		second := p.Tab("/edit/intricacy")
		waitForCells(second, 1)
		drawCell(second, 2, 0)
		drawCell(second, -2, 0)
		second.Reload()
		waitForCells(second, 3)
		waitForDrafts(second, 2)
		p.Reload()
		waitForCells(p, 1)

		// The claim of a tab that was killed makes no copy.
		webtest.Eval[bool](p, `!localStorage.setItem("playfield:open:" + editor.drafts.key, '"tab-killed"')`)
		p.Reload()
		waitForCells(p, 1)
		drawCell(p, 2, 0)
		waitForCells(p, 2)
		waitForDrafts(p, 2)
	})
}

func TestBrowserTheReleasedDraftOfALockOpens(t *testing.T) {
	const released = `{"size":6,"title":"Old","advice":"Push","rolling":true,` +
		`"grid":{"0,0":1,"2,0":1,"-2,1":"o","-1,1":"-","0,-2":"O"},"gaps":[[[0,0],[2,0]]]}`
	webtest.Everywhere(t, "/edit/intricacy", func(_ *testing.T, p *webtest.Page) {
		p.WaitText("#verdict", "Needs a bolt")
		drawCell(p, 0, 0)
		webtest.Eval[bool](p, `!localStorage.setItem("playfield:intricacy:draft", `+string(wire.Marshal(released))+`)`)
		for range 2 {
			p.Reload()
			p.Wait("JSON.stringify(editor.bench.draft) === " + string(wire.Marshal(released)))
			waitForDrafts(p, 2)
		}
	})
}

func TestBrowserDraftsThatCannotBeKeptOrReadAreSaidSo(t *testing.T) {
	webtest.Both(t, "/edit/intricacy", func(_ *testing.T, p *webtest.Page) {
		const warned = `document.querySelector("#not-kept").checkVisibility()`
		p.WaitText("#verdict", "Needs a bolt")
		p.Wait("!" + warned)
		webtest.Eval[bool](p, `{
			globalThis.put = IDBObjectStore.prototype.put;
			IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError") };
			true;
		}`)
		drawCell(p, 0, 0)
		p.Click("#new-draft")
		drawCell(p, 0, 0)
		p.Wait(warned)
		p.Shot("intricacy-editor-not-kept")
		p.FitsPhone()

		// Once there is room, the draft that was left is kept too.
		webtest.Eval[bool](p, "Boolean(IDBObjectStore.prototype.put = put)")
		drawCell(p, 2, 0)
		p.Wait("!" + warned)
		webtest.Eval[bool](p, `load("frame/vault.js").then(({ vault }) => vault.putAll([
			["draft:intricacy:later", { format: 2, at: Date.now() + 2000 }],
			["draft:intricacy:damaged", { format: 1, at: Date.now() + 1000, text: "{}", past: [], future: [], notes: {} }],
		])).then(() => true)`)
		p.Go("/")
		p.Go("/edit/intricacy")
		waitForDrafts(p, 4)
		p.Click("#drafts li:first-child button")
		p.WaitText("#toasts", "needs a later release")
		p.Click("#drafts li:nth-child(2) button")
		p.WaitText("#toasts", "is damaged")
		waitForCells(p, 2)
	})
}
