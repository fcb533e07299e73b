package lock

import (
	"cmp"
	"slices"
	"strings"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
)

// Build indexes a plan and checks all that makes it valid, except that it is at rest, which takes
// the physics. The error is a [*Fault]. The plan's cells must be within [hex.Reach], and each link
// must run straight from a cell of one part to a cell of a part.
func Build(plan Plan) (*Lock, error) {
	l := &Lock{Size: plan.Size, Extras: plan.Extras}
	for _, c := range BoltArea(plan.Size) {
		l.BoltArea = append(l.BoltArea, c.Spot())
	}
	l.addPieces(plan)
	var owner hex.Board[int16] // a piece's place + 1
	for i := range l.Pieces {
		for _, c := range l.Pieces[i].Cells {
			owner.Set(c.Spot(), int16(i+1))
		}
	}
	l.Frame = int(owner.At(plan.Parts[0].Cells[0].Spot())) - 1
	l.addSprings(plan.Links, &owner)
	if err := l.check(); err != nil {
		return nil, err
	}
	for i := range l.Start {
		l.Pieces[i].outline(int16(i+1), &owner)
	}
	l.rank()
	return l, nil
}

func (l *Lock) addPieces(plan Plan) {
	var isEnd hex.Board[bool]
	for _, link := range plan.Links {
		isEnd.Set(link.To.Spot(), true)
	}
	parts := append(ToolParts(plan.Size), plan.Parts...)
	var moving, fixed []Piece
	for _, part := range parts {
		part.Cells = slices.Clone(part.Cells)
		slices.SortFunc(part.Cells, hex.ReadingOrder)
		hung := slices.ContainsFunc(part.Cells, func(c hex.Cell) bool { return isEnd.At(c.Spot()) })
		if part.Kind == Stop || part.Kind == Block && !hung {
			fixed = append(fixed, Piece{Part: part, Fixed: true})
		} else {
			moving = append(moving, Piece{Part: part})
		}
	}
	byAnchor := func(a, b Piece) int { return hex.ReadingOrder(a.Anchor(), b.Anchor()) }
	slices.SortFunc(moving[Tools:], byAnchor)
	slices.SortFunc(fixed, byAnchor)
	l.Pieces = slices.Concat(moving, fixed)
	for _, p := range moving {
		l.Start = append(l.Start, Pose{At: p.Anchor().Spot(), Aim: p.Arms})
	}
}

func (l *Lock) addSprings(links []Link, owner *hex.Board[int16]) {
	for _, link := range links {
		s := Spring{Link: link, Root: int(owner.At(link.From.Spot())) - 1, End: int(owner.At(link.To.Spot())) - 1}
		s.Dir, _ = hex.Towards(link.From, link.To)
		s.RootSpot = link.From.Spot() - l.Pieces[s.Root].Anchor().Spot()
		s.EndSpot = link.To.Spot() - l.Pieces[s.End].Anchor().Spot()
		s.Shortest, s.Longest = (link.Natural+1)/2, 2*link.Natural
		if link.Rail {
			s.Shortest, s.Longest = 0, 2*hex.Reach
		}
		l.Springs = append(l.Springs, s)
	}
	slices.SortFunc(l.Springs, func(a, b Spring) int {
		return cmp.Or(hex.CellOrder(a.first(), b.first()), int(a.Dir)-int(b.Dir))
	})
	for i, s := range l.Springs {
		l.Pieces[s.Root].Springs = append(l.Pieces[s.Root].Springs, i)
		l.Pieces[s.End].Springs = append(l.Pieces[s.End].Springs, i)
	}
	for i := range l.Start {
		l.climb(&l.Pieces[i].Above, i)
	}
}

// first is the cell next to the root, as loaded.
func (s *Spring) first() hex.Cell { return s.From.Go(s.Dir, 1) }

// climb adds to found each piece from which springs lead to the given one.
func (l *Lock) climb(found *[]int, piece int) {
	for _, i := range l.Pieces[piece].Springs {
		if s := &l.Springs[i]; s.End == piece && !slices.Contains(*found, s.Root) {
			*found = append(*found, s.Root)
			l.climb(found, s.Root)
		}
	}
}

// outline works out Body and Front for the piece whose cells bear the given mark.
func (p *Piece) outline(mark int16, owner *hex.Board[int16]) {
	for _, c := range p.Cells {
		offset := c.Spot() - p.Anchor().Spot()
		p.Body = append(p.Body, offset)
		for d := range hex.Dirs {
			if owner.At(c.Spot().Next(d)) != mark {
				p.Front[d] = append(p.Front[d], offset)
			}
		}
	}
}

// rank numbers the pieces in the order in which the original's loader happens to list them. A
// resisted group is grown in that order, which now and then decides whether the wrench is stopped.
func (l *Lock) rank() {
	type place struct {
		piece, class, letter int
		earliest             hex.Cell
	}
	const tool, plainBlock, round, lead, frame = 0, 1, 2, 3, 4
	places := make([]place, len(l.Pieces))
	for i := range l.Pieces {
		p := &l.Pieces[i]
		places[i] = place{i, round, 0, slices.MinFunc(p.Cells, hex.CellOrder)}
		if p.Kind == Block {
			places[i].class, places[i].letter = plainBlock, strings.IndexByte(Letters, p.Letter)
		}
	}
	for letter := range len(Letters) {
		if i := l.lead(Letters[letter]); i >= 0 {
			places[i].class, places[i].letter = lead, -letter
		}
	}
	places[TheWrench].class, places[TheHook].class, places[l.Frame].class = tool, tool, frame
	slices.SortFunc(places, func(a, b place) int {
		return cmp.Or(a.class-b.class, a.letter-b.letter, hex.CellOrder(a.earliest, b.earliest))
	})
	for rank, p := range places {
		l.Pieces[p.piece].Rank = rank
	}
}

// lead finds the block of a letter that covers the middle, or else is first in cell order, or gives -1.
func (l *Lock) lead(letter byte) int {
	found, earliest := -1, hex.Cell{}
	for i := range l.Pieces {
		p := &l.Pieces[i]
		if p.Kind != Block || p.Letter != letter {
			continue
		}
		if slices.Contains(p.Cells, hex.Cell{}) {
			return i
		}
		if c := slices.MinFunc(p.Cells, hex.CellOrder); found < 0 || hex.CellOrder(c, earliest) < 0 {
			found, earliest = i, c
		}
	}
	return found
}
