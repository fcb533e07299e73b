package conveyor

import "math/bits"

// board is the cubes that are left. Beside their hits it keeps each line (the rows from the top,
// then the columns from the left) as a word with a bit a cube, so that aiming takes no loop.
type board struct {
	width, height int
	hits          []int16 // by cell, y*width + x
	lines         []uint64
	cubes         int

	// While tracing, every hit is noted in trail, so that a look ahead can be taken back.
	tracing bool
	trail   []spot
}

type spot struct{ x, y uint8 }

// aim is a station, as the board sees it.
type aim struct {
	step     int32 // a rider's steps on the belt when it gets here
	station  int16
	line     uint8
	index    uint8 // the row or column that the line is
	vertical bool  // it fires along a column
	far      bool  // it fires from the line's high bit down
	fires    bool
}

// fill sets every cell's hits.
func (b *board) fill(hits []int16) {
	copy(b.hits, hits)
	clear(b.lines)
	b.cubes = 0
	for y := range b.height {
		for x, left := range b.hits[y*b.width:][:b.width] {
			if left > 0 {
				b.flip(spot{uint8(x), uint8(y)})
				b.cubes++
			}
		}
	}
}

func (b *board) flip(at spot) {
	b.lines[at.y] ^= 1 << (at.x & 63)
	b.lines[b.height+int(at.x)] ^= 1 << (at.y & 63)
}

func (b *board) cell(at spot) int { return int(at.y)*b.width + int(at.x) }

// sees reports whether a station has a target, given the line's cubes and which of those are of the
// shooter's colour. Blocking is all ones if cubes of other colours stop a shot, and else 0.
func (a *aim) sees(cubes, color, blocking uint64) bool {
	own := cubes & color
	others := (cubes ^ own) & blocking
	if a.far {
		return own > others
	}
	return own&(others-1)&^others != 0
}

// target is the cube nearest to the station. The line must have at least one.
func (a *aim) target(cubes uint64) spot {
	depth := uint8(bits.TrailingZeros64(cubes))
	if a.far {
		depth = uint8(bits.Len64(cubes) - 1)
	}
	if a.vertical {
		return spot{a.index, depth}
	}
	return spot{depth, a.index}
}

// strike lands one hit.
func (b *board) strike(at spot) {
	if b.tracing {
		b.trail = append(b.trail, at)
	}
	hits := &b.hits[b.cell(at)]
	*hits--
	if *hits == 0 {
		b.flip(at)
		b.cubes--
	}
}

// mend takes back the hits that the trail has gained since it was of the given length.
func (b *board) mend(length int) {
	for _, at := range b.trail[length:] {
		hits := &b.hits[b.cell(at)]
		*hits++
		if *hits == 1 {
			b.flip(at)
			b.cubes++
		}
	}
	b.trail = b.trail[:length]
}

// ride fires a lone shooter's whole lap. It returns the ammo left and, if the lap was cut short by
// the last shot or the last cube, the station where.
func (b *board) ride(l *layout, color, ammo int16) (left int16, stop *aim) {
	mask := l.mask(color)
	for i := 0; i < len(l.sides) && stop == nil; i++ {
		ammo, stop = b.pass(l, &l.sides[i], b.sighted(l, &l.sides[i], mask), mask, ammo)
	}
	return ammo, stop
}

// pass is the part of a ride along one side.
func (b *board) pass(l *layout, side *stretch, sighted uint64, mask []uint64, ammo int16) (left int16, stop *aim) {
	for ; sighted != 0; sighted &= sighted - 1 {
		a := &side.aims[bits.TrailingZeros64(sighted)]
		for shots := l.rules.Burst; ; {
			b.strike(a.target(b.lines[a.line] & mask[a.line]))
			ammo--
			shots--
			if ammo == 0 || b.cubes == 0 {
				return ammo, a
			}
			if shots == 0 || !a.sees(b.lines[a.line], mask[a.line], l.blocking) {
				break
			}
		}
	}
	return ammo, nil
}

// trace begins a look ahead, which may lie inside another. Hand the result to untrace.
func (b *board) trace() traceMark {
	mark := traceMark{len(b.trail), b.tracing}
	b.tracing = true
	return mark
}

type traceMark struct {
	length  int
	tracing bool
}

// untrace takes back every hit since trace.
func (b *board) untrace(mark traceMark) {
	b.mend(mark.length)
	b.tracing = mark.tracing
}

// wouldHit is the hits that a lone shooter's lap would land, and whether they would clear the board while it still
// has ammo.
func (b *board) wouldHit(l *layout, color, ammo int16) (hits int16, wins bool) {
	mark, mask, left := b.trace(), l.mask(color), ammo
	for i := 0; i < len(l.sides) && left > 0 && b.cubes > 0; i++ {
		if sighted := b.sighted(l, &l.sides[i], mask); bits.OnesCount64(sighted) < int(left) {
			left, _ = b.pass(l, &l.sides[i], sighted, mask, left)
		} else { // each of those stations would land a shot, so there is no need to see where
			left = 0
		}
	}
	wins = b.cubes == 0 && left > 0
	b.untrace(mark)
	return ammo - left, wins
}
