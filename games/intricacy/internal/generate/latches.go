package generate

import (
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// latch is a mechanism that is put in the way of a stride of the bolt. Like a change in parts.go, it reports whether
// it fitted. It cuts no passage, but gives its approach.
type latch func(d *draft, rng *game.Rand, s stride) (approach, bool)

// approach is the cells that a tool needs in order to work a mechanism. The first is where a passage must lead.
type approach []hex.Cell

func anySense(rng *game.Rand) hex.Sense {
	return pick(rng, []hex.Sense{hex.Clockwise, hex.Anticlockwise})
}

// handSlider is a slider for a tool to push.
func handSlider(d *draft, rng *game.Rand, s stride) (approach, bool) {
	push, fitted := d.addSlidingLatch(rng, s)
	return approach{push.from()}, fitted
}

// addSlider puts in a bar that a track lets go one step, from its nose on. It gives the push that makes it.
func (d *draft) addSlider(rng *game.Rand, nose hex.Cell, way hex.Dir) (push stride, fitted bool) {
	side, length := across(rng, way), rng.Between(2, 3)
	bar, slid := run(nose, side, length), run(nose.Go(way, 1), side, length)
	rides := rng.Between(1, length-1)
	handle, track := bar[(rides+rng.Between(1, length-1))%length], run(bar[rides].Go(way, -1), way, 4)
	if !d.free(bar...) || !d.free(track...) || !d.free(slid...) {
		return stride{}, false
	}
	d.carve(slid...)
	rails := []lock.Link{{From: track[0], To: bar[rides], Rail: true}, {From: track[3], To: bar[rides], Rail: true}}
	d.add(part{block(bar, pinLetter), rails})
	return stride{handle, way}, true
}

// addSlidingLatch puts a slider's nose in a stride of the bolt. It gives the push that frees the bolt.
func (d *draft) addSlidingLatch(rng *game.Rand, s stride) (push stride, fitted bool) {
	push, fitted = d.addSlider(rng, s.into, across(rng, s.dir))
	stillHolds := func(c hex.Cell) bool { return d.holdsBolt(s.dir, c.Go(push.dir, 1)) }
	return push, fitted && !slices.ContainsFunc(d.parts[len(d.parts)-1].Cells, stillHolds)
}

// holdsBolt reports that a cell is in the way of the bolt's first step.
func (d *draft) holdsBolt(back hex.Dir, c hex.Cell) bool {
	return slices.Contains(d.parts[0].Cells, c.Go(back, -1))
}

// addLever puts in a pivot with two arms, and room for it to turn once. It gives the push on the second arm
// that turns it so.
func (d *draft) addLever(rng *game.Rand, centre hex.Cell, first hex.Dir, sense hex.Sense) (push stride, fitted bool) {
	second := (first + hex.Dir(rng.Between(2, 4))) % hex.Dirs
	swept := []hex.Cell{centre.Go(first.Turn(sense), 1), centre.Go(second.Turn(sense), 1)}
	if !d.free(centre, centre.Go(first, 1), centre.Go(second, 1)) || !d.free(swept...) {
		return stride{}, false
	}
	d.add(part{Part: lock.Part{Kind: lock.Pivot, Cells: []hex.Cell{centre}, Arms: hex.Only(first) | hex.Only(second)}})
	d.carve(swept...)
	dir := second.Turn(sense)
	if rng.IntN(2) == 0 {
		dir = dir.Turn(sense)
	}
	return stride{centre.Go(second, 1), dir}, true
}

// addCatch puts a lever's tip in a stride of the bolt, in line with its centre. It gives the push that frees the bolt.
func (d *draft) addCatch(rng *game.Rand, s stride) (push stride, fitted bool) {
	centre, tip, sense := s.into.Go(s.dir, 1), s.dir.Opposite(), anySense(rng)
	if d.holdsBolt(s.dir, centre.Go(tip.Turn(sense), 1)) {
		return stride{}, false
	}
	return d.addLever(rng, centre, tip, sense)
}
