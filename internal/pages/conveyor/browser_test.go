package conveyor_test

import (
	"bytes"
	_ "embed"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/serve/web/webtest"
	"github.com/playfield/playfield/internal/studio"
)

func TestMain(m *testing.M) { webtest.Main(m) }

func tapShooter(p *webtest.Page, id string) {
	spot := fmt.Sprintf("play.display.board.spotOf(%q)", id)
	p.Wait(spot)
	webtest.Eval[bool](p, "new Promise((drawn) => requestAnimationFrame(() => drawn(true)))") // places are known once they are drawn
	p.ClickAt(p.OnBoard(spot))
}

func TestBrowserConveyorPlaysARun(t *testing.T) {
	p := webtest.Open(t, "/play/conveyor?seed=7")
	p.WaitBoard()
	p.Press("KeyF", "KeyH")
	p.Wait("play.status.speed === 2 && play.status.assisted && play.display.board.hinted")
	p.Shot("conveyor-hint")
	tapShooter(p, webtest.Eval[string](p, "play.display.board.hinted"))
	p.Wait("play.frame.view.launches === 1")
	p.Press("Digit2")
	p.Wait("play.frame.view.launches === 2 && play.frame.scores[0] > 0")
	p.WaitText(".feed", "Hits")
	p.Shot("conveyor")

	p.Press("KeyC")
	p.WaitText(".conveyor-boosts", "◆◆◇")
	p.ReduceMotion()
	p.Reload()
	p.Wait("play.frame.view.launches === 2 && play.frame.view.bench.length === 6")
	p.WaitText(".conveyor-boosts", "◆◆◇")
	p.FitsPhone()

	// A whole level in real time would take half a minute.
	webtest.Eval[bool](p, `(async () => {
		await play.act({ type: "tick", count: 960 });
		while (!play.status.result) await play.act({ type: "launch", id: (await play.call("hint")).id });
		return true;
	})()`)
	p.WaitText(".card.end", "Level 1 cleared ★★☆")
	p.Shot("conveyor-won")
	p.Click(".card.end .primary")
	p.WaitText(".subtitle", "Level 2")
	p.WaitText(".conveyor-levels .won", "★★☆")
}

// shortBench is lost by sending a and then b, neither of which can reach the cube of its colour.
//
//go:embed testdata/short-bench.json
var shortBench string

func TestBrowserConveyorIsLostAndRescuedByTouch(t *testing.T) {
	p := webtest.Open(t, "/play/conveyor?seed=1&level="+url.QueryEscape(shortBench))
	p.Phone()
	p.WaitBoard()
	tapShooter(p, "a")
	p.Wait(`play.frame.view.bench[0] === "a"`)
	tapShooter(p, "c")
	p.WaitText("#toasts", "Linked shooters go together")
	tapShooter(p, "b")
	p.Wait(`play.frame.view.held === "b"`)
	p.Shot("conveyor-lost")
	p.Click("#continue")
	p.Wait(`play.frame.view.bench[1] === "b"`)

	p.Click("#pick")
	p.Wait("play.display.board.picking")
	p.Shot("conveyor-pick")
	tapShooter(p, "d")
	p.Wait("play.frame.scores[0] === 4 && !play.status.running")
	tapShooter(p, "a")
	p.Wait("play.frame.scores[0] === 5")
	p.Press("ArrowUp", "ArrowUp", "Space")
	p.WaitText(".card.end .final", "106")

	p.Click("#watch-replay")
	p.Wait("viewer.display.frame")
	p.Press("End")
	p.Wait(`viewer.display.frame.scores[0] === 106 && viewer.display.frame.view.status === "won"`)
}

func TestBrowserConveyorEditorMakesSolvesAndSaves(t *testing.T) {
	p := webtest.Open(t, "/edit/conveyor")
	const config = "editor.workshop.draft.config"
	cell := func(x, y int) webtest.Point {
		return p.OnBoard(fmt.Sprintf("editor.workshop.easel.middle(%d, %d)", x, y))
	}
	chip := func(column, depth int) string {
		return fmt.Sprintf(".conveyor-chip[data-id=%s]", webtest.Eval[string](p, fmt.Sprintf("%s.columns[%d][%d].id", config, column, depth)))
	}
	p.WaitBoard()
	p.Shot("conveyor-editor-empty")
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
	p.Click("#solve")
	p.WaitText("#verdict", "Solved")
	p.Click("#grade")
	p.WaitText("#verdict", "careful")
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
	p := webtest.Open(t, "/edit/conveyor")
	p.WaitBoard()
	for _, file := range []struct {
		name   string
		data   []byte
		holder string
		want   string
	}{
		{"art.png", picture.Bytes(), ".subtitle", "24 cubes · 0 shooters"},
		{"marked.json", slices.Concat([]byte("\ufeff"), []byte(shortBench)), ".subtitle", "5 cubes · 5 shooters"},
		{"wide.json", []byte(`{"width": 99, "columns": []}`), "#toasts", "wide.json: width: found 99"},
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
		for (let i = 1; i <= 200; i++) draft.change((config) => Object.assign(config, { speed: i }), true);
		editor.socket.call("check", draft.config).then(() => true);
	}`)

	// The bad file lost nothing. Two of a link in one column is a fault that only the rules know.
	p.Click(".conveyor-chip[data-id=c]")
	p.Press("Shift+ArrowRight")
	p.WaitText("#verdict", "twice in one column")
}

// crossed has one shooter that can go, and behind it two links that wait for each other.
const crossed = `{"width": 2, "height": 1, "speed": 200, "cells": [{"x": 0, "y": 0, "color": "red"}, {"x": 1, "y": 0, "color": "red"}],
	"columns": [[{"id": "a", "color": "red", "ammo": 1}, {"id": "b", "color": "red", "ammo": 1, "link": "p"},
		{"id": "c", "color": "red", "ammo": 1, "link": "q"}],
	[{"id": "d", "color": "red", "ammo": 1, "link": "q"}, {"id": "e", "color": "red", "ammo": 1, "link": "p"}]]}`

func TestBrowserConveyorEditorNamesLinksThatCross(t *testing.T) {
	p := webtest.Open(t, "/edit/conveyor")
	p.WaitBoard()
	p.Drop(testenv.File(t, "crossed.json", crossed))
	p.WaitText("#verdict", `"p" waits behind "q" in column 2`)
	p.Wait(`document.querySelector("#test").disabled`)
	p.Shot("conveyor-editor-crossed")
}

func TestBrowserConveyorEndsWhenLinksCross(t *testing.T) {
	p := webtest.Open(t, "/play/conveyor?seed=1&boosters=false&level="+url.QueryEscape(crossed))
	p.WaitBoard()
	tapShooter(p, "a")
	p.WaitText(".card.end", "The links cross")
}
