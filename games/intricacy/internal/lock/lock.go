// Package lock describes a lock: its frame, pieces and springs, which never change, and the state
// that says where they are.
package lock

import (
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
)

// Kind is what a piece is.
type Kind uint8

// The kinds of piece.
const (
	Wrench Kind = iota
	Hook
	Block
	Ball
	Pivot
	Stop // the fixed post at either end of a track that no block carries
)

func (k Kind) String() string {
	return [...]string{"wrench", "hook", "block", "ball", "pivot", "stop"}[k]
}

// The tools' places in [Lock].Pieces and in a [State].
const (
	TheWrench = 0
	TheHook   = 1
	Tools     = 2
)

// Letters are the characters that draw blocks, in the order that ranks them.
const Letters = `#%"&~`

// Part is a piece as it is drawn.
type Part struct {
	Kind   Kind
	Cells  []hex.Cell // a block's cells; any other piece's centre
	Arms   hex.DirSet // of a pivot or the hook
	Letter byte       // of a block: one of Letters
	Gaps   []Gap      // of a block
}

// Gap joins two cells of a block across the straight run of cells between them, which it leaves empty.
type Gap struct{ From, To hex.Cell }

// Link is a spring as it is drawn, or the rail from one of a track's two stops to the block that rides it.
// The stops are two pieces of the kind [Stop], or two cells of one block, the track's carrier.
type Link struct {
	From, To hex.Cell // the root cell and the end cell
	Natural  int      // of a spring
	Rail     bool
}

// Plan is a lock as it is drawn, without its tools. [Build] checks it.
type Plan struct {
	Size   int
	Extras Extras
	Parts  []Part // the frame first
	Links  []Link
}

// Lock is a plan that has been checked and indexed. Nothing in it changes in play.
type Lock struct {
	Size   int
	Extras Extras
	// Pieces holds the tools, then the other pieces that can move, then the fixed ones; after the
	// tools, each kind in the reading order of their anchors.
	Pieces   []Piece
	Springs  []Spring // in the cell order of their first cells
	Frame    int      // its place in Pieces
	Start    State
	BoltArea []hex.Spot
}

// Piece is a part of a built lock. Its cells are as loaded, in reading order: the first is its anchor.
type Piece struct {
	Part
	Fixed   bool
	Rank    int           // its place in the order in which bumps are tried
	Springs []int         // those of which it is the root or the end
	Above   []int         // the pieces from which springs and rails lead to it, root to end
	Body    []hex.Spot    // its cells, relative to its anchor; arms are not included
	Front   [6][]hex.Spot // the part of Body that leads a step in each direction
}

// Anchor is the cell, as loaded, by which a piece is placed.
func (p *Piece) Anchor() hex.Cell { return p.Cells[0] }

// Spring is a link of a built lock. A rail is a spring with no force, which may shrink to nothing.
type Spring struct {
	Link
	Dir               hex.Dir  // from root to end
	Root, End         int      // places in Pieces
	RootSpot, EndSpot hex.Spot // the root cell and the end cell, relative to their pieces' anchors
	Shortest, Longest int
}

// Carried reports that a spring is a rail whose stop is a cell of a block.
func (l *Lock) Carried(s *Spring) bool { return s.Rail && l.Pieces[s.Root].Kind == Block }

// Other is the piece at the far end of the spring from the given one.
func (s *Spring) Other(piece int) int { return s.Root + s.End - piece }

// Span is the spring's root cell and length when its root and end pieces have the given poses.
func (s *Spring) Span(root, end Pose) (from hex.Spot, length int) {
	from = root.At + s.RootSpot
	return from, hex.Distance(from.Cell(), (end.At+s.EndSpot).Cell()) - 1
}

// Pose is all that can change about a piece.
type Pose struct {
	At  hex.Spot   // its anchor
	Aim hex.DirSet // the arms of a pivot or the hook; the momentum, if any, of the wrench or a ball
}

// State is the poses of the pieces that can move, which come first in [Lock].Pieces.
type State []Pose

// Pose is a piece's pose in a state, whether it can move or not.
func (l *Lock) Pose(s State, piece int) Pose {
	if piece < len(s) {
		return s[piece]
	}
	return Pose{At: l.Pieces[piece].Anchor().Spot()}
}

// Placed is a piece as it would be drawn in a state.
func (l *Lock) Placed(s State, piece int) Part {
	part, pose := l.Pieces[piece].Part, l.Pose(s, piece)
	shift := pose.At.Cell().Sub(part.Cells[0])
	part.Cells, part.Gaps = slices.Clone(part.Cells), slices.Clone(part.Gaps)
	for i, c := range part.Cells {
		part.Cells[i] = c.Add(shift)
	}
	for i, g := range part.Gaps {
		part.Gaps[i] = Gap{g.From.Add(shift), g.To.Add(shift)}
	}
	if part.Kind == Pivot || part.Kind == Hook {
		part.Arms = pose.Aim
	}
	return part
}

// Strung is a spring as it would be drawn in a state.
func (l *Lock) Strung(s State, spring int) Link {
	sp := &l.Springs[spring]
	link := sp.Link
	link.From, link.To = (l.Pose(s, sp.Root).At + sp.RootSpot).Cell(), (l.Pose(s, sp.End).At + sp.EndSpot).Cell()
	return link
}

// Covered lists a part's cells with those of its arms.
func (p Part) Covered() []hex.Cell {
	cells := slices.Clip(p.Cells)
	for arms := p.Arms; arms != 0; arms = arms.Rest() {
		cells = append(cells, p.Cells[0].Go(arms.First(), 1))
	}
	return cells
}

// Covered lists a link's cells, from the root on.
func (k Link) Covered() []hex.Cell { return Between(k.From, k.To) }

// Between lists the cells strictly between two that lie on a straight line.
func Between(from, to hex.Cell) []hex.Cell {
	d, _ := hex.Towards(from, to)
	var cells []hex.Cell
	for i := 1; i < hex.Distance(from, to); i++ {
		cells = append(cells, from.Go(d, i))
	}
	return cells
}
