package generate

import (
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// draft is a lock in the making: a solid body, in which room is cut for the parts and the tools.
type draft struct {
	size  int
	parts []part // the bolt first
	cut   hex.Board[bool]
}

// part is a moving piece, with its spring if it is a block.
type part struct {
	lock.Part
	spring lock.Link
}

// The letters that the frame, the walls and the blocks take unless they touch.
const (
	frameLetter = '"'
	wallLetter  = '#'
	boltLetter  = '%'
	pinLetter   = '&'
)

func (d *draft) clone() *draft {
	twin := *d
	twin.parts = slices.Clone(d.parts)
	return &twin
}

// inBody reports that a cell is within the frame's ring.
func (d *draft) inBody(c hex.Cell) bool { return c.Radius() < d.size }

// holds reports that a cell belongs to a part, its spring or the spring's root.
func (p *part) holds(c hex.Cell) bool {
	if slices.Contains(p.Cells, c) {
		return true
	}
	if p.Kind == lock.Block {
		from, to := p.spring.From, p.spring.To
		return hex.Distance(from, c)+hex.Distance(c, to) == hex.Distance(from, to)
	}
	arm, beside := hex.Towards(p.Cells[0], c)
	return beside && hex.Distance(p.Cells[0], c) == 1 && p.Arms.Has(arm)
}

// free reports that cells are in the body and that no part holds them.
func (d *draft) free(cells ...hex.Cell) bool {
	for _, c := range cells {
		if !d.inBody(c) || slices.ContainsFunc(d.parts, func(p part) bool { return p.holds(c) }) {
			return false
		}
	}
	return true
}

// carve cuts room in those of the cells that are free.
func (d *draft) carve(cells ...hex.Cell) {
	for _, c := range cells {
		if d.free(c) {
			d.cut.Set(c.Spot(), true)
		}
	}
}

// add puts in a part whose cells are free, and makes its spring's root solid.
func (d *draft) add(p part) {
	d.carve(p.Covered()...)
	if p.Kind == lock.Block {
		d.carve(p.spring.Covered()...)
		d.cut.Set(p.spring.From.Spot(), false)
	}
	d.parts = append(d.parts, p)
}

// connect cuts a passage from a cell to the entrance, using the room that there is where it can.
func (d *draft) connect(from hex.Cell, rng *game.Rand) bool {
	if !d.free(from) {
		return false
	}
	door := lock.Entrance(d.size)
	var cameFrom hex.Board[hex.Spot]
	cameFrom.Set(from.Spot(), from.Spot())
	byCost := [][]hex.Cell{{from}}
	for cost := 0; cost < len(byCost); cost++ {
		for _, c := range byCost[cost] {
			if hex.Distance(c, door) == 1 {
				for ; c != from; c = cameFrom.At(c.Spot()).Cell() {
					d.carve(c)
				}
				d.carve(from)
				return true
			}
			for dir := range hex.Dirs {
				if next := c.Go(dir, 1); cameFrom.At(next.Spot()) == 0 && d.free(next) {
					cameFrom.Set(next.Spot(), c.Spot())
					toll := 1
					if !d.cut.At(next.Spot()) {
						toll = rng.Between(2, 4)
					}
					byCost = append(byCost, make([][]hex.Cell, max(0, cost+toll+1-len(byCost)))...)
					byCost[cost+toll] = append(byCost[cost+toll], next)
				}
			}
		}
	}
	return false
}

// walls lists the blocks that the uncut body falls into.
func (d *draft) walls() [][]hex.Cell {
	var walls [][]hex.Cell
	seen := d.cut
	for y := 1 - d.size; y < d.size; y++ {
		for x := 1 - d.size; x < d.size; x++ {
			var wall []hex.Cell
			take := func(c hex.Cell) {
				if d.inBody(c) && !seen.At(c.Spot()) {
					seen.Set(c.Spot(), true)
					wall = append(wall, c)
				}
			}
			take(hex.Cell{X: x, Y: y})
			for i := 0; i < len(wall); i++ {
				for dir := range hex.Dirs {
					take(wall[i].Go(dir, 1))
				}
			}
			if wall != nil {
				walls = append(walls, wall)
			}
		}
	}
	return walls
}

// build makes the lock. Its springs are relaxed, so it is at rest.
func (d *draft) build(frame []hex.Cell) (*lock.Lock, error) {
	plan := lock.Plan{Size: d.size, Parts: []lock.Part{{Kind: lock.Block, Cells: frame, Letter: frameLetter}}}
	for _, wall := range d.walls() {
		plan.Parts = append(plan.Parts, lock.Part{Kind: lock.Block, Cells: wall, Letter: wallLetter})
	}
	for _, p := range d.parts {
		plan.Parts = append(plan.Parts, p.Part)
		if p.Kind == lock.Block {
			plan.Links = append(plan.Links, p.spring)
		}
	}
	lock.Reletter(plan.Parts)
	return lock.Build(plan)
}
