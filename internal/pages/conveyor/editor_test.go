package conveyor_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/serve/web/webtest"
	"github.com/playfield/playfield/internal/studio"
)

func TestBrowserConveyorEditorMakesSolvesAndSaves(t *testing.T) {
	webtest.Both(t, "/edit/conveyor", func(t *testing.T, p *webtest.Page) {
		const config = "editor.workshop.draft.config"
		cell := func(x, y int) webtest.Point {
			return p.OnBoard(fmt.Sprintf("editor.workshop.easel.middle(%d, %d)", x, y))
		}
		chip := func(column, depth int) string {
			return fmt.Sprintf(".conveyor-chip[data-id=%s]", webtest.Eval[string](p, fmt.Sprintf("%s.columns[%d][%d].id", config, column, depth)))
		}
		p.WaitBoard()
		p.Shot("conveyor-editor-empty")
		p.FitsPhone()
		p.Drag(cell(4, 4), cell(11, 4), cell(11, 11), cell(4, 11), cell(4, 4))
		p.Click(`.conveyor-palette [aria-label=blue]`)
		p.Press("KeyF")
		p.ClickAt(cell(7, 7))
		p.Wait(config + ".cells.length === 64")
		p.Press("KeyU")
		p.Wait(config + ".cells.length === 28")
		p.Click("#redo")

		p.Click("#add")
		p.WaitText("#verdict", "36 blue")
		p.Shot("conveyor-editor-short")
		webtest.Eval[bool](p, "Boolean(Math.random = () => 0.5)") // the generator's seed
		p.Click("#generate")
		p.WaitText("#verdict", "It can be won")

		p.Click("#add")
		p.WaitText("#verdict", "Not yet solved")
		p.Drag(p.Within(".conveyor-chip[aria-pressed=true]", 0.5, 0.5), p.Within(chip(1, 0), 0.5, 0.5))
		p.Wait(config + `.columns[1][0].id === document.querySelector(".conveyor-chip[aria-pressed=true]").dataset.id`)
		p.Click("#link")
		p.Click(chip(0, 0))
		p.Wait(config + ".columns[0][0].link")
		save := p.Within("#save", 0, 0)
		p.Click("#solve")
		p.WaitText("#verdict", "Solved")
		p.Click("#grade")
		p.WaitText("#verdict", "careful")
		if now := p.Within("#save", 0, 0); now != save {
			t.Errorf("the verdict moved Save from %v to %v", save, now)
		}
		p.Shot("conveyor-editor")
		p.FitsPhone()

		name, data := p.Download(func() { p.Click("#save") })
		var level conveyor.Level
		if err := level.UnmarshalJSON(data); err != nil || name != "level.json" {
			t.Fatalf("saved %s: %v", name, err)
		}
		if err := studio.Check(level); err != nil {
			t.Errorf("the saved solution: %v", err)
		}
		if c := level.Config; len(c.Cells) != 64 || c.Columns[0][0].Link == "" || c.Columns[0][0].Link != c.Columns[1][0].Link {
			t.Errorf("saved %s, want 64 cubes and the first two fronts linked", data)
		}

		p.Click("#test")
		p.Wait("play.frame.view")
		p.Press("Digit1")
		p.Wait("play.frame.view.launches === 2")
		p.Click("#leave-test")
		p.Reload()
		p.WaitText("#verdict", "It can be won")
	})
}

func TestBrowserConveyorEditorOpensFiles(t *testing.T) {
	art := image.NewNRGBA(image.Rect(0, 0, 48, 32)) // 6 × 4, enlarged 8 times
	inks := []color.NRGBA{{200, 30, 30, 255}, {20, 120, 220, 255}, {250, 240, 90, 255}}
	for i := range 48 * 32 {
		art.Set(i%48, i/48, inks[(i%48/8+i/48/8)%3])
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, art); err != nil {
		t.Fatal(err)
	}
	webtest.Both(t, "/edit/conveyor", func(t *testing.T, p *webtest.Page) {
		p.WaitBoard()
		for _, file := range []struct {
			name   string
			data   []byte
			holder string
			want   string
		}{
			{"art.png", picture.Bytes(), ".subtitle", "24 cubes · 0 shooters"},
			{"marked.json", slices.Concat([]byte("\ufeff"), []byte(shortBench)), ".subtitle", "5 cubes · 5 shooters"},
			{"wide.json", []byte(`{"width": 99, "columns": []}`), "#toasts", "wide.json"},
		} {
			path := filepath.Join(t.TempDir(), file.name)
			if err := os.WriteFile(path, file.data, 0o666); err != nil {
				t.Fatal(err)
			}
			p.Drop(path)
			p.WaitText(file.holder, file.want)
		}

		// A quick stroke is many changes, which must not use up the server's allowance of messages.
		webtest.Eval[bool](p, `{
		const { draft } = editor.workshop;
		for (let i = 1; i <= 200; i++) draft.sketch((config) => Object.assign(config, { speed: i }));
		draft.commit();
		editor.socket.call("check", draft.config).then(() => true);
	}`)

		// The bad file lost nothing.
		p.Click(".conveyor-chip[data-id=c]")
		p.Press("Shift+ArrowRight")
		p.WaitText("#verdict", "twice in one column")
	})
}

func TestBrowserConveyorEditorNamesLinksThatCross(t *testing.T) {
	webtest.Both(t, "/edit/conveyor", func(t *testing.T, p *webtest.Page) {
		p.WaitBoard()
		p.Drop(testenv.File(t, "crossed.json", crossed))
		p.WaitText("#verdict", "column 1, place 2 is linked to column 2, place 2, and column 2, place 1 is linked to column 1, place 3")
		p.Wait(`[...document.querySelectorAll(".faulty")].map((chip) => chip.dataset.id).join("") === "bcde"`)
		p.Wait(`document.querySelector("#test").disabled`)
		p.Shot("conveyor-editor-crossed")
	})
}
