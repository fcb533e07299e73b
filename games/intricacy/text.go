package intricacy

import (
	"fmt"
	"strings"

	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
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
	return b.String() + "\n"
}
