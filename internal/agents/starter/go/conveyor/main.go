// A Conveyor bot to start from. It sends the shooter that has the most to hit for its ammo.
//
//	Try it:  playfield play conveyor --agent . --show
//	Rules:   playfield games conveyor
//
// The program is started afresh for each game. Print to os.Stderr.
package main

import (
	"slices"

	"github.com/playfield/playfield/internal/agents/starter/go/turns"
)

func main() { turns.Play(getAction) }

// observation is the parts that this bot reads.
type observation struct {
	Config struct { // the level as it began
		Cells   []cube
		Columns [][]struct{ ID, Color string }
	}
	Hits      []int          // what is left of each cube of Config.Cells
	Ammo      map[string]int // by shooter
	Available []choice       // the shooters at the fronts of the columns and on the bench
	Status    string
}

type cube struct {
	X, Y  int
	Color string
}

type choice struct {
	ID, From string
	OK       bool
}

// exposed counts, by colour, the cubes that are at an end of their row or column.
func exposed(obs observation) map[string]int {
	var cubes []cube
	rows, columns := map[int][]int{}, map[int][]int{}
	for i, c := range obs.Config.Cells {
		if obs.Hits[i] > 0 {
			cubes = append(cubes, c)
			rows[c.Y] = append(rows[c.Y], c.X)
			columns[c.X] = append(columns[c.X], c.Y)
		}
	}
	atEnd := func(place int, line []int) bool { return place == slices.Min(line) || place == slices.Max(line) }
	counts := map[string]int{}
	for _, c := range cubes {
		if atEnd(c.X, rows[c.Y]) || atEnd(c.Y, columns[c.X]) {
			counts[c.Color]++
		}
	}
	return counts
}

func getAction(obs observation, _ []turns.Action) turns.Action {
	if obs.Status == "lost" { // only with boosters does a game go on after that
		return turns.Action{"type": "continueRun"}
	}
	targets, colors := exposed(obs), map[string]string{}
	for _, shooter := range slices.Concat(obs.Config.Columns...) {
		colors[shooter.ID] = shooter.Color
	}

	// A shooter that spends all its ammo needs no slot on the bench. To do better: look at who stands behind it.
	worth := func(c choice) float64 {
		hits := targets[colors[c.ID]]
		switch {
		case c.From != "bench":
			return min(1, float64(hits)/float64(obs.Ammo[c.ID]))
		case hits > 0: // it gets its slot back, so it is safe to send if it can hit at all
			return 2
		}
		return -1
	}
	action, most := turns.Action{"type": "tick"}, -2.0
	for _, c := range obs.Available {
		if c.OK && worth(c) > most {
			action, most = turns.Action{"type": "launch", "id": c.ID}, worth(c)
		}
	}
	return action
}
