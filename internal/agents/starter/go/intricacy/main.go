// An Intricacy bot to start from. It feels its way to the bolt, and tries each move before it repeats one.
//
//	Try it:  playfield play intricacy --agent . --set name=claw --show
//	Rules:   playfield games intricacy
//
// The program is started afresh for each game. Print to os.Stderr.
package main

import (
	"math"
	"slices"

	"github.com/playfield/playfield/internal/agents/starter/go/turns"
)

func main() { turns.Play(getAction) }

// observation is the parts that this bot reads.
type observation struct {
	Picture  string
	BoltArea []cell // the lock opens when this is empty
	// Pieces begins with the wrench and the hook.
	Pieces []struct {
		Kind  string
		Cells []cell
	}
}

type cell [2]int // x and y

var steps = []struct {
	dir    string
	dx, dy int
}{{"E", 1, 0}, {"NE", 0, 1}, {"NW", -1, 1}, {"W", -1, 0}, {"SW", 0, -1}, {"SE", 1, -1}}

var tried = map[string]int{} // by the lock's picture and the move

// distance is the steps on a grid of hexagons to the nearest of some cells.
func distance(x, y int, cells []cell) int {
	nearest := math.MaxInt
	for _, c := range cells {
		dx, dy := x-c[0], y-c[1]
		nearest = min(nearest, max(dx, -dx, dy, -dy, dx+dy, -dx-dy))
	}
	return nearest
}

func getAction(obs observation, _ []turns.Action) turns.Action {
	bolt := slices.Clone(obs.BoltArea)
	for _, piece := range obs.Pieces[2:] {
		if slices.ContainsFunc(piece.Cells, func(c cell) bool { return slices.Contains(obs.BoltArea, c) }) {
			bolt = append(bolt, piece.Cells...)
		}
	}

	type move struct {
		kind, dir string
		further   int // how much further from the bolt it leads
	}
	var moves []move
	for _, tool := range obs.Pieces[:2] {
		x, y := tool.Cells[0][0], tool.Cells[0][1]
		for _, s := range steps {
			moves = append(moves, move{tool.Kind, s.dir, distance(x+s.dx, y+s.dy, bolt) - distance(x, y, bolt)})
		}
	}
	moves = append(moves, move{"turn", "cw", 0}, move{"turn", "ccw", 0})

	// To do better: work out what each move would do to the observation's pieces and springs, and search.
	cost := func(m move) int { return 3*tried[obs.Picture+m.kind+m.dir] + m.further }
	best := slices.MinFunc(moves, func(a, b move) int { return cost(a) - cost(b) })
	tried[obs.Picture+best.kind+best.dir]++
	return turns.Action{"type": best.kind, "dir": best.dir}
}
