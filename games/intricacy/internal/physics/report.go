package physics

import (
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// Report is what happened in a tick, and what was tried and did not.
type Report struct {
	Groups        []Group // phase by phase
	WrenchStopped bool
}

// Outcome is what became of a group.
type Outcome uint8

// The outcomes.
const (
	Moved Outcome = iota
	Resisted
	Blocked
)

func (o Outcome) String() string { return [...]string{"moved", "resisted", "blocked"}[o] }

// Group is the forces that one source gave rise to.
type Group struct {
	Phase     Phase
	Spring    int     // its source, or NoSpring
	Forces    []Force // the source's own first
	Outcome   Outcome
	Obstacles []Obstacle // if it was resisted
	Clashes   []Clash    // if it was blocked
}

// Obstacle is a force that its piece resisted, and the cell where it met the piece or its spring.
type Obstacle struct {
	Force Force
	At    hex.Cell
}

// Clash is one reason why a group was blocked.
type Clash struct {
	Kind ClashKind
	With int        // a place in [Report].Groups, perhaps the group's own
	At   []hex.Cell // the cells fought over, or the anchor of the piece, or the spring's first cell
}

// Explain is [Engine.Tick] with a report. It is slower, and allocates.
func (e *Engine) Explain(m lock.Move) Report {
	var report Report
	e.report = &report
	e.Tick(m)
	e.report = nil
	return report
}

func (r *Report) add(g Group) int {
	r.Groups = append(r.Groups, g)
	return len(r.Groups) - 1
}

func (r *Report) last() *Group { return &r.Groups[len(r.Groups)-1] }

func (g *Group) addObstacle(f Force, at hex.Cell) {
	if o := (Obstacle{f, at}); !slices.Contains(g.Obstacles, o) {
		g.Obstacles = append(g.Obstacles, o)
	}
}
