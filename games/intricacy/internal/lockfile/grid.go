package lockfile

import (
	"strings"
	"unicode"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// grid is the rows of a picture, and the place in them of the cell 0,0.
type grid struct {
	rows        []line
	row, column int
}

// gridMark is a character of a row, with the cell that it falls on.
type gridMark struct {
	char       rune
	row, index int // of the character, in the grid's rows
	cell       hex.Cell
	offCell    bool // it falls between that cell and the next
}

// findMiddle sets the place of the cell 0,0, and returns the distance between the middle row's two ends.
func (g *grid) findMiddle() (width int) {
	g.row = (len(g.rows) - 1) / 2
	middle := g.rows[g.row]
	width = len(middle.text) - 1 - middle.indent
	g.column = middle.indent + width/2
	if top := &g.rows[0]; top.indent == 0 && len(top.text) == width/2+1 {
		top.shift = g.column - len(top.text)/2 // the whole text was trimmed, and this row's indent with it
	}
	return width
}

// marks yields the characters in reading order. The middle must have been found.
func (g *grid) marks(yield func(gridMark) bool) {
	for r, l := range g.rows {
		for i, char := range l.text {
			if unicode.IsSpace(char) {
				continue
			}
			down, right := r-g.row, i+l.shift-g.column
			cell := hex.Cell{X: (right + down) >> 1, Y: -down}
			if !yield(gridMark{char: char, row: r, index: i, cell: cell, offCell: (right+down)&1 != 0}) {
				return
			}
		}
	}
}

// scan finds the middle of the picture, and gives each character its cell.
func (g *grid) scan(extras lock.Extras) (*picture, error) {
	if err := g.checkChars(extras); err != nil {
		return nil, err
	}
	if top := g.rows[0]; len(g.rows) <= 2*lock.MinSize {
		return nil, top.errorf(top.indent, "the picture needs at least %d rows, and has %d: sizes run from %d to %d",
			2*lock.MinSize+1, len(g.rows), lock.MinSize, lock.MaxSize)
	}
	width := g.findMiddle()
	p := &picture{}
	for m := range g.marks {
		switch l := &g.rows[m.row]; {
		case m.cell.X > lock.MaxSize && width > 4*lock.MaxSize, m.cell.Radius() > maxRadius:
			return nil, l.errorf(m.index, "the picture is too large: sizes run from %d to %d, "+
				"and nothing may lie more than %d cells from the middle", lock.MinSize, lock.MaxSize, maxRadius)
		case m.offCell:
			return nil, l.errorf(m.index, "%q falls between two cells, counting from the middle of the picture "+
				"at line %d, column %d; cells are two columns apart", m.char, g.rows[g.row].number, g.column+1)
		}
		p.chars.Set(m.cell.Spot(), byte(m.char))
		p.cells = append(p.cells, m.cell)
	}
	return p, nil
}

func (g *grid) checkChars(extras lock.Extras) error {
	for _, l := range g.rows {
		for i, char := range l.text {
			switch {
			case unicode.IsSpace(char), strings.ContainsRune(originalChars, char):
			case !strings.ContainsRune(pictureChars, char) && l.isProse():
				return l.errorf(i, "found %q in words that are not above a picture; "+
					"under one there may only be \"Solution:\" and one line of moves", char)
			case !strings.ContainsRune(pictureChars, char):
				return l.errorf(i, "found %q, which is no part of a lock; a picture is made of %s", char, originalChars)
			case char == gapChar && !extras.Gaps:
				return l.errorf(i, "found %q, which needs the line \"With: gaps\" above the picture", char)
			case char != gapChar && !extras.Tracks:
				return l.errorf(i, "found %q, which needs the line \"With: tracks\" above the picture", char)
			}
		}
	}
	return nil
}

// locate turns a fault's cell into a line and a column.
func (g *grid) locate(f *lock.Fault) *Error {
	l := g.rows[min(max(g.row-f.At.Y, 0), len(g.rows)-1)]
	return l.errorf(g.column+2*f.At.X+f.At.Y-l.shift, "%s", f.Reason)
}
