package generate

import (
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// draft is a lock in the making: a solid body, in which room is cut for the parts and the tools.
type draft struct {
	size   int
	extras lock.Extras
	parts  []part // the bolt first
	cut    spotSet
	sealed spotSet // cells that must stay as they are, to keep the tools from a rolling ball
}

// spotSet is a [hex.Board] of bits, since drafts are copied by the thousand.
type spotSet [hex.Spots / 64]uint64

func (b *spotSet) At(s hex.Spot) bool { return b[s%hex.Spots/64]>>(s%64)&1 != 0 }

func (b *spotSet) Set(s hex.Spot, in bool) {
	b[s%hex.Spots/64] &^= 1 << (s % 64)
	if in {
		b[s%hex.Spots/64] |= 1 << (s % 64)
	}
}

// part is a moving piece. A block hangs on a spring or rides a track.
type part struct {
	lock.Part
	links []lock.Link // a block's spring, or its two rails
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

// holds reports that a cell belongs to a part, its gap, its spring or rails, or their root or stops.
func (p *part) holds(c hex.Cell) bool {
	if slices.Contains(p.Cells, c) {
		return true
	}
	if p.Kind == lock.Block {
		on := func(from, to hex.Cell) bool {
			return hex.Distance(from, c)+hex.Distance(c, to) == hex.Distance(from, to)
		}
		return slices.ContainsFunc(p.links, func(k lock.Link) bool { return on(k.From, k.To) }) ||
			slices.ContainsFunc(p.Gaps, func(g lock.Gap) bool { return on(g.From, g.To) })
	}
	arm, beside := hex.Towards(p.Cells[0], c)
	return beside && hex.Distance(p.Cells[0], c) == 1 && p.Arms.Has(arm)
}

// free reports that cells are in the body, are not sealed, and that no part holds them.
func (d *draft) free(cells ...hex.Cell) bool {
	for _, c := range cells {
		if !d.inBody(c) || d.sealed.At(c.Spot()) || slices.ContainsFunc(d.parts, func(p part) bool { return p.holds(c) }) {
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

// add puts in a part whose cells are free. It makes a spring's root solid, and cuts room for a stop.
func (d *draft) add(p part) {
	d.carve(p.Covered()...)
	for _, g := range p.Gaps {
		d.carve(lock.Between(g.From, g.To)...)
	}
	for _, k := range p.links {
		d.carve(k.Covered()...)
		d.cut.Set(k.From.Spot(), k.Rail)
	}
	d.parts = append(d.parts, p)
}

// seal closes off all the room that is joined to a cell, with the walls round it.
func (d *draft) seal(c hex.Cell) {
	d.sealed.Set(c.Spot(), true)
	for dir := range hex.Dirs {
		switch next := c.Go(dir, 1); {
		case !d.free(next):
		case d.cut.At(next.Spot()):
			d.seal(next)
		default:
			d.sealed.Set(next.Spot(), true)
		}
	}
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
	take := func(c hex.Cell) bool {
		solid := d.inBody(c) && !seen.At(c.Spot())
		if solid {
			seen.Set(c.Spot(), true)
		}
		return solid
	}
	for y := 1 - d.size; y < d.size; y++ {
		for x := 1 - d.size; x < d.size; x++ {
			wall := flood(hex.Cell{X: x, Y: y}, take)
			if wall != nil {
				walls = append(walls, wall)
			}
		}
	}
	return walls
}

// flood lists the cells that are joined to one through those that take accepts. It must accept none twice.
func flood(from hex.Cell, take func(hex.Cell) bool) []hex.Cell {
	if !take(from) {
		return nil
	}
	cells := []hex.Cell{from}
	for i := 0; i < len(cells); i++ {
		for dir := range hex.Dirs {
			if next := cells[i].Go(dir, 1); take(next) {
				cells = append(cells, next)
			}
		}
	}
	return cells
}

// plan lists the draft's pieces and links. Its springs are relaxed, so it is at rest.
func (d *draft) plan(frame []hex.Cell) lock.Plan {
	plan := lock.Plan{Size: d.size, Extras: d.extras}
	plan.Parts = []lock.Part{{Kind: lock.Block, Cells: frame, Letter: frameLetter}}
	for _, wall := range d.walls() {
		plan.Parts = append(plan.Parts, lock.Part{Kind: lock.Block, Cells: wall, Letter: wallLetter})
	}
	for _, p := range d.parts {
		plan.Parts, plan.Links = append(plan.Parts, p.Part), append(plan.Links, p.links...)
		for _, k := range p.links {
			if k.Rail {
				plan.Parts = append(plan.Parts, lock.Part{Kind: lock.Stop, Cells: []hex.Cell{k.From}})
			}
		}
	}
	return plan
}

// build makes the lock.
func (d *draft) build(frame []hex.Cell) (*lock.Lock, error) {
	plan := d.plan(frame)
	lock.Reletter(plan.Parts)
	return lock.Build(plan)
}
