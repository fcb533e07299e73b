package conveyor_test

import (
	_ "embed"
	"fmt"
	"net/url"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestMain(m *testing.M) { webtest.Main(m) }

// shortBench is lost by sending a and then b, neither of which can reach the cube of its colour.
//
//go:embed testdata/short-bench.json
var shortBench string

// crossed has one shooter that can go, and behind it two links that wait for each other.
const crossed = `{"width": 2, "height": 1, "speed": 200, "cells": [{"x": 0, "y": 0, "color": "red"}, {"x": 1, "y": 0, "color": "red"}],
	"columns": [[{"id": "a", "color": "red", "ammo": 1}, {"id": "b", "color": "red", "ammo": 1, "link": "p"},
		{"id": "c", "color": "red", "ammo": 1, "link": "q"}],
	[{"id": "d", "color": "red", "ammo": 1, "link": "q"}, {"id": "e", "color": "red", "ammo": 1, "link": "p"}]]}`

func linkOf(level string) string { return "/play/conveyor?seed=1&level=" + url.QueryEscape(level) }

// spotOf waits until a shooter's place is drawn, and gives it as JavaScript.
func spotOf(p *webtest.Page, id string) string {
	spot := fmt.Sprintf("play.display.board.spotOf(%q)", id)
	p.Wait(spot)
	webtest.Eval[bool](p, "new Promise((drawn) => requestAnimationFrame(() => drawn(true)))")
	return spot
}

// pastDouble waits until a press can no longer be half of a double click.
func pastDouble(p *webtest.Page) {
	webtest.Eval[bool](p, "new Promise((done) => setTimeout(done, 300, true))")
}

func tapShooter(p *webtest.Page, id string) {
	pastDouble(p)
	p.ClickAt(p.OnBoard(spotOf(p, id)))
}

// settle ends the laps under way at once. The game refuses that if it is over.
func settle(p *webtest.Page) {
	webtest.Eval[string](p, `play.act({ type: "tick", count: 960 })`)
	p.Wait("!play.status.running")
}

// win follows the hints to the end, without the half minute that laps in real time would take.
func win(p *webtest.Page) {
	settle(p)
	webtest.Eval[bool](p, `(async () => {
		while (!play.status.result) await play.act({ type: "launch", id: (await play.call("hint")).id });
		return true;
	})()`)
}

// lose loses shortBench by its keys.
func lose(p *webtest.Page) {
	p.WaitBoard()
	p.Press("Digit1")
	p.Wait(`play.frame.view.bench[0] === "a"`)
	p.Press("Digit2")
	p.Wait(`play.frame.view.held === "b"`)
}

// want checks some JavaScript once all that was sent before it has been answered.
func want(t *testing.T, p *webtest.Page, truth string) {
	t.Helper()
	webtest.Eval[string](p, "play.setSpeed(play.status.speed)")
	if !webtest.Eval[bool](p, "Boolean("+truth+")") {
		t.Fatal("not so: ", truth)
	}
}

func TestBrowserConveyorPlaysARun(t *testing.T) {
	webtest.Everywhere(t, "/play/conveyor?seed=7", func(t *testing.T, p *webtest.Page) {
		p.WaitBoard()
		p.WaitText("#line", "a full bench loses")
		p.Press("KeyF", "KeyH")
		p.Wait("play.status.speed === 2 && play.status.assisted && play.display.board.hinted")
		p.WaitText("#line", "The one with the arrow")
		tapShooter(p, webtest.Eval[string](p, "play.display.board.hinted"))
		p.Wait("play.frame.view.launches === 1")
		p.Press("Digit2")
		p.Wait("play.frame.view.launches === 2 && play.frame.scores[0] > 0")
		p.WaitText(".feed", "Hits")

		p.Press("KeyC")
		p.WaitText(".conveyor-boosts", "◆◆◇")
		settle(p)
		p.Reload()
		p.Wait("play.frame.view.launches === 2 && play.frame.view.bench.length === 6")
		p.WaitText(".conveyor-boosts", "◆◆◇")

		win(p)
		p.WaitText(".card.end", "Level 1 cleared ★★☆")
		p.WaitText(".card.end", "New best")
		p.Click(".card.end .primary")
		p.WaitText(".subtitle", "Level 2 · seed 8")
		p.WaitText(".conveyor-levels .won", "★★☆")

		p.Go("/play/conveyor?seed=99")
		p.WaitBoard()
		p.Go("/play/conveyor")
		p.WaitText(".subtitle", "Level 2 · seed 8")
		want(t, p, `!document.querySelector("#line").textContent.includes("full bench")`)
	})
}

func TestBrowserConveyorIsLostAndRescuedByTouch(t *testing.T) {
	webtest.Both(t, linkOf(shortBench), func(t *testing.T, p *webtest.Page) {
		p.Phone()
		p.WaitBoard()
		want(t, p, `document.querySelector(".subtitle").textContent === "A hand-made level"`)
		p.WaitText("#line.warn", "One slot is left")
		tapShooter(p, "a")
		p.WaitText("#line.bad", "The bench is full")
		tapShooter(p, "c")
		p.WaitText("#line", "Linked shooters go together")
		tapShooter(p, "b")
		p.WaitText("#line.bad", "play on?")
		p.Shot("conveyor-lost")
		p.FitsPhone()
		p.Click("#continue")
		p.Wait(`play.frame.view.bench[1] === "b"`)

		pastDouble(p)
		p.Click("#pick")
		p.Wait("play.display.board.picking")
		pastDouble(p)
		p.Shot("conveyor-pick")
		tapShooter(p, "d")
		p.Wait("play.frame.scores[0] === 4 && !play.status.running")
		tapShooter(p, "a")
		p.Wait("play.frame.scores[0] === 5")
		p.Press("ArrowUp", "ArrowUp", "Space")
		p.WaitText(".card.end .final", "106")
		p.Shot("conveyor-won")
		p.FitsPhone()

		p.Click("#watch-replay")
		p.Wait("viewer.display.frame")
		p.Press("End")
		p.Wait(`viewer.display.frame.scores[0] === 106 && viewer.display.frame.view.status === "won"`)
	})
}

func TestBrowserConveyorEndsWhenLinksCross(t *testing.T) {
	webtest.Both(t, linkOf(crossed)+"&boosters=false", func(t *testing.T, p *webtest.Page) {
		p.WaitBoard()
		tapShooter(p, "a")
		p.WaitText(".card.end", "The links cross")
		want(t, p, "play.frame.scores[0] > 0 && !play.status.result.newBest")
	})
}
