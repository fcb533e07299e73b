// Package art draws seeded pictures on a grid of cells. All arithmetic is on integers, so that a
// seed gives the same picture on every machine.
package art

import "slices"

// Empty is a cell with no cube.
const Empty = -1

// Grid holds a colour, numbered from 0, or Empty for each cell, row by row.
type Grid struct {
	Width, Height int
	Cells         []int
}

func newGrid(width, height int, colorAt func(x, y int) int) Grid {
	g := Grid{width, height, make([]int, width*height)}
	for i := range g.Cells {
		g.Cells[i] = colorAt(i%width, i/width)
	}
	return g
}

// at is a cell's colour, or Empty for a cell off the grid.
func (g Grid) at(x, y int) int {
	if x < 0 || x >= g.Width || y < 0 || y >= g.Height {
		return Empty
	}
	return g.Cells[y*g.Width+x]
}

// useEveryColor gives each colour that the drawing left out the lower half of the largest area. A
// mirrored grid stays so, and may then be too small for them all. The spared colour is cut last.
func (g Grid) useEveryColor(colors int, mirrored bool, spared int) {
	for color := range colors {
		if slices.Contains(g.Cells, color) {
			continue
		}
		area := g.largestArea(colors, mirrored, spared)
		if len(area) < 2 {
			return
		}
		cut := len(area) / 2
		if rowStart := slices.IndexFunc(area, func(i int) bool { return i/g.Width == area[cut]/g.Width }); rowStart > 0 {
			cut = rowStart
		}
		for _, i := range area[cut:] {
			g.Cells[i] = color
			if mirrored {
				g.Cells[i+g.Width-1-2*(i%g.Width)] = color
			}
		}
	}
}

// largestArea lists the cells of the commonest colour; of a mirrored grid, those of the left half.
func (g Grid) largestArea(colors int, mirrored bool, spared int) []int {
	areas := make([][]int, colors)
	for i, color := range g.Cells {
		if color != Empty && (!mirrored || 2*(i%g.Width) < g.Width) {
			areas[color] = append(areas[color], i)
		}
	}
	var largest []int
	for color, area := range areas {
		if color != spared && len(area) > len(largest) {
			largest = area
		}
	}
	if len(largest) < 2 && spared != Empty {
		return areas[spared]
	}
	return largest
}

func abs(x int) int { return max(x, -x) }
