package lock

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
)

// Fault is what is wrong with a lock or a state, and where.
type Fault struct {
	At     hex.Cell
	Reason string
}

func (f *Fault) Error() string { return fmt.Sprintf("cell %v: %s", f.At, f.Reason) }

// Faultf makes a [*Fault].
func Faultf(at hex.Cell, format string, args ...any) error {
	return &Fault{At: at, Reason: fmt.Sprintf(format, args...)}
}

func (l *Lock) check() error {
	for i := range l.Springs {
		if err := l.checkRider(&l.Springs[i]); err != nil {
			return err
		}
	}
	for i := range l.Springs {
		if err := l.checkEnds(&l.Springs[i]); err != nil {
			return err
		}
	}
	if err := l.CheckState(l.Start); err != nil {
		return err
	}
	return l.checkTravel()
}

// checkRider checks that a block on a carried track meets the track's line only between the stops. With
// another cell beyond a stop, a picture could show each of the two blocks as riding on the other.
func (l *Lock) checkRider(s *Spring) error {
	if !l.Carried(s) {
		return nil
	}
	cells := l.Pieces[s.End].Cells
	width := 1
	for slices.Contains(cells, s.To.Go(s.Dir, width)) {
		width++
	}
	for _, c := range cells {
		d, straight := hex.Towards(s.To, c)
		if straight && (d == s.Dir.Opposite() || d == s.Dir && hex.Distance(s.To, c) >= width) {
			return Faultf(c, "this block is both between the ends of a carried track and in line beyond them, "+
				"so either block could be the one that rides")
		}
	}
	return nil
}

func (l *Lock) checkEnds(s *Spring) error {
	root, end := &l.Pieces[s.Root], &l.Pieces[s.End]
	switch {
	case root.Kind == Ball:
		return Faultf(s.first(), "this spring is rooted on a ball; a root must be a block or a pivot's centre")
	case end.Kind != Block:
		return Faultf(s.first(), "this spring ends on a %v; it must end on a block", end.Kind)
	case s.Root == s.End:
		return Faultf(s.first(), "this spring joins a block to itself; give one end another letter")
	case s.Rail && slices.Contains(root.Above, s.End):
		return Faultf(s.first(), "this track is part of a loop: the block that carries it hangs from the block that rides it")
	case slices.Contains(root.Above, s.End):
		return Faultf(s.first(), "this spring is part of a loop: going from root to end along springs leads back to it")
	}
	for _, i := range end.Springs {
		if other := &l.Springs[i]; other.End == s.End && other.Rail && !s.Rail {
			return Faultf(s.first(), "this spring ends on a block that rides a track; such a block must be unsprung")
		}
	}
	return nil
}

// checkTravel keeps a frame that hangs on springs from being carried off the board.
func (l *Lock) checkTravel() error {
	frame := &l.Pieces[l.Frame]
	if frame.Fixed {
		return nil
	}
	travel := 0
	for _, s := range l.Springs {
		if length := hex.Distance(s.From, s.To) - 1; s.End == l.Frame || slices.Contains(frame.Above, s.End) {
			travel += max(length-s.Shortest, s.Longest-length)
		}
	}
	for _, c := range frame.Cells {
		if c.Radius()+travel > hex.Reach {
			return Faultf(c, "the frame hangs on springs that could carry it more than %d cells from the middle, "+
				"which is the limit", hex.Reach)
		}
	}
	return nil
}

// CheckState checks that a state is one that the physics can take: each piece is aimed as it can
// be, each spring is straight and within its limits, and no cell is used twice.
func (l *Lock) CheckState(s State) error {
	for i, pose := range s {
		if !l.canTake(&l.Pieces[i], pose) {
			return Faultf(pose.At.Cell(), "the %v cannot be placed or aimed so", l.Pieces[i].Kind)
		}
	}
	if i := l.stray(s); i >= 0 && l.Extras.Rolling {
		return Faultf(s[i].At.Cell(),
			"this %v can move and is not inside the frame; with rolling balls, all that moves must be", l.Pieces[i].Kind)
	}
	var used hex.Board[bool]
	use := func(cells []hex.Cell, what string) error {
		for _, c := range cells {
			if used.At(c.Spot()) {
				return Faultf(c, "this cell is used twice: %s runs into something else here", what)
			}
			used.Set(c.Spot(), true)
		}
		return nil
	}
	for i := range slices.Backward(l.Pieces) {
		if err := use(l.Placed(s, i).Covered(), "the "+l.Pieces[i].Kind.String()); err != nil {
			return err
		}
	}
	for i := range l.Springs {
		link := l.Strung(s, i)
		if err := l.Springs[i].checkSpan(link); err != nil {
			return err
		}
		if err := use(link.Covered(), "a spring"); err != nil {
			return err
		}
	}
	return nil
}

func (l *Lock) canTake(p *Piece, pose Pose) bool {
	single := pose.Aim.Rest() == 0 && pose.Aim < 1<<hex.Dirs
	switch {
	case p.Kind == Pivot:
		arms := p.Arms
		for range hex.Dirs {
			arms = arms.Turn(hex.Clockwise)
			if arms == pose.Aim {
				return pose.At == p.Anchor().Spot()
			}
		}
		return false
	case p.Kind == Hook:
		return single && pose.Aim != 0
	case p.Kind == Wrench, p.Kind == Ball && l.Extras.Rolling:
		return single
	}
	return pose.Aim == 0
}

func (s *Spring) checkSpan(now Link) error {
	first, length := now.From.Go(s.Dir, 1), hex.Distance(now.From, now.To)-1
	if now.From.Go(s.Dir, length+1) != now.To {
		return Faultf(first, "this spring is bent")
	}
	if length < s.Shortest || length > s.Longest {
		return Faultf(first, "this spring has length %d, and its natural length of %d allows %d to %d",
			length, s.Natural, s.Shortest, s.Longest)
	}
	return nil
}
