package intricacy_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/intricacy"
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
