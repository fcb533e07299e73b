// A Wispbind bot to start from. It turns the short way to where every wisp fits the next shade.
//
//	Try it:  playfield play wispbind --agent . --set stages=3 --show
//	Rules:   playfield games wispbind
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
	Phase   string
	Theta   int     // where the first wisp is
	Offsets []int   // of each other wisp from it
	Shades  []shade // innermost first
}

type shade struct {
	TicksToImpact, Spin int
	Iris                int // the width that each seam has yet to lose
	Seams               []struct{ Start, Width int }
}

const (
	circle = 3600 // angles are in AU
	step   = 72   // the AU that the wisps turn in a tick
)

// fits reports whether a wisp at this angle will be in a seam when the shade arrives.
func (s shade) fits(angle int) bool {
	drift := s.Spin * s.TicksToImpact
	for _, seam := range s.Seams {
		into := ((angle-seam.Start-drift)%circle + circle) % circle
		if into < seam.Width-s.Iris {
			return true
		}
	}
	return false
}

func getAction(obs observation, _ []turns.Action) turns.Action {
	switch obs.Phase {
	case "waiting":
		return turns.Action{"type": "start"}
	case "breather":
		return turns.Action{"type": "continue"}
	}

	offsets := append([]int{0}, obs.Offsets...)
	// To do better: a shade keeps spinning while it passes, so find a place that fits until it is gone.
	for ticks := 0; len(obs.Shades) > 0 && ticks <= circle/step/2; ticks++ {
		for _, way := range []int{1, -1} {
			misses := func(offset int) bool { return !obs.Shades[0].fits(obs.Theta + offset + way*ticks*step) }
			if !slices.ContainsFunc(offsets, misses) {
				return turns.Action{"type": "tick", "dir": way * min(ticks, 1)}
			}
		}
	}
	return turns.Action{"type": "tick", "dir": 0}
}
