package site_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/playfield/playfield/internal/serve/site"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

// play makes some moves of Switchtail.
func play(p *webtest.Page, seed, moves int) {
	p.Go(fmt.Sprint("/play/switchtail?seed=", seed))
	for move := range moves {
		p.Click("#counterclockwise")
		p.Wait(fmt.Sprint("play.frame.view.move === ", move+1))
	}
}

func TestBrowserTakesItsSavesToAnother(t *testing.T) {
	s := webtest.Site(t)
	from := s.Open(t, "/watch")
	play(from, 1, 1)
	webtest.Eval[string](from, "play.resign()")
	play(from, 2, 2)
	from.Go("/edit/conveyor")
	from.Click("#random")
	from.Wait("editor.workshop.draft.config.cells.length")
	const cubes = "JSON.stringify(editor.workshop.draft.config.cells)"
	drawn := webtest.Eval[string](from, cubes)
	from.Go("/")
	_, data := from.Download(func() { from.Click("#export") })
	saves := string(data)

	to := s.Open(t, "/watch")
	play(to, 3, 3)
	to.Go("/")
	give := func(text, want string) {
		t.Helper()
		path := filepath.Join(t.TempDir(), "saves.json")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		to.Wait(`document.querySelector("#import") && !document.querySelector("#toasts")?.replaceChildren()`)
		to.Choose("#import-file", path)
		to.WaitText("#toasts", want)
	}
	give(saves[:len(saves)/2], "saves.json: It is cut short or damaged")
	give(`{"format": 1}`, "not a file that Export made")
	give(strings.Replace(saves, `"playfieldSaves":1`, `"playfieldSaves":2`, 1), "a newer Playfield")
	give(strings.ReplaceAll(saves, `"at":`, `"ta":`), "nothing was imported")
	to.WaitText("#recent", "None yet")
	asPowerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saves + "\r\n")
	for _, text := range []string{asPowerShell, saves} { // a second time adds nothing
		give(text, "Imported 1 finished game, 1 under way and 1 draft.")
		if listed := webtest.Eval[int](to, `document.querySelectorAll("#recent li").length`); listed != 1 {
			t.Errorf("the notice came with %d games listed", listed)
		}
	}
	to.Shot("site-home")

	to.Click("#recent a")
	to.Wait("viewer.playback.heading.seed === 1")
	to.Go("/play/switchtail")
	to.Wait(`play.frame.view.move === 3 && document.querySelectorAll("#under-way li").length === 1`)
	to.Click("#under-way button")
	to.Wait("play.game.seed === 2 && play.frame.view.move === 2")
	to.Go("/edit/conveyor")
	to.Wait(fmt.Sprintf("%s === %q", cubes, drawn))
}

// testdata/saves.json is of format 1, and is never written again. It holds what a browser of that release kept.
func TestBrowserOpensKeptSaves(t *testing.T) {
	p := webtest.Site(t).Open(t, "/")
	path, _ := filepath.Abs("testdata/saves.json")
	p.Wait(`document.querySelector("#import")`)
	p.Choose("#import-file", path)
	p.Click("#bests a")
	p.Wait(`viewer.playback.heading.game === "conveyor" && !viewer.playback.heading.warning`)
	p.Go("/play/conveyor")
	p.Wait("play.game.options.lesson === 2")
	p.Go("/play/switchtail")
	p.Wait("play.game.seed === 2 && play.frame.view.move === 1")
	p.Go("/edit/intricacy")
	p.WaitText(".subtitle", "Zoë’s lock")
}

func TestBrowserPlaysOnWithoutStorageAndSaysSo(t *testing.T) {
	s := webtest.Site(t)
	s.Host.Change(func(files site.Files) site.Files {
		files["static/engine.js"] = append([]byte("indexedDB.open = () => { throw new Error('forbidden') };\n"), files["static/engine.js"]...)
		return files
	})
	p := s.Open(t, "/watch")
	play(p, 1, 2)
	p.WaitText(".complaint", "not keeping your games")
}
