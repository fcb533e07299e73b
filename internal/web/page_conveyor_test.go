package web_test

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield/internal/web/webtest"
)

func TestBrowserConveyorShots(t *testing.T) {
	p := webtest.Open(t, "/play/conveyor?seed=12&stage=7")
	p.WaitBoard()
	for _, k := range []string{"Digit1", "Digit2", "Digit3"} {
		p.Press(k)
		p.Wait("play.frame.view.belt.at(-1).pos > 12")
	}
	p.Wait("play.frame.view.bench[0]")
	p.Shot("conveyor")
	p.Press("KeyZ")
	webtest.Eval[bool](p, "new Promise((done) => setTimeout(done, 400, true))")
	p.Shot("conveyor-pick")
	fmt.Println()
}

func TestBrowserConveyorShots2(t *testing.T) {
	p := webtest.Open(t, "/edit/conveyor")
	p.Click("#random")
	p.Click("#generate")
	p.Click(".conveyor-chip")
	p.Click("#link")
	p.Click(".conveyor-chip:last-child")
	p.Click("#grade")
	p.WaitText("#verdict", "simulated")
	p.Shot("conveyor-editor")
}
