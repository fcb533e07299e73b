package lockfile

import (
	"cmp"
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// axes is the number of directions that lie on different lines: E, NE and NW.
const axes hex.Dir = 3

// beyond is the first cell from c on, in direction d, that does not hold the character.
func (p *picture) beyond(c hex.Cell, d hex.Dir, char byte) hex.Cell {
	for p.at(c) == char {
		c = c.Go(d, 1)
	}
	return c
}

// gaps lists, in order, the declared gaps and those that the other gap characters stand for.
func (p *picture) gaps(declared []declaredGap) ([]lock.Gap, error) {
	var gaps []lock.Gap
	for _, g := range declared {
		if !p.joins(g.Gap) {
			return nil, g.line.errorf(g.line.indent,
				"the cells %v and %v of this gap must be block cells of one letter", g.From, g.To)
		}
		gaps = append(gaps, g.Gap)
	}
	for _, c := range p.gapCharsOutside(gaps) {
		through := p.gapsThrough(c)
		if err := p.checkOneLetter(c, through); err != nil {
			return nil, err
		}
		gaps = append(gaps, through...)
	}
	slices.SortFunc(gaps, gapOrder)
	gaps = slices.Compact(gaps)
	if len(gaps) > maxGaps {
		return nil, lock.Faultf(gaps[maxGaps].From, "the lock has %d gaps, and the limit is %d", len(gaps), maxGaps)
	}
	return gaps, nil
}

// joins reports that both ends of a gap are block cells of one letter.
func (p *picture) joins(g lock.Gap) bool { return isLetter(p.at(g.From)) && p.at(g.From) == p.at(g.To) }

// gapCharsOutside lists the cells that hold a gap character and lie in none of the gaps.
func (p *picture) gapCharsOutside(gaps []lock.Gap) []hex.Cell {
	var covered hex.Board[bool]
	for _, g := range gaps {
		for _, c := range lock.Between(g.From, g.To) {
			covered.Set(c.Spot(), true)
		}
	}
	var cells []hex.Cell
	for _, c := range p.cells {
		if p.at(c) == gapChar && !covered.At(c.Spot()) {
			cells = append(cells, c)
		}
	}
	return cells
}

// gapsThrough finds the lines on which a gap character has cells of one letter on both sides.
func (p *picture) gapsThrough(c hex.Cell) []lock.Gap {
	var gaps []lock.Gap
	for d := range axes {
		g := ordered(lock.Gap{From: p.beyond(c, d, gapChar), To: p.beyond(c, d.Opposite(), gapChar)})
		if p.joins(g) {
			gaps = append(gaps, g)
		}
	}
	return gaps
}

// checkOneLetter checks that there is a gap through a gap character, and that all those through it join one letter.
func (p *picture) checkOneLetter(c hex.Cell, through []lock.Gap) error {
	if len(through) == 0 {
		return lock.Faultf(c, "this gap joins nothing: it needs block cells of one letter on two opposite sides")
	}
	first := through[0]
	for _, g := range through[1:] {
		if p.at(g.From) != p.at(first.From) {
			return lock.Faultf(c, "this gap could join either of two letters; say which above the picture, "+
				"with \"Gap: %v %v\" or \"Gap: %v %v\"", first.From, first.To, g.From, g.To)
		}
	}
	return nil
}

func ordered(g lock.Gap) lock.Gap {
	if hex.ReadingOrder(g.From, g.To) > 0 {
		return lock.Gap{From: g.To, To: g.From}
	}
	return g
}

func gapOrder(a, b lock.Gap) int {
	return cmp.Or(hex.ReadingOrder(a.From, b.From), hex.ReadingOrder(a.To, b.To))
}
