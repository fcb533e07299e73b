package paintvolley

import "math/bits"

// few players are each tried against all the others. More are a crowd, and have an index.
const few = 4

// seats is a set of them, a bit each.
type seats uint64

func only(seat int) seats { return 1 << (seat & 63) }

// first and rest take a set apart, lowest seat first.
func (s seats) first() int  { return bits.TrailingZeros64(uint64(s)) }
func (s seats) rest() seats { return s & (s - 1) }

// index finds the players who may be in a place. It is only a short cut: it may name too many, but never too few.
type index struct {
	across, up ruler             // by x, and by lift
	order      [maxPlayers]uint8 // in which the players last landed
}

// A ruler has a notch for each quarter of a tile, and holds at each the seats that are short of it. Places run from 0
// to 50, and those beyond count as the nearer end.
type ruler [256]seats

// mark is a place or a reach on a ruler, in 256ths of a notch.
type mark int

const margin = 24 << 8 // at each end of a ruler, more than any reach

func markOf(at float64) mark { return max(0, min(200<<8, mark(1024*at))) + margin }

// span is a reach, rounded up far enough to cover any error of rounding.
func span(tiles float64) mark { return mark(1024*tiles) + 2 }

func notch(at float64) uint8 { return uint8(markOf(at) >> 8) }

func (r *ruler) around(at float64, reach mark) seats {
	m := markOf(at)
	return r[uint8((m+reach)>>8+1)] &^ r[uint8((m-reach)>>8)]
}

func (r *ruler) move(seat int, from, to float64) {
	a, b := notch(from), notch(to)
	for n := min(a, b); n < max(a, b); n++ {
		r[n+1] ^= only(seat)
	}
}

// reindex must follow any change to the players that the rules did not make.
func (s *state) reindex() {
	if len(s.players) <= few {
		return
	}
	if s.index == nil {
		s.index = new(index)
	}
	x := s.index
	*x = index{}
	for seat, p := range s.players {
		x.order[seat] = uint8(seat)
		x.across[notch(p.x)+1] |= only(seat)
		x.up[notch(p.lift)+1] |= only(seat)
	}
	for n := 1; n < len(x.across); n++ {
		x.across[n] |= x.across[n-1]
		x.up[n] |= x.up[n-1]
	}
}

func (s *state) everyone() seats { return only(len(s.players)) - 1 }
