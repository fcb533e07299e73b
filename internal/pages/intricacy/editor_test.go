package intricacy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestBrowserIntricacyEditor(t *testing.T) {
	const board = "editor.bench.board"
	webtest.Both(t, "/edit/intricacy", func(t *testing.T, p *webtest.Page) {
		p.WaitText("#verdict", "Needs a bolt")
		p.Shot("intricacy-editor-empty")
		p.Drag(lockCells(p, board, 4, 2, 1, 2, 1, 1)...)
		p.WaitText("#verdict", "Needs a spring")
		p.Wait(`document.querySelector("#test").disabled && document.querySelector("#share").disabled`)
		p.Shot("intricacy-editor-bolt")
		p.Click("#tool-spring")
		p.Drag(lockCells(p, board, -3, 2, 1, 2)...)
		p.Wait(board + ".view.springs[0].natural === 3")

		// A stretched spring that nothing holds is a fault, which is shown where it is.
		for range 4 {
			p.ClickAt(lockCells(p, board, -1, 2)[0])
		}
		p.Wait(board + ".view.springs[0].natural === 2")
		p.WaitText("#verdict", "not at rest")
		p.Wait(`String(editor.bench.fault) === "1,2"`)
		p.Shot("intricacy-editor-invalid")
		p.ClickAt(lockCells(p, board, -1, 2)[0])
		p.Press("Digit4")
		p.Drag(lockCells(p, board, 2, -2, 3, -2, 2, -2, 2, -3)...)
		p.Press("Digit5", "KeyA", "KeyA", "Space")
		p.Wait(board + `.view.pieces.some(({ kind }) => kind === "ball")`)
		p.Type("#title", "First try")
		p.Reload()
		p.WaitText("#verdict", "Valid")

		p.Click("#test")
		p.Wait("play.frame.view.moves === 0")
		p.Press("KeyE")
		p.Wait("play.frame.view.moves === 1")
		p.Click("#leave-test")
		save := p.Within("#save", 0, 0)
		p.Click("#solve")
		p.WaitText("#answer", "which is the shortest way")
		if now := p.Within("#save", 0, 0); now != save {
			t.Errorf("the answer moved Save from %v to %v", save, now)
		}
		p.Shot("intricacy-editor")
		p.Click("#watch")
		p.Wait(board + ".view.open")

		name, data := p.Download(func() { p.Click("#save") })
		l, err := intricacy.ReadLock(string(data))
		if err != nil || name != "first-try.lock" || l.Title() != "First try" {
			t.Fatalf("saved %s, which reads with the error %v:\n%s", name, err, data)
		}
		position := l.Begin()
		for _, a := range l.Solution() {
			position.Tick(a)
		}
		if l.Begin().Open() || !position.Open() {
			t.Errorf("the saved solution does not open the saved lock:\n%s", data)
		}

		p.Drop(lockFile(t, strings.ReplaceAll(builtInLock(t, "siding").String(), "\n", "\r\n")))
		p.WaitText("#answer", "18 moves")
		p.Shot("intricacy-editor-track")

		// An invalid file opens too, to be mended.
		p.Drop(lockFile(t, strings.Replace(builtInLock(t, "hold").String(), "# S", "O S", 1)))
		p.WaitText("#verdict", "rooted on a ball")
		p.FitsPhone()
	})
}

// TestBrowserIntricacyKeepsEveryLock takes each built-in lock through the editor's model and plays
// its solution. The lock must stay the same, and no two pieces that touch may share a colour.
func TestBrowserIntricacyKeepsEveryLock(t *testing.T) {
	webtest.Both(t, "/edit/intricacy", func(t *testing.T, p *webtest.Page) {
		p.WaitText("#verdict", "Needs a bolt")
		// This one has more balls than there are chosen colours.
		locks := map[string]string{"crowded": strings.ReplaceAll(builtInLock(t, "ratchet").String(), `" # # # # # # "`, `" O O O O O O "`)}
		for _, name := range intricacy.BuiltInNames() {
			locks[name] = builtInLock(t, name).String()
		}
		for name, lock := range locks {
			fault := webtest.Eval[string](p, fmt.Sprintf(`(async (lock) => {
			const [{ draftOf, looseMarks }, { writeLock }, { Palette, touching }, { plainlyShut }, { marksLeftOut }] = await Promise.all(
				["draft", "lockfile", "colours", "flaws", "losses"].map((name) => load("games/intricacy/" + name + ".js")));
			const draft = draftOf((await editor.socket.call("open", { lock })).draft);
			if (plainlyShut(draft) || looseMarks(draft).length || marksLeftOut(lock, draft)) return "it is taken for faulty";
			const copy = writeLock(draft).text;
			const views = await editor.socket.call("film", { lock });
			if (JSON.stringify(await editor.socket.call("film", { lock: copy })) !== JSON.stringify(views.slice(0, 1))) return "it became\n" + copy;
			const palette = new Palette();
			for (const { pieces, moves } of views) {
				const colours = palette.colour(pieces).map(String);
				if (touching(pieces).some((near, i) => near.some((j) => colours[i] === colours[j]))) return "a shared colour at move " + moves;
			}
			return views.at(-1).open ? "" : "it stays shut";
		})(%s)`, wire.Marshal(lock)))
			if fault != "" {
				t.Errorf("%s: %s", name, fault)
			}
		}
	})
}

func TestBrowserIntricacyOpensAnInvalidFile(t *testing.T) {
	webtest.Both(t, "/edit/intricacy", func(t *testing.T, p *webtest.Page) {
		p.WaitText("#verdict", "Needs a bolt")
		gap := builtInLock(t, "gap").String()

		// What the editor writes afresh is mended by opening the file.
		p.Drop(lockFile(t, strings.Replace(gap, "With: gaps\n", "", 1)))
		p.WaitText("#toasts", "no line above the picture allows them")
		p.WaitText("#verdict", "Valid")
		p.Wait("editor.bench.draft.gaps.length === 1")

		// An unknown character stays to be erased, also in a file that is saved unfinished.
		p.Drop(lockFile(t, strings.Replace(gap, "% _ %", "% _ é", 1)))
		p.WaitText("#verdict", "no part of a lock")
		p.Wait(`String(editor.bench.fault) === "2,1"`)
		unfinished := webtest.Eval[string](p, "JSON.stringify(editor.bench.draft)")
		_, saved := p.Download(func() { p.Click("#save") })
		p.Click("#clear")
		p.WaitText("#verdict", "Needs a bolt")
		p.Drop(lockFile(t, string(saved)))
		p.WaitText("#verdict", "no part of a lock")
		unchanged := "JSON.stringify(editor.bench.draft) === " + string(wire.Marshal(unfinished))
		p.Wait(unchanged)

		// A file with no picture leaves the draft alone.
		p.Drop(lockFile(t, "\n"))
		p.WaitText("#toasts", "there is no picture of a lock")
		p.Wait(unchanged)
	})
}

func TestBrowserIntricacyEditorDrawsACarriedTrack(t *testing.T) {
	const board = "editor.bench.board"
	webtest.Both(t, "/edit/intricacy", func(t *testing.T, p *webtest.Page) {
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
		p.WaitText("#answer", "is known")
		p.Click("#share")
		p.WaitText("#toasts", "Link copied")
		p.Go(p.Clipboard())
		p.Wait("play.frame.view && !play.practice")
		p.Wait(`!play.game.options.lock.includes("Solution")`)
		p.WaitBoard()
		p.Wait("play.game.scene.lock === " + string(wire.Marshal(l.Begin().Picture())))
		playSolution(p, l)
		p.WaitText(".card.end", "Opened in")
	})
}
