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
	mask, firing, blocking := l.mask(color), l.firing, l.blocking
	lines := b.lines[:len(mask)]
	for i := range firing {
		a := &firing[i]
		for shot := 0; a.sees(lines[a.line], mask[a.line], blocking) && shot < l.rules.Burst; shot++ {
			b.strike(a.target(lines[a.line] & mask[a.line]))
			ammo--
			if ammo == 0 || b.cubes == 0 {
				return ammo, a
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

// wouldHit is the hits that a lone shooter's lap would land.
func (b *board) wouldHit(l *layout, color, ammo int16) int16 {
	mark := b.trace()
	left, _ := b.ride(l, color, ammo)
	b.untrace(mark)
	return ammo - left
}
