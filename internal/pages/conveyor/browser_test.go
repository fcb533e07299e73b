package conveyor_test

import (
	_ "embed"
	"fmt"
	"net/url"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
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

// crossed has one shooter that can go, and behind it two links that wait for each other.
const crossed = `{"width": 2, "height": 1, "speed": 200, "cells": [{"x": 0, "y": 0, "color": "red"}, {"x": 1, "y": 0, "color": "red"}],
	"columns": [[{"id": "a", "color": "red", "ammo": 1}, {"id": "b", "color": "red", "ammo": 1, "link": "p"},
		{"id": "c", "color": "red", "ammo": 1, "link": "q"}],
	[{"id": "d", "color": "red", "ammo": 1, "link": "q"}, {"id": "e", "color": "red", "ammo": 1, "link": "p"}]]}`

func TestBrowserConveyorEndsWhenLinksCross(t *testing.T) {
	p := webtest.Open(t, "/play/conveyor?seed=1&boosters=false&level="+url.QueryEscape(crossed))
	p.WaitBoard()
	tapShooter(p, "a")
	p.WaitText(".card.end", "The links cross")
}
