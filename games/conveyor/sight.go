package conveyor

import "math/bits"

// stretch is the stations of one side that fires, in the order passed.
type stretch struct {
	aims      []aim
	firstLine int  // the lowest of their lines
	falling   bool // they are passed from the highest line down
}

// sighted has a bit for each of a stretch's stations that has a target, the first station's lowest. A station's shots
// change no other line of its side, so this holds until the shooter has passed them all.
func (b *board) sighted(l *layout, side *stretch, color []uint64) uint64 {
	lines := b.lines[side.firstLine:][:len(side.aims)]
	set := sightLines(lines, color[side.firstLine:][:len(lines)], l.blocking, side.aims[0].far)
	if side.falling {
		return bits.Reverse64(set) >> (64 - len(lines))
	}
	return set
}

// plainSightLines is [aim.sees] for up to 64 lines, with a bit for each. On amd64, sightLines does it with AVX2.
func plainSightLines(lines, color []uint64, blocking uint64, far bool) (set uint64) {
	from := aim{far: far}
	for i, cubes := range lines {
		var seen uint64
		if from.sees(cubes, color[i], blocking) {
			seen = 1
		}
		set |= seen << (i & 63)
	}
	return set
}
