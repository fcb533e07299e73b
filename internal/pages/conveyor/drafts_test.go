package conveyor_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

const draftText = "JSON.stringify(editor.workshop.draft.config)"

// pair is won by sending first and then second.
const pair = `{"width":2,"height":1,"cells":[{"x":0,"y":0,"color":"red"},{"x":1,"y":0,"color":"blue"}],` +
	`"columns":[[{"id":"first","color":"red","ammo":1}],[{"id":"second","color":"blue","ammo":1}]],"speed":200}`

func waitForDraft(p *webtest.Page, text string) {
	p.Wait(draftText + " === " + string(wire.Marshal(text)))
}

// setField sets the number or the list that has a label.
func setField(p *webtest.Page, label, value string) {
	webtest.Eval[bool](p, fmt.Sprintf(`Object.assign(%s, { value: %q }).dispatchEvent(new Event("change"))`, fieldOf(label), value))
}

func fieldOf(label string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(".side label")].find((field) => field.firstChild.textContent === %q).lastChild`, label)
}

func TestBrowserConveyorKeepsDraftsAndSettings(t *testing.T) {
	webtest.Both(t, "/edit/conveyor", func(t *testing.T, p *webtest.Page) {
		p.WaitText("#verdict", "Begin with a picture")
		const released = `{"config":` + pair + `,"paints":{"red":"#ff0000","blue":"#0000ff"},"name":"old",` +
			`"proof":{"solution":["first","second"],"benchPeak":0}}`
		webtest.Eval[bool](p, `!localStorage.setItem("playfield:conveyor:draft", `+string(wire.Marshal(released))+`)`)
		p.Reload()
		p.Wait("JSON.stringify(editor.workshop.draft.sheet) === " + string(wire.Marshal(released)))

		settings := map[string]string{"Difficulty": "Hard", "Columns": "6", "Ammo": "5, 10, 15", "Links": "Many",
			"Colours": "3", "Fit images to": "12", "Style": "Rings", "Brush hits": "2"}
		for label, value := range settings {
			setField(p, label, value)
		}
		setField(p, "Width", "1")
		p.WaitText("#toasts", "The new size dropped 1 cube. Undo brings it back.")
		p.Click("#random")
		p.WaitText("#toasts", "The new picture replaced 1 cube and 2 shooters.")
		random := webtest.Eval[string](p, draftText)
		p.Click("#clear")
		p.Reload()
		p.WaitText("#verdict", "Begin with a picture")
		for label, value := range settings {
			p.Wait(fmt.Sprintf("%s.value === %q", fieldOf(label), value))
		}
		p.Press("KeyU")
		waitForDraft(p, random)
		p.Press("KeyU", "KeyU")
		waitForDraft(p, pair)
		p.WaitText("#verdict", "It can be won")

		p.Drop(testenv.File(t, "other.json", shortBench))
		p.WaitText("#drafts li:first-child", "other · 5 cubes")
		p.Click("#drafts li:last-child button")
		waitForDraft(p, pair)
		p.Press("Shift+KeyU", "Shift+KeyU")
		waitForDraft(p, random)
	})
}

func TestBrowserConveyorUndoOfALargeLevelIsSmallAndBounded(t *testing.T) {
	webtest.Both(t, "/edit/conveyor", func(t *testing.T, p *webtest.Page) {
		p.WaitText("#verdict", "Begin with a picture")
		got := webtest.Eval[struct{ Stroke, Steps, Size int }](p, `load("frame/undo.js").then(({ stepped }) => {
			const picture = (color) => JSON.stringify(Array.from({ length: 4096 }, (_, i) => ({ x: i % 64, y: i >> 6, color: color(i) })));
			let steps = stepped({ text: picture(() => "#e5383b"), past: [], future: [] }, picture((i) => (i % 64 ? "#e5383b" : "#2f6fed")));
			const stroke = steps.past[0].length;
			for (let n = 0; n < 20; n++) steps = stepped(steps, picture(() => "#0000" + (10 + n)));
			return { stroke, steps: steps.past.length, size: steps.past.join("").length };
		})`)
		if got.Stroke > 5000 || got.Steps < 10 || got.Size > 2_000_000 {
			t.Errorf("got %+v, want a stroke from top to bottom in 5,000 characters, and 10 whole pictures in 2,000,000", got)
		}
	})
}

func TestBrowserConveyorSavesAnUnfinishedLevel(t *testing.T) {
	webtest.Both(t, "/edit/conveyor", func(t *testing.T, p *webtest.Page) {
		p.WaitText("#verdict", "Begin with a picture")
		const cubes, link = `"cells":[{"x":0,"y":0,"color":"red","hits":3}]`, `"color":"red","ammo":1,"link":"l"}`
		for verdict, level := range map[string]string{
			"Begin with a picture": `"cells":[],"columns":[[{"id":"a","color":"red","ammo":1}],[]],"bench":0`,
			"Now it needs":         cubes + `,"columns":[],"track":{"gate":"top-left"}`,
			"Short of ammo":        cubes + `,"columns":[[{"id":"a","color":"red","ammo":1}]]`,
			"column 1, place 1 and place 2 are linked": cubes + `,"columns":[[{"id":"a",` + link + `,{"id":"b",` + link + `]]`,
			"the level has 1 tray":                     cubes + `,"columns":[[{"id":"a",` + link + `],[{"id":"b",` + link + `]],"trays":1`,
		} {
			level = `{"width":3,"height":2,` + level + `}`
			p.Drop(testenv.File(t, "half.json", level))
			waitForDraft(p, level)
			p.WaitText("#verdict", verdict)
			if _, saved := p.Download(func() { p.Click("#save") }); string(saved) != level+"\n" {
				t.Errorf("saved %s, want %s", saved, level)
			}
		}

		before := webtest.Eval[string](p, draftText)
		for _, file := range []struct{ name, text, want string }{
			{"later.json", `{"format":2,"config":{}}`, "later release"},
			{"cut.json", pair[:90], "damaged"},
			{"ammo.json", strings.Replace(pair, `"ammo":1}]]`, `"ammo":-1}]]`, 1), "shooter 1 of column 2"},
			{"cube.json", strings.Replace(pair, `"x":1`, `"x":7`, 1), "damaged"},
			{"more.json", strings.Replace(pair, "speed", "sped", 1), "damaged"},
			{"notes.txt", "Dear diary", "not a level"},
		} {
			p.Drop(testenv.File(t, file.name, file.text))
			p.WaitText("#toasts", file.name)
			said := webtest.Eval[string](p, `document.querySelector("#toasts").textContent`)
			if !strings.Contains(said, file.want) || strings.Contains(said, "[") || strings.Contains(said, "want ") {
				t.Errorf("%s: got %q, want plain words with %q", file.name, said, file.want)
			}
		}
		waitForDraft(p, before)
	})
}

func TestBrowserConveyorRemembersAWonTestAndSharesNoSolution(t *testing.T) {
	webtest.Both(t, "/edit/conveyor", func(t *testing.T, p *webtest.Page) {
		p.WaitText("#verdict", "Begin with a picture")
		p.Drop(testenv.File(t, "pair.json", pair))
		p.WaitText("#verdict", "Not yet solved")
		// Neither a win with a boost nor one of another level counts.
		win := func(first string) {
			p.Click("#test")
			p.Wait("play.frame.view.launches === 0")
			webtest.Eval[string](p, `play.act({ type: "`+first+`", id: "first" })`)
			p.Press("Digit2")
			p.Wait(`play.frame.view.status === "won"`)
		}
		win("pick")
		webtest.Eval[bool](p, `play.start({ options: { width: 4, height: 4, colors: 2 } }).then(async () => {
			while (!play.status.result) await play.act({ type: "launch", id: (await play.call("hint")).id });
			return true;
		})`)
		p.Wait(`play.frame.view.status === "won"`)
		p.Click("#leave-test")
		p.WaitText("#verdict", "Not yet solved")
		win("launch")
		p.Reload()
		p.WaitText("#verdict", "In 2 taps and 0 bench slots")
		_, saved := p.Download(func() { p.Click("#save") })
		if !strings.Contains(string(saved), `"solution":["first","second"]`) {
			t.Errorf("saved %s, want the test's launches as its solution", saved)
		}

		p.Click("#share")
		p.WaitText("#toasts", "Link copied")
		p.Go(p.Clipboard())
		p.Wait("play.frame.view.launches === 0 && !play.practice")
		got := wire.Canonical(webtest.Eval[json.RawMessage](p, "play.game.options"))
		want := wire.Canonical([]byte(`{"level":` + strings.NewReplacer("first", "1-1", "second", "2-1").Replace(pair) + `}`))
		if string(got) != string(want) {
			t.Errorf("the link holds %s, want %s", got, want)
		}
	})
}
