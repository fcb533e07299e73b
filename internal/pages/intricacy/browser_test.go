package intricacy_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

const (
	playBoard   = "play.display.board"
	moveLetters = ".luyhbn-+LUYHBN" // by action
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

// pressMoves makes moves by key, with the hook in hand. They are given in the letters of a lock file's solution.
func pressMoves(p *webtest.Page, letters string) {
	for _, letter := range letters {
		action := strings.IndexRune(moveLetters, letter)
		key := "Key" + "SDEWAZXRQDEWAZX"[action:action+1]
		if unicode.IsUpper(letter) {
			key = "Shift+" + key
		}
		p.Press(key)
	}
}

// playSolution makes a lock's own moves, by key.
func playSolution(p *webtest.Page, l *intricacy.Lock) {
	for _, a := range l.Solution() {
		pressMoves(p, moveLetters[a:a+1])
	}
	waitForMoves(p, len(l.Solution()))
}

func waitForMoves(p *webtest.Page, n int) { p.Wait(fmt.Sprint("play.frame.view.moves === ", n)) }

func waitForLock(p *webtest.Page, name string, moves int) {
	p.Wait(fmt.Sprintf("play.game.options.name === %q && play.frame.view.moves === %d && play.display.frame", name, moves))
}

// waitForEnd waits for the whole end card of a built-in lock. Its last line comes late, and moves all that is under it.
func waitForEnd(p *webtest.Page, text string) {
	p.WaitText(".card.end", text)
	p.WaitText("#watch-best", "It scores")
}

// TestBrowserIntricacy is a newcomer's way through the first lesson.
func TestBrowserIntricacy(t *testing.T) {
	webtest.Everywhere(t, "/play/intricacy", func(_ *testing.T, p *webtest.Page) {
		waitForLock(p, "bolt", 0)
		p.WaitText(".lock-advice", "Lesson 1")
		p.Wait(`document.querySelector(".subtitle").textContent === "The bolt"`)

		// The shortest way, by key, click, button and drag.
		p.Press("KeyE")
		waitForMoves(p, 1)
		p.ClickAt(lockCells(p, playBoard, -1, -2)[0])
		waitForMoves(p, 2)
		p.Click("#go-E")
		waitForMoves(p, 3)
		p.Drag(lockCells(p, playBoard, -1, -2, -1, -1)...)
		waitForMoves(p, 4)
		p.Reload()
		p.WaitText(".scores", "Moves4")
		pressMoves(p, "luu")
		p.WaitText(".lock-advice", "turn the hook clockwise")
		p.Drag(lockCells(p, playBoard, 0, 2, 1, 1)...)
		p.WaitText(".card.end", "A perfect pick")
		p.WaitText(".card.end", "992")
		p.WaitText("#lock-bolt", "The bolt★")
		p.Wait(clearOfBoard)
		p.Click(".card.end .primary")
		waitForLock(p, "turn", 0)
	})
}

// clearOfBoard holds if the end card covers none of the board.
const clearOfBoard = `(([a, b]) => a.width && (a.left >= b.right || a.top >= b.bottom || a.bottom <= b.top))(
	[".card.end", ".board"].map((selector) => document.querySelector(selector).getBoundingClientRect()))`

func TestBrowserIntricacyFitsAPhone(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=7", func(_ *testing.T, p *webtest.Page) {
		p.Wait(playBoard + ".par.proved && " + playBoard + ".par.moves >= 12")
		p.Shot("intricacy-start")
		p.FitsPhone()
		p.Click("#tutorial")
		waitForLock(p, "bolt", 0)
		p.Shot("intricacy-lesson")
		p.FitsPhone()

		// A finger swipes the tool in hand, and takes up the other.
		p.Phone()
		p.ReduceMotion()
		p.Drag(lockCells(p, playBoard, -1, 0, -1, 2)...)
		p.Wait(`String(play.frame.view.pieces[1].cells) === "-3,-2"`)
		p.ClickAt(lockCells(p, playBoard, -4, -2)[0])
		p.Wait(`document.querySelector("#wrench").ariaPressed === "true"`)

		// One drag takes the hook all the way to the mark.
		ends := lockCells(p, playBoard, -3, -2, 0, 1)
		p.Down(ends[0])
		p.Slide(ends[1])
		p.WaitText(".lock-advice", "turn the hook clockwise")
		p.Up(ends[1])
		p.Click("#turn-cw")
		p.Wait(clearOfBoard)
		p.Shot("intricacy-end")
		p.FitsPhone()
	})
}
