// Package hex is the geometry of a lock: cells, the six directions, and the board.
package hex

import (
	"cmp"
	"fmt"
	"math/bits"
)

// Dir is one of the six directions, numbered anticlockwise from east.
type Dir uint8

// The directions.
const (
	E Dir = iota
	NE
	NW
	W
	SW
	SE
)

// Dirs is the number of directions, and the bound of a loop over them.
const Dirs Dir = 6

// Sense is a way of turning.
type Sense int

// The senses.
const (
	Clockwise     Sense = -1
	Anticlockwise Sense = +1
)

// The tables have eight entries so that indexing by d&7 needs no bounds check.
var (
	dirNames = [8]string{"E", "NE", "NW", "W", "SW", "SE"}
	steps    = [8]Cell{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}
	strides  = [8]Spot{side, 1, 1<<16 - side + 1, 1<<16 - side, 1<<16 - 1, side - 1}
)

func (d Dir) String() string { return dirNames[d&7] }

// Step is the difference between a cell and its neighbour in this direction.
func (d Dir) Step() Cell { return steps[d&7] }

// Turn is the direction one sixth of a circle further round.
func (d Dir) Turn(s Sense) Dir { return (d + Dir(6+s)) % 6 }

// Opposite is the direction half a circle round.
func (d Dir) Opposite() Dir { return (d + 3) % 6 }

func (s Sense) String() string {
	if s == Clockwise {
		return "cw"
	}
	return "ccw"
}

// DirSet is a set of directions, one bit each.
type DirSet uint16

// Only is the set of one direction.
func Only(d Dir) DirSet { return 1 << (d & 7) }

// Has reports that d is in the set.
func (s DirSet) Has(d Dir) bool { return s&Only(d) != 0 }

// First is the lowest direction of a set that is not empty.
func (s DirSet) First() Dir { return Dir(bits.TrailingZeros16(uint16(s))) }

// Rest is the set without its lowest direction.
func (s DirSet) Rest() DirSet { return s & (s - 1) }

// Turn turns every direction of the set.
func (s DirSet) Turn(sense Sense) DirSet {
	if sense == Anticlockwise {
		return (s<<1 | s>>5) & 63
	}
	return (s>>1 | s<<5) & 63
}

// Cell is a hexagon, or the difference between two. X grows eastwards and Y north-eastwards.
type Cell struct{ X, Y int }

func (c Cell) String() string { return fmt.Sprintf("%d,%d", c.X, c.Y) }

// Add shifts a cell by a difference.
func (c Cell) Add(d Cell) Cell { return Cell{c.X + d.X, c.Y + d.Y} }

// Sub is the difference that leads from d to c.
func (c Cell) Sub(d Cell) Cell { return Cell{c.X - d.X, c.Y - d.Y} }

// Go is the cell n steps away in direction d.
func (c Cell) Go(d Dir, n int) Cell { return Cell{c.X + n*d.Step().X, c.Y + n*d.Step().Y} }

// Radius is the distance from the middle of the lock.
func (c Cell) Radius() int { return max(c.X, -c.X, c.Y, -c.Y, c.X+c.Y, -c.X-c.Y) }

// Distance is the fewest steps between two cells.
func Distance(a, b Cell) int { return a.Sub(b).Radius() }

// Towards is the direction from a to b, if they are different cells on a straight line.
func Towards(a, b Cell) (Dir, bool) {
	for d := range Dirs {
		if a != b && a.Go(d, Distance(a, b)) == b {
			return d, true
		}
	}
	return 0, false
}

// ReadingOrder compares cells as a picture is read: from the top, and then from the left.
func ReadingOrder(a, b Cell) int { return cmp.Or(b.Y-a.Y, a.X-b.X) }

// CellOrder compares cells by X and then by Y.
func CellOrder(a, b Cell) int { return cmp.Or(a.X-b.X, a.Y-b.Y) }

const side = 64

// Reach is the greatest radius of a cell that has a [Spot] of its own, with its neighbours.
const Reach = side/2 - 2

// Spot is a cell as one number, so that a step is an addition. Spots rise in cell order. The
// difference of two spots, which wraps round, can be added to a third.
type Spot uint16

// Spot numbers a cell within [Reach].
func (c Cell) Spot() Spot { return Spot((c.X+side/2)*side + c.Y + side/2) }

// Cell undoes [Cell.Spot].
func (s Spot) Cell() Cell { return Cell{int(s/side%side) - side/2, int(s%side) - side/2} }

// Next is the neighbour in direction d.
func (s Spot) Next(d Dir) Spot { return s + strides[d&7] }

// Spots is the number of spots.
const Spots = side * side

// Board holds a value for every spot. Its edges wrap round, so no spot is out of range.
type Board[T any] [Spots]T

// At is the value at a spot.
func (b *Board[T]) At(s Spot) T { return b[s%Spots] }

// Set stores the value at a spot.
func (b *Board[T]) Set(s Spot, value T) { b[s%Spots] = value }
