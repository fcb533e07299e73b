package lock

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
)

// The sizes of frame that we play.
const (
	MinSize = 4
	MaxSize = 16
)

// BoltHole is the break in the frame's ring that leads to the bolt area.
func BoltHole(size int) hex.Cell { return hex.Cell{X: size - size/2, Y: size / 2} }

// Entrance is the break in the ring through which the tools come.
func Entrance(size int) hex.Cell { return hex.Cell{}.Sub(BoltHole(size)) }

// ToolParts are the wrench and the hook as play begins.
func ToolParts(size int) []Part {
	return []Part{
		TheWrench: {Kind: Wrench, Cells: []hex.Cell{Entrance(size).Go(hex.W, 1)}},
		TheHook:   {Kind: Hook, Cells: []hex.Cell{Entrance(size).Go(hex.SW, 1)}, Arms: hex.Only(hex.NE)},
	}
}

// pocket numbers the cells in and round the bolt pocket, whose side is k.
func pocket(size int) (cell func(i, n int) hex.Cell, k int) {
	k = size/4 + 1
	return func(i, n int) hex.Cell { return BoltHole(size).Add(hex.Cell{X: k - n, Y: n - i}) }, k
}

// BoltArea lists the cells that must all be empty for the lock to be open.
func BoltArea(size int) []hex.Cell {
	cell, k := pocket(size)
	var cells []hex.Cell
	for i := 1; i < k; i++ {
		for n := 1; n < k+i; n++ {
			cells = append(cells, cell(i, n))
		}
	}
	return cells
}

// FrameCells lists the frame, in reading order: the ring and the walls of its two pockets.
func FrameCells(size int) []hex.Cell {
	var cells []hex.Cell
	for d := range hex.Dirs {
		corner, along := hex.Cell{}.Go(d, size), (d+2)%hex.Dirs
		for i := range size {
			if c := corner.Go(along, i); c != BoltHole(size) && c != Entrance(size) {
				cells = append(cells, c)
			}
		}
	}
	for _, wall := range []hex.Cell{{X: -2, Y: 1}, {X: -2}, {X: -1, Y: -1}, {Y: -2}, {X: 1, Y: -2}} {
		cells = append(cells, Entrance(size).Add(wall))
	}
	cell, k := pocket(size)
	for n := range k + 1 {
		cells = append(cells, cell(0, n))
	}
	for i := 1; i < k; i++ {
		cells = append(cells, cell(i, 0), cell(i, k+i))
	}
	slices.SortFunc(cells, hex.ReadingOrder)
	return slices.Compact(cells)
}

// Inside lists every cell that the frame encloses, pockets included, in reading order.
func Inside(size int) []hex.Cell {
	cells := append(BoltArea(size), BoltHole(size), Entrance(size))
	for _, tool := range ToolParts(size) {
		cells = append(cells, tool.Cells[0])
	}
	for y := 1 - size; y < size; y++ {
		for x := 1 - size; x < size; x++ {
			if c := (hex.Cell{X: x, Y: y}); c.Radius() < size {
				cells = append(cells, c)
			}
		}
	}
	slices.SortFunc(cells, hex.ReadingOrder)
	return cells
}

// Enclosed reports that the frame is fixed and that all that can move in a state is inside it, for good.
func (l *Lock) Enclosed(s State) bool { return l.stray(s) < 0 }

// stray finds a piece that can move and is not inside the frame, or gives -1.
func (l *Lock) stray(s State) int {
	door := Entrance(l.Size)
	for i, pose := range s {
		c := pose.At.Cell()
		pocketed := c == door || c == door.Go(hex.W, 1) || c == door.Go(hex.SW, 1) ||
			c == BoltHole(l.Size) || slices.Contains(l.BoltArea, pose.At)
		if i == l.Frame || c.Radius() >= l.Size && !pocketed {
			return i
		}
	}
	return -1
}

// CheckSize checks a size that is asked for by number.
func CheckSize(size int) error {
	if size < MinSize || size > MaxSize {
		return fmt.Errorf("size: found %d, want a whole number from %d to %d", size, MinSize, MaxSize)
	}
	return nil
}
