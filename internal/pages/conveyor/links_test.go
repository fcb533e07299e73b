package conveyor_test

import (
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

// strayChains draws the board, notes each curve that is dashed, and names the shooters that one touches without ending on.
// It also names a chain whose ends are not one link.
const strayChains = `(() => {
	const { board, canvas } = play.display;
	const { columns, links } = play.frame.view;
	const g = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
	const chains = [];
	g.stroke = (path) => path && g.getLineDash().length && chains.push(path);
	board.draw(g, { width: canvas.clientWidth, height: canvas.clientHeight, ratio: 1, now: performance.now() + 1000, blend: 1 });
	const touched = chains.map((path) => columns.flat().filter((id) => {
		const { x, y, size } = board.spotOf(id);
		g.lineWidth = size;
		return g.isPointInStroke(path, x, y);
	}));
	return { chains: chains.length, strays: touched.filter((ids) => !ids.every((id) => links[id] && links[id] === links[ids[0]])) };
})()`

// tangled has links side by side, over a neighbour, and up and down.
const tangled = `{"width": 1, "height": 1, "cells": [{"x": 0, "y": 0, "color": "red"}], "columns": [
	[{"id": "a", "color": "red", "ammo": 1, "link": "p"}, {"id": "b", "color": "red", "ammo": 1, "link": "q"},
		{"id": "c", "color": "red", "ammo": 1, "link": "r"}],
	[{"id": "d", "color": "red", "ammo": 1, "link": "p"}, {"id": "e", "color": "red", "ammo": 1}, {"id": "f", "color": "red", "ammo": 1}],
	[{"id": "g", "color": "red", "ammo": 1, "link": "r"}, {"id": "h", "color": "red", "ammo": 1, "link": "q"}]]}`

func TestBrowserConveyorChainsTouchOnlyTheirOwnShooters(t *testing.T) {
	webtest.Both(t, "/play/conveyor?seed=11&stage=5", func(t *testing.T, p *webtest.Page) {
		chains := func() int {
			p.WaitBoard()
			drawn := webtest.Eval[struct {
				Chains int
				Strays [][]string
			}](p, strayChains)
			if len(drawn.Strays) > 0 {
				t.Errorf("chains join %q", drawn.Strays)
			}
			return drawn.Chains
		}
		chains()
		p.Press("Digit1")
		p.Wait("play.frame.view.launches")
		settle(p)
		chains()
		p.Shot("conveyor-links")
		p.FitsPhone()

		p.Go(linkOf(tangled))
		if got := chains(); got != 1 {
			t.Errorf("%d chains are drawn, want the one between neighbours", got)
		}
		letters := webtest.Eval[string](p, `load("games/conveyor/links.js").then(({ lettersOf }) =>
			[..."abcdefgh"].map((id) => lettersOf(play.game.scene.config).get(id) ?? "-").join(""))`)
		if letters != "ACBA--BC" {
			t.Errorf("the shooters wear %s", letters)
		}
	})
}
