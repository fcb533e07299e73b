package physics

import (
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
)

// ClashKind is the way in which groups clash.
type ClashKind uint8

// The kinds of clash.
const (
	noClash    ClashKind = iota
	Mismatch             // two different forces on one piece
	Collision            // two pieces would share a cell
	Overstrain           // a spring would pass its limits
)

func (k ClashKind) String() string { return [...]string{"", "mismatch", "collision", "overstrain"}[k] }

// trial is the scratch storage for finding clashes.
type trial struct {
	claimed hex.Board[int32] // the newest claim on a cell, as its place + 1; all 0 between uses
	claims  []claim
	where   []hex.Cell // of the clash just found, if the tick is being explained
}

// claim says that a piece, or one of its springs, covers a cell in the trial state.
type claim struct {
	at    hex.Spot
	piece int16
	older int32 // the claim before it on that cell
}

func (t *trial) reserve(pieces int) { t.claims = slices.Grow(t.claims[:0], 32*pieces) }

// block tests each group against itself and each earlier one, and marks those that are blocked.
func (e *Engine) block() {
	for i := range e.groups {
		for j := range i + 1 {
			g, h := &e.groups[i], &e.groups[j]
			if harmless(g, h) || g.blocked && h.blocked && e.report == nil {
				continue
			}
			e.where = e.where[:0]
			kind := e.clash(e.forcesOf(g), e.forcesOf(h))
			if kind == noClash {
				continue
			}
			if !e.dominates(g, h) {
				e.blockBy(g, h, kind)
			}
			if g != h && !e.dominates(h, g) {
				e.blockBy(h, g, kind)
			}
		}
	}
}

// harmless recognises two cases that cannot clash: a lone force, and pushes that all go the same way.
func harmless(g, h *group) bool {
	ways := g.ways | h.ways
	return g == h && g.to-g.from == 1 || ways&(ways-1) == 0 && ways&allPushes != 0
}

func (e *Engine) blockBy(g, by *group, kind ClashKind) {
	g.blocked = true
	if e.report != nil {
		told := &e.report.Groups[g.reported]
		told.Outcome = Blocked
		told.Clashes = append(told.Clashes, Clash{Kind: kind, With: by.reported, At: slices.Clone(e.where)})
	}
}

// dominates reports that g's spring is nearer the anchorage than h's, on the same chain.
func (e *Engine) dominates(g, h *group) bool {
	if g.spring == NoSpring {
		return false
	}
	end, root := e.springs[g.spring].End, e.springs[h.spring].Root
	return end == root || slices.Contains(e.pieces[root].Above, end)
}

// clash tests group g against group h, which may be the same one.
func (e *Engine) clash(g, h []Force) ClashKind {
	for _, f := range g {
		e.held[f.Piece()] |= f.bit()
	}
	kind := Mismatch
	if !e.mismatch(h) {
		kind = e.tryTogether(g, h)
	}
	e.release(g)
	return kind
}

// mismatch reports that one of the forces acts on a piece for which a different force is held.
func (e *Engine) mismatch(forces []Force) bool {
	for _, f := range forces {
		if e.held[f.Piece()]&^f.bit() != 0 {
			e.mark(e.pose[f.Piece()].At)
			return true
		}
	}
	return false
}

// tryTogether makes the trial state, tests it, and puts the pieces back. The forces of g are held.
func (e *Engine) tryTogether(g, h []Force) ClashKind {
	for _, f := range g {
		e.apply(f)
	}
	for _, f := range h {
		if !e.holds(f) {
			e.apply(f)
		}
	}
	kind := noClash
	if e.collide(g, h) {
		kind = Collision
	} else if e.overstrain(g) || e.overstrain(h) {
		kind = Overstrain
	}
	for _, f := range g {
		e.pose[f.Piece()] = e.shown[f.Piece()]
	}
	for _, f := range h {
		e.pose[f.Piece()] = e.shown[f.Piece()]
	}
	return kind
}

// overstrain reports that a spring of one of the forces' pieces is outside its limits.
func (e *Engine) overstrain(forces []Force) bool {
	for _, f := range forces {
		for _, i := range e.pieces[f.Piece()].Springs {
			s := &e.springs[i]
			if root, length := s.Span(e.pose[s.Root], e.pose[s.End]); length < s.Shortest || length > s.Longest {
				e.mark(root.Next(s.Dir))
				return true
			}
		}
	}
	return false
}

// collide reports that some piece P of g, apart from some other piece Q of h, meets all of Q.
func (e *Engine) collide(g, h []Force) bool {
	for _, f := range h {
		e.cover(f.Piece(), func(at hex.Spot, _ int) {
			e.claims = append(e.claims, claim{at, int16(f.Piece()), e.claimed.At(at)})
			e.claimed.Set(at, int32(len(e.claims)))
		})
	}
	found := false
	for _, f := range g {
		e.cover(f.Piece(), func(at hex.Spot, spared int) {
			for i := e.claimed.At(at); i != 0; i = e.claims[i-1].older {
				if q := int(e.claims[i-1].piece); q != f.Piece() && q != spared {
					found = true
					e.mark(at)
				}
			}
		})
	}
	for _, c := range e.claims {
		e.claimed.Set(c.at, 0)
	}
	e.claims = e.claims[:0]
	return found
}

// cover visits the cells of a piece and of its springs. With a spring's cell comes the piece at its
// far end, and with the others the piece itself.
func (e *Engine) cover(piece int, visit func(at hex.Spot, joined int)) {
	p, pose := &e.pieces[piece], e.pose[piece]
	for _, offset := range p.Body {
		visit(pose.At+offset, piece)
	}
	for arms := armsOf(p, pose); arms != 0; arms = arms.Rest() {
		visit(pose.At.Next(arms.First()), piece)
	}
	for _, i := range p.Springs {
		s := &e.springs[i]
		at, length := s.Span(e.pose[s.Root], e.pose[s.End])
		for range length {
			at = at.Next(s.Dir)
			visit(at, s.Other(piece))
		}
	}
}

// mark notes a cell of a clash for the report.
func (e *Engine) mark(at hex.Spot) {
	if e.report != nil && !slices.Contains(e.where, at.Cell()) {
		e.where = append(e.where, at.Cell())
	}
}
