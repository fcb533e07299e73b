package intricacy_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestMain(m *testing.M) { webtest.Main(m) }

// lockCells gives the points of cells, each an x and a y, on the board that an expression names.
func lockCells(p *webtest.Page, board string, xys ...int) (points []webtest.Point) {
	webtest.Eval[bool](p, `new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(() => drawn(true))))`)
	for i := 0; i < len(xys); i += 2 {
		points = append(points, p.OnBoard(fmt.Sprintf("%s.pixelOf([%d, %d])", board, xys[i], xys[i+1])))
	}
	return points
}

func lockFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "some.lock")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func builtInLock(t *testing.T, name string) *intricacy.Lock {
	t.Helper()
	l, err := intricacy.BuiltIn(name)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestBrowserIntricacy(t *testing.T) {
	const board = "play.display.board"
	p := webtest.Open(t, "/play/intricacy?seed=7")
	p.WaitBoard()
	p.Wait(board + ".par.proved && " + board + ".par.moves >= 12")
	p.Shot("intricacy-start")
	p.Click("#tutorial")
	p.WaitText(".lock-advice", "The bolt")
	moves := func(n int) { p.Wait(fmt.Sprint("play.frame.view.moves === ", n)) }

	// A move into the frame is marked and can be taken back.
	p.Press("KeyA")
	p.WaitText(".feed", "The hook is stopped")
	p.Press("KeyU")
	moves(0)

	// The shortest way, by key, tap, button and drag.
	p.Press("KeyE")
	moves(1)
	p.ClickAt(lockCells(p, board, -1, -2)[0])
	moves(2)
	p.Click("#go-E")
	moves(3)
	p.Drag(lockCells(p, board, -1, -2, -1, -1)...)
	moves(4)
	p.Reload()
	moves(4)
	p.Press("KeyH")
	p.WaitText(".lock-advice", "Move the hook right. The shortest way from here takes 4 moves.")
	p.Shot("intricacy-hint")
	p.Press("KeyD", "KeyE", "KeyE")
	moves(7)
	p.Drag(lockCells(p, board, 0, 2, 1, 1)...)
	p.WaitText("#score", "992")
	p.WaitText(".card.end", "The shortest way takes 8")
	p.WaitText(".card.end", "Assisted")
	p.WaitText("#lock-bolt", "★")
	p.Shot("intricacy-end")
	p.Click(".card.end .primary")
	p.WaitText(".lock-advice", "A narrow way")

	// A file's title stays text, and the tools block each other when both make for one cell.
	file := strings.Replace(builtInLock(t, "hold").String(), "Both hands", "<b>Mine</b>", 1)
	p.Choose("#open-lock-file", lockFile(t, file))
	p.WaitText(".lock-advice", "<b>Mine</b>")
	p.Wait(board + ".par.moves === 15")
	p.Press("KeyE", "KeyE", "Shift+KeyD", "KeyX")
	p.WaitText(".feed", "two pieces, one cell")
	p.Shot("intricacy-blocked")
	p.FitsPhone()

	// A finger swipes the tool in hand, and takes up the other.
	p.Phone()
	p.ReduceMotion()
	p.Drag(lockCells(p, board, 0, -3, 2, -3)...)
	p.Wait(`String(play.frame.view.pieces[1].cells) === "-2,-1"`)
	p.ClickAt(lockCells(p, board, -3, -2)[0])
	p.Wait(`document.querySelector("#wrench").ariaPressed === "true"`)
}

func TestBrowserIntricacyEditor(t *testing.T) {
	const board = "editor.bench.board"
	p := webtest.Open(t, "/edit/intricacy")
	p.WaitText("#verdict", "Needs a bolt")
	p.Drag(lockCells(p, board, 4, 2, 1, 2, 1, 1)...)
	p.WaitText("#verdict", "Valid")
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
	p.Click("#solve")
	p.WaitText("#answer", "which is the shortest way")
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
}

// TestBrowserIntricacyKeepsEveryLock takes each built-in lock through the editor's model and plays
// its solution. The lock must stay the same, and no two pieces that touch may share a colour.
func TestBrowserIntricacyKeepsEveryLock(t *testing.T) {
	p := webtest.Open(t, "/edit/intricacy")
	p.WaitText("#verdict", "Needs a bolt")
	// This one has more balls than there are chosen colours.
	locks := map[string]string{"crowded": strings.ReplaceAll(builtInLock(t, "ratchet").String(), `" # # # # # # "`, `" O O O O O O "`)}
	for _, name := range intricacy.BuiltInNames() {
		locks[name] = builtInLock(t, name).String()
	}
	for name, lock := range locks {
		fault := webtest.Eval[string](p, fmt.Sprintf(`(async (lock) => {
			const [{ draftOf }, { writeLock }, { Palette, touching }] = await Promise.all(
				["draft", "lockfile", "colours"].map((name) => import("/static/games/intricacy/" + name + ".js")));
			const copy = writeLock(draftOf((await editor.socket.call("open", { lock })).draft)).text;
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
}

func TestBrowserIntricacyOpensAnInvalidFile(t *testing.T) {
	p := webtest.Open(t, "/edit/intricacy")
	p.WaitText("#verdict", "Needs a bolt")
	gap := builtInLock(t, "gap").String()

	// What the editor writes afresh is mended by opening the file.
	p.Drop(lockFile(t, strings.Replace(gap, "With: gaps\n", "", 1)))
	p.WaitText("#toasts", `needs the line "With: gaps"`)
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
}
