package generate

import (
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// Each function here changes a draft at random, and reports whether the change fitted. A draft is
// thrown away after one that did not.

// stride is a step that a piece takes in a draft's solution.
type stride struct {
	into hex.Cell // a cell that it newly covers
	dir  hex.Dir
}

// from is the cell that the step is taken from.
func (s stride) from() hex.Cell { return s.into.Go(s.dir, -1) }

func pick[T any](rng *game.Rand, from []T) T { return from[rng.IntN(len(from))] }

func anyDir(rng *game.Rand) hex.Dir { return hex.Dir(rng.IntN(int(hex.Dirs))) }

// across draws one of the four directions that are not along d.
func across(rng *game.Rand, d hex.Dir) hex.Dir {
	return (d + pick(rng, []hex.Dir{1, 2, 4, 5})) % hex.Dirs
}

// boltWay draws one of the two directions in which a bolt can leave its pocket.
func boltWay(rng *game.Rand) hex.Dir { return pick(rng, []hex.Dir{hex.W, hex.SW}) }

// run lists n cells in a row, starting with the given one.
func run(from hex.Cell, d hex.Dir, n int) []hex.Cell {
	cells := make([]hex.Cell, n)
	for i := range cells {
		cells[i] = from.Go(d, i)
	}
	return cells
}

// addBolt begins a draft with a bar through the bolt hole and a tail to work it by. The bar is long
// enough for its tail to come within so many cells of the entrance. It gives the push that draws the bolt,
// and leaves the caller to cut a way there.
func (d *draft) addBolt(rng *game.Rand, within int) (push stride, fitted bool) {
	hole, door := lock.BoltHole(d.size), lock.Entrance(d.size)
	back := boltWay(rng)
	throw := rng.Between(1, min(d.size/4, 2))
	inward := run(hole.Go(back, 1), back, rng.Between(1, 3))
	for limit := d.size; len(inward) < limit && hex.Distance(inward[len(inward)-1], door) > within+d.size/2+2; {
		inward = append(inward, inward[len(inward)-1].Go(back, 1))
	}
	side, length := across(rng, back), rng.Between(1, 2)
	joint := inward[len(inward)-1-rng.IntN(min(2, len(inward)))]
	for length < 2*d.size && hex.Distance(joint.Go(side, length), door) > within {
		length++
	}
	tail := run(joint.Go(side, 1), side, length)
	if !d.free(inward...) || !d.free(tail...) {
		return stride{}, false
	}
	cells := slices.Concat(run(hole, back.Opposite(), throw+1), inward, tail)
	return stride{tail[len(tail)-1], back}, d.addBlock(rng, block(cells, boltLetter), back, throw)
}

func block(cells []hex.Cell, letter byte) lock.Part {
	return lock.Part{Kind: lock.Block, Cells: cells, Letter: letter}
}

// addBlock hangs a block on a spring, with room to travel so far in a direction.
func (d *draft) addBlock(rng *game.Rand, b lock.Part, way hex.Dir, travel int) bool {
	cells, unsprung := b.Cells, part{Part: b}
	for range 8 {
		// The spring is in front and is squeezed, or behind and is stretched.
		end, side, natural := pick(rng, cells), way, 2*travel+rng.IntN(2)
		if rng.IntN(3) == 0 {
			side, natural = way.Opposite(), max(2, travel)
		}
		coils, root := run(end.Go(side, 1), side, natural), end.Go(side, natural+1)
		onFrame := root.Radius() == d.size && root != lock.Entrance(d.size) && root != lock.BoltHole(d.size)
		own := slices.ContainsFunc(append(coils, root), unsprung.holds)
		if own || !d.free(coils...) || !onFrame && !d.free(root) {
			continue
		}
		d.add(part{b, []lock.Link{{From: root, To: end, Natural: natural}}})
		for _, c := range cells {
			d.carve(run(c.Go(way, 1), way, travel)...)
		}
		return true
	}
	return false
}

// addAccess lets the tools reach a cell, with a little room beside it.
func (d *draft) addAccess(rng *game.Rand, handle hex.Cell) bool {
	for range rng.Between(1, 3) {
		d.carve(handle.Go(anyDir(rng), 1))
	}
	return d.connect(handle, rng)
}

// addPin puts a sprung bar across a stride, with a tooth by which to draw it back.
func (d *draft) addPin(rng *game.Rand, s stride) bool {
	way := across(rng, s.dir)
	bar := run(s.into, way, rng.Between(2, 3))
	side := across(rng, way)
	tooth := run(bar[rng.Between(1, len(bar)-1)].Go(side, 1), side, rng.Between(1, 2))
	cells := slices.Concat(bar, tooth)
	return d.free(cells...) && d.addBlock(rng, block(cells, pinLetter), way, 1) &&
		d.addAccess(rng, tooth[len(tooth)-1].Go(way, -1))
}

// addPivot puts a pivot with one arm on a cell, and its centre in a direction from there.
func (d *draft) addPivot(rng *game.Rand, tip hex.Cell, inwards hex.Dir) bool {
	pivot := lock.Part{Kind: lock.Pivot, Cells: []hex.Cell{tip.Go(inwards, 1)}}
	first := inwards.Opposite()
	for _, offset := range pick(rng, [][]hex.Dir{{0, 3}, {0, 2}, {0, 4}, {0, 2, 4}}) {
		pivot.Arms |= hex.Only((first + offset) % hex.Dirs)
	}
	if !d.free(pivot.Covered()...) {
		return false
	}
	d.add(part{Part: pivot})
	turned := pivot
	turned.Arms = pivot.Arms.Turn(pick(rng, []hex.Sense{hex.Clockwise, hex.Anticlockwise}))
	d.carve(turned.Covered()...)
	far := (pivot.Arms &^ hex.Only(first)).First()
	return d.addAccess(rng, pivot.Cells[0].Go(far, 1).Go(anyDir(rng), 1))
}

// addBall puts a ball in the way of a stride, with a recess to push it into.
func (d *draft) addBall(rng *game.Rand, s stride) bool {
	way := across(rng, s.dir)
	if !d.free(s.into, s.into.Go(way, 1)) {
		return false
	}
	d.add(part{Part: lock.Part{Kind: lock.Ball, Cells: []hex.Cell{s.into}}})
	d.carve(s.into.Go(way, 1))
	return d.addAccess(rng, s.into.Go(way, -1))
}

// addDetour fills a cell that a tool goes through, and may cut another way to a later one.
func (d *draft) addDetour(rng *game.Rand, way []stride) bool {
	i := rng.IntN(len(way))
	if !d.free(way[i].into) {
		return false
	}
	d.cut.Set(way[i].into.Spot(), false)
	if rng.IntN(3) == 0 {
		return true
	}
	// A ball stands in for the new wall while the passage is routed.
	d.parts = append(d.parts, part{Part: lock.Part{Kind: lock.Ball, Cells: []hex.Cell{way[i].into}}})
	ok := d.addAccess(rng, pick(rng, way[i:]).into)
	d.parts = d.parts[:len(d.parts)-1]
	return ok
}
