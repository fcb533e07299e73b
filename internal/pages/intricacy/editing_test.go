package intricacy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

// catch has a pivot on 0,1, with two arms.
const catch = `Title: The catch
       " " " " " "
      "           " " "
     "             "   "
    "       # S S % % % "
   "         o - %   " "
  "         /         "
 " "                 "
" * '               "
 " @ "             "
  " " "           "
       " " " " " "
`

func TestBrowserAWonTestIsRemembered(t *testing.T) {
	webtest.Both(t, "/edit/intricacy", func(t *testing.T, p *webtest.Page) {
		for _, leave := range []func(){
			p.Reload,
			func() {
				p.Click(".card.end .row button:last-child") // Try again
				p.Wait("play.frame.view.moves === 0")
				p.Click("#leave-test")
			},
		} {
			p.Click("#new-draft")
			drawBolt(p)
			l, err := intricacy.ReadLock(webtest.Eval[string](p, `document.querySelector(".lock-file").textContent`))
			if err != nil {
				t.Fatal(err)
			}
			moves := l.Begin().Solve(t.Context(), intricacy.Budget{}).Moves
			p.Click("#test")
			p.Wait("play.frame.view.moves === 0")
			playSolution(p, l.WithSolution(moves))
			leave()
			known := fmt.Sprintf("A solution of %d moves is known", len(moves))
			p.WaitText("#answer", known)

			// It outlives an edit that is not in its way.
			p.Click("#tool-wall")
			drawCell(p, -4, 4)
			p.Reload()
			p.WaitText("#answer", known)
		}
	})
}

func TestBrowserALockLosesNothingWithoutAWord(t *testing.T) {
	webtest.Both(t, "/edit/intricacy", func(t *testing.T, p *webtest.Page) {
		p.WaitText("#verdict", "Needs a bolt")
		p.Drop(lockFile(t, strings.Replace(catch, "o -", "  -", 1)))
		p.WaitText("#toasts", "It was not valid: an arm has no pivot.")
		p.WaitText("#verdict", "A pivot is missing")
		p.Wait(`String(editor.bench.fault) === "0,1"`)
		p.Shot("intricacy-editor-no-pivot")
		drawCell(p, 2, -2)
		p.Click("#tool-pivot")
		drawCell(p, 0, 1)
		p.WaitText("#verdict", "Valid")
		p.Wait(benchBoard + `.view.pieces.find(({ kind }) => kind === "pivot").arms.length === 2`)

		p.Click("#tool-erase")
		drawCell(p, 0, 1)
		p.WaitText("#toasts", "That also took away 2 arms. Undo brings them back.")
		p.Press("KeyU")
		p.Click("#tool-ball")
		drawCell(p, 0, 1)
		p.WaitText("#toasts", "That also took away 1 pivot and 2 arms.")
		p.Press("KeyU")
		webtest.Eval[bool](p, `Object.assign(document.querySelector(".side select"), { value: "4" }).dispatchEvent(new Event("change"))`)
		p.WaitText("#toasts", "The new size dropped 1 block cell.")

		for _, file := range []struct{ old, changed, want string }{
			{`"         /   `, `"   S     /   `, "Left out: 1 mark of its picture"},
			{`"         /         "`, `"         /         O`, "the frame is broken. Left out: 1 mark"},
			{"catch\n", "catch\nMaker: me\n", "A line above its picture was not understood"},
			{"\n       \" \" \" \" \" \"\n\x00", "\n       \" \" \" \" \" \"\nSolution:\n..\n", "Its solution does not open it"},
			{`" @ "`, `" @  "`, "It cannot be opened: a row of the picture is out of line."},
		} {
			p.Drop(lockFile(t, strings.TrimSuffix(strings.Replace(catch+"\x00", file.old, file.changed, 1), "\x00")))
			p.WaitText("#toasts", file.want)
		}
		waitForDrafts(p, 5)
	})
}

func TestBrowserALockThatCannotOpenIsNotReady(t *testing.T) {
	webtest.Both(t, "/edit/intricacy", func(t *testing.T, p *webtest.Page) {
		p.WaitText("#verdict", "Needs a bolt")
		for _, file := range []struct{ old, changed, want string }{
			{"# S S", "#    ", "The bolt is fixed"},
			{"o - %", "  # %", "cannot slide clear"},
			{`"   "`, `" o "`, "A pivot can never leave the pocket"},
			{"\" \"    " + "             \"\n\" * '  ", "\" \" #  " + "             \"\n\" * ' #", "Walls keep the tools"},
		} {
			text := strings.Replace(catch, file.old, file.changed, 1)
			p.Drop(lockFile(t, strings.Replace(text, "/", " ", 1)))
			p.WaitText("#verdict", file.want)
			p.Wait(`document.querySelector("#test").disabled && document.querySelector("#share").disabled`)
		}

		// Only a search shows that a ball in the pocket's corner cannot be got out.
		p.Drop(lockFile(t, cornered))
		p.WaitText("#verdict", "not yet opened")
		p.Click("#solve")
		p.WaitText("#answer", "positions were tried")
		p.Reload()
		p.WaitText("#verdict", "It cannot be opened")
	})
}

const cornered = `       " " " " " "
      " # # # # # " " "
     " # # # # # # " O "
    " # # # # # # # #   "
   " # # # # # # # # " "
  " # # # # # # # # # "
 " "   O # # # # # # "
" * '   # # # # # # "
 " @ " # # # # # # "
  " " " # # # # # "
       " " " " " "
`

func TestBrowserAPieceCanBeMoved(t *testing.T) {
	webtest.Both(t, "/edit/intricacy", func(t *testing.T, p *webtest.Page) {
		pivotAt := func(cell string) {
			p.Wait(benchBoard + `.view.pieces.some(({ cells, arms }) => arms?.length === 2 && String(cells) === "` + cell + `")`)
		}
		spring := func(want string) {
			p.Wait(benchBoard + `.view.springs.map(({ from, to, natural }) => [from, to, natural].join(" ")).join() === "` + want + `"`)
		}
		p.WaitText("#verdict", "Needs a bolt")
		p.Drop(lockFile(t, catch))
		pivotAt("0,1")
		p.Click("#tool-move")
		p.Drag(lockCells(p, benchBoard, 1, 1, 1, -1)...)
		pivotAt("0,-1")

		// It stops short of the frame.
		p.Drag(lockCells(p, benchBoard, 0, -1, 5, -1)...)
		p.WaitText("#toasts", "no room")
		pivotAt("3,-1")

		// The cursor is where the drag ended.
		p.Press("KeyA", "KeyA")
		p.KeyDown("Space")
		p.Press("KeyA", "KeyZ")
		p.KeyUp("Space")
		pivotAt("2,-2")

		// A bolt takes its spring and a root of one cell. From a larger root, the spring is drawn in or gets a new one.
		p.Phone()
		p.Drag(lockCells(p, benchBoard, 2, 2, 1, 2)...)
		spring("-2,2 1,2 2")
		p.Press("Digit2")
		p.Drag(lockCells(p, benchBoard, -2, 2, -2, 3)...)
		p.Press("Digit9")
		p.Drag(lockCells(p, benchBoard, 1, 2, 2, 2)...)
		spring("-2,2 2,2 3")
		p.WaitText("#verdict", "Valid")
		p.Drag(lockCells(p, benchBoard, 2, 2, 1, 1)...)
		spring("-3,1 1,1 3")
	})
}

func TestBrowserNoMoveDropsAPiece(t *testing.T) {
	webtest.Both(t, "/edit/intricacy", func(t *testing.T, p *webtest.Page) {
		p.WaitText("#verdict", "Needs a bolt")
		moved := 0
		for _, name := range []string{"hold", "gap", "siding", "passenger", "hard-1"} {
			got := webtest.Eval[struct {
				Moved int
				Lost  []string
			}](p, fmt.Sprintf(`(async (lock) => {
				const [{ draftOf, tidy, viewOf }, { move }, { losses }, { around }] = await Promise.all(
					["draft", "mover", "losses", "hex"].map((name) => load("games/intricacy/" + name + ".js")));
				const before = draftOf((await editor.socket.call("open", { lock })).draft);
				const got = { moved: 0, lost: [] };
				for (const { cells: [from] } of viewOf(before).pieces) {
					for (const to of around(from)) {
						const after = structuredClone(before);
						if (!move(after, [from, to])) got.moved++;
						got.lost.push(...losses(before, tidy(after, before)).map((lost) => [lost, "from", from, "to", to].join(" ")));
					}
				}
				return got;
			})(%s)`, wire.Marshal(builtInLock(t, name).String())))
			moved += got.Moved
			if len(got.Lost) > 0 {
				t.Errorf("%s: lost %q", name, got.Lost)
			}
		}
		if moved == 0 {
			t.Error("nothing was moved")
		}
	})
}
