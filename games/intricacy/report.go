package intricacy

import (
	"fmt"

	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

// Report is what happened in a tick, and what was tried and did not. Pieces and springs are named
// by their places in an [Observation].
type Report struct {
	Groups        []Group `json:"groups"` // phase by phase
	WrenchStopped bool    `json:"wrenchStopped"`
}

// Group is the forces that one source gave rise to.
type Group struct {
	Phase     string     `json:"phase"`   // player, environment or rolling
	Spring    int        `json:"spring"`  // its source in the environment phase; otherwise -1
	Outcome   string     `json:"outcome"` // moved, resisted or blocked
	Forces    []Force    `json:"forces"`  // the source's own first
	Obstacles []Obstacle `json:"obstacles"`
	Clashes   []Clash    `json:"clashes"`

	source string // as a sentence names it
}

// Force is a push or a turn of one piece.
type Force struct {
	Piece int    `json:"piece"`
	Dir   string `json:"dir"` // a direction, or cw or ccw

	piece string // as a sentence names it
}

// Obstacle is a force that its piece resisted, and the cell where it met the piece or its spring.
type Obstacle struct {
	Force
	At Cell `json:"at"`
}

// Clash is one reason why a group was blocked.
type Clash struct {
	Kind string `json:"kind"` // mismatch, collision or overstrain
	With int    `json:"with"` // a place in the report's groups, perhaps the group's own
	At   []Cell `json:"at"`   // the cells fought over, the piece's anchor, or the spring's first cell
}

// reportOf names pieces by where they were before the tick.
func reportOf(l *lock.Lock, before lock.State, told physics.Report) Report {
	forceOf := func(f physics.Force) Force {
		force := Force{Piece: f.Piece(), Dir: f.Dir().String(), piece: pieceName(l, before, f.Piece())}
		if f.IsTurn() {
			force.Dir = f.Sense().String()
		}
		return force
	}
	r := Report{Groups: []Group{}, WrenchStopped: told.WrenchStopped}
	for _, g := range told.Groups {
		group := Group{
			Phase:     g.Phase.String(),
			Spring:    g.Spring,
			Outcome:   g.Outcome.String(),
			Obstacles: []Obstacle{},
			Clashes:   []Clash{},
		}
		for _, f := range g.Forces {
			group.Forces = append(group.Forces, forceOf(f))
		}
		for _, o := range g.Obstacles {
			group.Obstacles = append(group.Obstacles, Obstacle{forceOf(o.Force), cellOf(o.At)})
		}
		for _, c := range g.Clashes {
			group.Clashes = append(group.Clashes, Clash{Kind: c.Kind.String(), With: c.With, At: cellsOf(c.At)})
		}
		group.source = group.Forces[0].piece
		if g.Spring != physics.NoSpring {
			group.source = fmt.Sprintf("the spring at %v", l.Strung(before, g.Spring).From.Go(l.Springs[g.Spring].Dir, 1))
		}
		r.Groups = append(r.Groups, group)
	}
	return r
}

func pieceName(l *lock.Lock, s lock.State, piece int) string {
	switch p := &l.Pieces[piece]; {
	case piece < lock.Tools:
		return "the " + p.Kind.String()
	case piece == l.Frame:
		return "the frame"
	case p.Fixed && p.Kind == lock.Block:
		return "a fixed block"
	default:
		return fmt.Sprintf("the %v at %v", p.Kind, l.Pose(s, piece).At.Cell())
	}
}
