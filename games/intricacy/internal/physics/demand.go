package physics

import (
	"cmp"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// demand is one or two alternative forces on a piece, of which one must succeed.
type demand struct {
	first, second Force
	at            hex.Spot // where the bump lands; 0 for what a spring passes on
	via           uint16   // the demanding piece's spring that is involved, or viaBody
}

const viaBody = 1<<16 - 1

// demandsOf stacks up what a force demands, and returns that part of the stack.
func (e *Engine) demandsOf(f Force) []demand {
	base := len(e.demands)
	if f.IsTurn() {
		e.turnDemands(f.Piece(), f.Sense())
	} else {
		e.pushDemands(f.Piece(), f.Dir())
	}
	return e.demands[base:]
}

func (e *Engine) pushDemands(piece int, d hex.Dir) {
	p, pose := &e.pieces[piece], e.pose[piece]
	for _, i := range p.Springs {
		s := &e.springs[i]
		sideways := d != s.Dir && d != s.Dir.Opposite()
		if sideways || e.rigid(i, (piece == s.Root) == (d == s.Dir)) {
			e.demands = append(e.demands, demand{push(s.Other(piece), d), noForce, 0, uint16(i)})
		}
		if !sideways {
			continue // along its line a spring meets only itself and its own two pieces
		}
		spot := e.spans[i].root.Next(d)
		for range e.spans[i].length {
			spot = spot.Next(s.Dir)
			if e.board.At(spot) != 0 {
				e.bump(piece, s.Other(piece), uint16(i), spot, d)
			}
		}
	}
	ahead := pose.At.Next(d)
	for _, offset := range p.Front[d] {
		if e.board.At(ahead+offset) != 0 {
			e.bump(piece, piece, viaBody, ahead+offset, d)
		}
	}
	if piece == lock.TheHook {
		if spot := ahead.Next(pose.Aim.First()); e.board.At(spot) != 0 {
			e.bump(piece, piece, viaBody, spot, d)
		}
	}
}

// rigid reports that a spring passes on a push along its line, where it might have given way.
func (e *Engine) rigid(spring int, shortens bool) bool {
	s, length := &e.springs[spring], e.spans[spring].length
	shortest, longest := s.Shortest, s.Longest
	switch {
	case e.phase == Player || s.Rail:
	case e.phase == Environment:
		shortest, longest = s.Natural, s.Natural
	default:
		return true // a ball is too weak to work a spring
	}
	if shortens {
		return length <= shortest
	}
	return length >= longest
}

// bump demands the hits that a pushed piece makes on an occupied cell. When it is a spring of the
// piece that lands there, the piece at that spring's far end is spared.
func (e *Engine) bump(piece, spared int, via uint16, at hex.Spot, d hex.Dir) {
	a, b := e.owners(at)
	if a == piece || b == piece {
		return
	}
	if a != spared {
		e.demands = append(e.demands, demand{e.hit(a, at, d), noForce, at, via})
	}
	if b != spared && b != a {
		e.demands = append(e.demands, demand{e.hit(b, at, d), noForce, at, via})
	}
}

// owners gives the pieces that an occupied cell counts for: a spring's two, or one piece twice.
func (e *Engine) owners(at hex.Spot) (a, b int) {
	o := e.board.At(at)
	if o > 0 {
		return int(o - 1), int(o - 1)
	}
	return e.springs[^o].Root, e.springs[^o].End
}

func (e *Engine) turnDemands(piece int, sense hex.Sense) {
	pose := e.pose[piece]
	for arms := pose.Aim.Turn(sense); arms != 0; arms = arms.Rest() {
		at := pose.At.Next(arms.First())
		if e.board.At(at) == 0 {
			continue
		}
		a, b := e.owners(at)
		via := uint16(viaBody)
		if a != b && a == piece {
			via = uint16(^e.board.At(at))
		}
		tip := arms.First().Turn(sense)
		claw := tip.Turn(sense)
		if a != piece {
			e.demands = append(e.demands, demand{e.hit(a, at, tip), e.hit(a, at, claw), at, via})
		}
		if b != a {
			e.demands = append(e.demands, demand{e.hit(b, at, tip), e.hit(b, at, claw), at, via})
		}
	}
}

// hit is the force that a blow on a piece stands for: a turn, if it can turn and is struck off centre.
func (e *Engine) hit(piece int, at hex.Spot, d hex.Dir) Force {
	if e.pieces[piece].Kind == lock.Pivot || piece == lock.TheHook && e.turning {
		lever, step := at.Cell().Sub(e.pose[piece].At.Cell()), d.Step()
		switch torque := lever.X*step.Y - lever.Y*step.X; {
		case torque > 0:
			return turn(piece, hex.Anticlockwise)
		case torque < 0:
			return turn(piece, hex.Clockwise)
		}
	}
	return push(piece, d)
}

// originalOrder compares one force's demands as the original tries them: what springs pass on, and
// then the bumps, piece by piece.
func (e *Engine) originalOrder(a, b demand) int {
	rank := func(d demand) int {
		if d.at == 0 {
			return -1
		}
		return e.pieces[d.first.Piece()].Rank
	}
	return cmp.Or(rank(a)-rank(b), int(a.via)-int(b.via), int(b.at)-int(a.at))
}
