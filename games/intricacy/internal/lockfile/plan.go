package lockfile

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// plan works out the pieces and springs that a picture shows.
func (p *picture) plan(h header) (lock.Plan, error) {
	plan := lock.Plan{Extras: h.extras}
	widest := slices.MaxFunc(p.cells, hex.CellOrder)
	plan.Size = widest.X
	if plan.Size < lock.MinSize || plan.Size > lock.MaxSize {
		return plan, lock.Faultf(widest, "this makes the size %d; sizes run from %d to %d",
			plan.Size, lock.MinSize, lock.MaxSize)
	}
	gaps, err := p.gaps(h.gaps)
	if err != nil {
		return plan, err
	}
	plan.Parts = p.blocks(gaps)
	if err := p.putFrameFirst(plan.Parts, plan.Size); err != nil {
		return plan, err
	}
	for _, c := range p.cells {
		if err := p.addCell(&plan, c); err != nil {
			return plan, err
		}
	}
	return plan, p.addTracks(&plan)
}

// blocks gathers the cells of one letter that touch, or that a gap joins.
func (p *picture) blocks(gaps []lock.Gap) []lock.Part {
	var blocks []lock.Part
	var taken hex.Board[bool]
	for _, first := range p.cells {
		block := lock.Part{Kind: lock.Block, Letter: p.at(first)}
		if !isLetter(block.Letter) || taken.At(first.Spot()) {
			continue
		}
		take := func(c hex.Cell) {
			if p.at(c) == block.Letter && !taken.At(c.Spot()) {
				taken.Set(c.Spot(), true)
				block.Cells = append(block.Cells, c)
			}
		}
		take(first)
		for i := 0; i < len(block.Cells); i++ {
			c := block.Cells[i]
			for d := range hex.Dirs {
				take(c.Go(d, 1))
			}
			for _, g := range gaps {
				if g.From == c {
					take(g.To)
					block.Gaps = append(block.Gaps, g)
				} else if g.To == c {
					take(g.From)
				}
			}
		}
		slices.SortFunc(block.Gaps, gapOrder)
		blocks = append(blocks, block)
	}
	return blocks
}

// putFrameFirst finds the frame among the blocks, and checks its shape.
func (p *picture) putFrameFirst(blocks []lock.Part, size int) error {
	want := lock.FrameCells(size)
	var uses [256]int
	letter := lock.Letters[0] // the frame's: the commonest where the frame should be
	for _, c := range want {
		if char := p.at(c); isLetter(char) {
			uses[char]++
			if uses[char] > uses[letter] {
				letter = char
			}
		}
	}
	for _, c := range want {
		if p.at(c) != letter {
			return lock.Faultf(c, "the frame is broken: a lock of size %d needs a %c here", size, letter)
		}
	}
	// The ring is broken twice, but each pocket's wall bridges its break, so this is one block.
	i := slices.IndexFunc(blocks, func(b lock.Part) bool { return slices.Contains(b.Cells, want[0]) })
	for _, c := range blocks[i].Cells {
		if _, ok := slices.BinarySearchFunc(want, c, hex.ReadingOrder); !ok {
			return lock.Faultf(c, "this %c joins the frame, whose shape is fixed; "+
				"a block that touches the frame needs another letter", letter)
		}
	}
	blocks[0], blocks[i] = blocks[i], blocks[0]
	return nil
}

// addCell adds to a plan the ball, pivot, stop or spring that begins at a cell, and checks an arm.
func (p *picture) addCell(plan *lock.Plan, c hex.Cell) error {
	switch char := p.at(c); char {
	case ballChar:
		plan.Parts = append(plan.Parts, lock.Part{Kind: lock.Ball, Cells: []hex.Cell{c}})
	case stopChar:
		plan.Parts = append(plan.Parts, lock.Part{Kind: lock.Stop, Cells: []hex.Cell{c}})
	case pivotChar:
		plan.Parts = append(plan.Parts, lock.Part{Kind: lock.Pivot, Cells: []hex.Cell{c}, Arms: p.arms(c)})
	default:
		if i := strings.IndexByte(armChars, char); i >= 0 {
			back := hex.Dir(i).Opposite()
			if centre := p.at(c.Go(back, 1)); centre != pivotChar && centre != hookChar {
				return lock.Faultf(c, "this arm, %c, needs a pivot or the hook one cell to its %v", char, back)
			}
		}
		if d, weight := coil(char); weight > 0 && p.solid(c.Go(d, -1)) {
			return p.addSpring(plan, c, d)
		}
	}
	return nil
}

func (p *picture) arms(centre hex.Cell) hex.DirSet {
	var arms hex.DirSet
	for d := range hex.Dirs {
		if p.at(centre.Go(d, 1)) == armChars[d] {
			arms |= hex.Only(d)
		}
	}
	return arms
}

// coil gives a spring character's direction, and twice the natural length that it stands for. The
// weight of any other character is 0.
func coil(char byte) (d hex.Dir, weight int) {
	i := strings.IndexByte(stretched+relaxed+compressed, char)
	if i < 0 {
		return 0, 0
	}
	return hex.Dir(i % 6), 1 << (i / 6)
}

func (p *picture) solid(c hex.Cell) bool {
	char := p.at(c)
	return isLetter(char) || p.tool(c) || char == ballChar || char == pivotChar || char == stopChar
}

func (p *picture) tool(c hex.Cell) bool { return p.at(c) == hookChar || p.at(c) == wrenchChar }

func (p *picture) addSpring(plan *lock.Plan, first hex.Cell, d hex.Dir) error {
	const longest = 29
	root, total := first.Go(d, -1), 0
	for i := range longest + 1 {
		c := first.Go(d, i)
		if !p.solid(c) {
			_, weight := coil(p.at(c))
			total += weight
			continue
		}
		if !p.tool(root) && !p.tool(c) {
			plan.Links = append(plan.Links, lock.Link{From: root, To: c, Natural: total / 2})
		}
		return nil
	}
	return lock.Faultf(first, "this spring runs %v and meets nothing to end on within %d cells", d, longest)
}
