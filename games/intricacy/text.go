package intricacy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

func (s *state) Text(int) string {
	var b strings.Builder
	if s.advice != "" {
		fmt.Fprintf(&b, "Advice: %s\n", s.advice)
	}
	for row := range strings.Lines(lockfile.Picture(s.Lock, s.poses)) {
		b.WriteString(strings.TrimRight(row, " \n") + "\n")
	}
	hook, status := s.poses[lock.TheHook], "shut"
	if s.open {
		status = "open"
	}
	fmt.Fprintf(&b, "%s after %d of %d moves; hook at %v, arm %v",
		status, s.moves, maxMoves, hook.At.Cell(), hook.Aim.First())
	for i, pose := range s.poses {
		if p := &s.Pieces[i]; pose.Aim != 0 && p.Arms == 0 {
			fmt.Fprintf(&b, "; %v at %v, moving %v", p.Kind, pose.At.Cell(), pose.Aim.First())
		} else if i == lock.TheWrench {
			fmt.Fprintf(&b, "; wrench at %v, at rest", pose.At.Cell())
		}
	}
	b.WriteString("\n")
	s.writeParts(&b)
	return b.String()
}

// writeParts gives cells, which are hard to count out of the picture: the bolt area's, and those of all that can move.
func (s *state) writeParts(b *strings.Builder) {
	o := s.Observe(0).(Observation)
	fmt.Fprintf(b, "bolt area: %s\n", cellList(o.BoltArea))
	inArea := func(c Cell) bool { return slices.Contains(o.BoltArea, c) }
	for _, p := range o.Pieces[lock.Tools:] {
		switch {
		case p.Kind == "pivot":
			fmt.Fprintf(b, "pivot: %s, arms %s\n", cellList(p.Cells), strings.Join(p.Arms, " "))
		case slices.ContainsFunc(p.Cells, inArea):
			fmt.Fprintf(b, "%s, the bolt: %s\n", p.Kind, cellList(p.Cells))
		case !p.Fixed:
			fmt.Fprintf(b, "%s: %s\n", p.Kind, cellList(p.Cells))
		}
	}
	for i, spring := range o.Springs {
		from, to := cellList([]Cell{spring.From}), cellList([]Cell{spring.To})
		if !spring.Rail {
			fmt.Fprintf(b, "spring: root %s, end %s, length %d, natural %d\n", from, to, spring.Length, spring.Natural)
		} else if s.Carried(&s.Springs[i]) {
			fmt.Fprintf(b, "carried rail: stop %s, rider %s, length %d\n", from, to, spring.Length)
		}
	}
}

func cellList(cells []Cell) string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = hex.Cell{X: c[0], Y: c[1]}.String()
	}
	return strings.Join(names, " ")
}

// Obstacle says why the tool that an action works would not move, or is empty if it would. A model is told this.
func (s *state) Obstacle(a game.Action) string {
	report := PositionOf(s).Tick(a)
	tool := lock.TheHook
	if moveOf(a) >= lock.MoveWrench {
		tool = lock.TheWrench
	}
	for i, g := range report.Groups {
		worked := moveOf(a) != lock.Wait && g.Spring == physics.NoSpring && g.Forces[0].Piece == tool
		if worked && g.Outcome != physics.Moved.String() {
			return report.Sentences()[i]
		}
	}
	return ""
}
