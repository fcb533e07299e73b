package generate

import (
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// gapped is a block with a gap of one cell, which runs in a direction. Its ends are in reading order, as a file's are.
func gapped(cells []hex.Cell, letter byte, gap hex.Cell, along hex.Dir) lock.Part {
	ends := []hex.Cell{gap.Go(along, -1), gap.Go(along, 1)}
	slices.SortFunc(ends, hex.ReadingOrder)
	b := block(cells, letter)
	b.Gaps = []lock.Gap{{From: ends[0], To: ends[1]}}
	return b
}

// addGappedBolt begins a draft with a bolt that is worked through a gap: one in its bar, to reach into, or one
// in its tail, to go through. A stub on the bar gives a spring or a latch something to bear on. In a roomy
// lock the bar bends, to come within so many cells of the entrance.
func (d *draft) addGappedBolt(rng *game.Rand, back hex.Dir, within int) (approach, bool) {
	hole, throw := lock.BoltHole(d.size), rng.Between(1, min(d.size/4, 2))
	inward := run(hole.Go(back, 1), back, rng.Between(1, d.size-1))
	if d.size >= roomy {
		inward = d.crank(rng, back, within)
	}
	last, side, stubSide := inward[len(inward)-1], across(rng, back), across(rng, back)
	stub := run(pick(rng, inward).Go(stubSide, 1), stubSide, rng.IntN(3))
	cells := slices.Concat(run(hole, back.Opposite(), throw+1), inward, stub)
	if !d.free(inward...) || !d.free(stub...) {
		return nil, false
	}
	if rng.IntN(2) == 0 {
		if len(stub) > 0 && rng.IntN(2) == 0 {
			last, side = stub[len(stub)-1], stubSide
		}
		return d.addToothed(rng, block(cells, boltLetter), last, side, back, throw)
	}
	gap, end := last.Go(back, 1), run(last.Go(back, 2), stubSide, rng.Between(1, 3))
	fitted := d.free(gap) && d.free(end...) && apart(cells, end) &&
		d.addBlock(rng, gapped(slices.Concat(cells, end), boltLetter, gap, back), back, throw)
	return approach{gap.Go(side, 1)}, fitted
}

// crank lists the cells of a bar that runs most of the way across from the bolt hole, and then turns
// to come within so many cells of the entrance.
func (d *draft) crank(rng *game.Rand, back hex.Dir, within int) []hex.Cell {
	door, onward := lock.Entrance(d.size), hex.W+hex.SW-back
	cells := run(lock.BoltHole(d.size).Go(back, 1), back, d.size-rng.Between(1, 4))
	for len(cells) < 2*d.size && hex.Distance(cells[len(cells)-1], door) > within {
		cells = append(cells, cells[len(cells)-1].Go(onward, 1))
	}
	return cells
}

// apart reports that no cell of a is on or beside one of b.
func apart(a, b []hex.Cell) bool {
	return !slices.ContainsFunc(a, func(c hex.Cell) bool {
		return slices.ContainsFunc(b, func(other hex.Cell) bool { return hex.Distance(c, other) < 2 })
	})
}

// addGappedPin puts a sprung bar across a stride, with a tooth that is beyond a gap.
func (d *draft) addGappedPin(rng *game.Rand, s stride) (approach, bool) {
	way := across(rng, s.dir)
	bar := run(s.into, way, rng.Between(2, 3))
	if !d.free(bar...) {
		return nil, false
	}
	return d.addToothed(rng, block(bar, pinLetter), pick(rng, bar), across(rng, way), way, 1)
}

// addToothed hangs a bar on a spring, with a tooth that is joined to one of its cells by a gap to one side.
// The tools come from in front, so they must go through the gap to get behind the tooth.
func (d *draft) addToothed(
	rng *game.Rand, bar lock.Part, joint hex.Cell, side, way hex.Dir, travel int,
) (approach, bool) {
	gap, tooth := joint.Go(side, 1), joint.Go(side, 2)
	room := approach{gap.Go(way, 1), gap.Go(way, -1), tooth.Go(way, -1)}
	fitted := d.free(gap, tooth) && !slices.Contains(bar.Cells, gap) && apart(bar.Cells, []hex.Cell{tooth}) &&
		d.addBlock(rng, gapped(append(bar.Cells, tooth), bar.Letter, gap, side), way, travel)
	d.carve(room...)
	return room, fitted
}
