package art

import (
	"math"
	"slices"

	"github.com/playfield/playfield/game"
)

// Blobs draws rounded patches. Each colour has a few wells, and a cell goes to the colour that
// pulls it hardest, so that wells of one colour run together as drops do.
func Blobs(rng *game.Rand, width, height, colors int) Grid {
	const strongest = 6
	type well struct{ x, y, strength int }
	wells := make([]well, min(colors*rng.Between(2, 3)+width*height/80, max(colors, width*height/12)))
	for i := range wells {
		roomiest := -1
		for range 4 { // the roomiest of a few places, so that the wells spread out
			w, room := well{rng.IntN(width), rng.IntN(height), rng.Between(2, strongest)}, math.MaxInt
			for _, other := range wells[:i] {
				room = min(room, squared(w.x-other.x, w.y-other.y))
			}
			if room > roomiest {
				wells[i], roomiest = w, room
			}
		}
	}
	var fields [strongest + 1][]int64
	g := Grid{width, height, make([]int, width*height)}
	hardest, pulls := make([]int64, width*height), make([]int64, width*height)
	for color := range colors {
		clear(pulls)
		for i := color; i < len(wells); i += colors {
			w := wells[i]
			if fields[w.strength] == nil {
				fields[w.strength] = field(w.strength, width, height)
			}
			for y := range height {
				row := pulls[y*width:][:width]
				for x, pull := range fields[w.strength][abs(y-w.y)*2*width+width-w.x:][:width] {
					row[x] += pull
				}
			}
		}
		for cell, pull := range pulls {
			if pull > hardest[cell] {
				g.Cells[cell], hardest[cell] = color, pull
			}
		}
	}
	g.useEveryColor(colors, false, Empty)
	return g
}

// field is the pull of a well at each distance: a row for each distance down, running from width cells to its left.
// Wells of one strength share it, since dividing for each well and cell would take most of a large level's time.
func field(strength, width, height int) []int64 {
	pulls := make([]int64, height*2*width)
	for dy := range height {
		for dx := range width {
			far, middle := int64(2+squared(dx, dy)), dy*2*width+width
			pulls[middle+dx] = int64(strength*strength) << 40 / (far * far)
			pulls[middle-dx] = pulls[middle+dx]
		}
	}
	return pulls
}

// Rings draws circles, diamonds, squares or octagons about the middle.
func Rings(rng *game.Rand, width, height, colors int) Grid {
	shape := rng.IntN(5)
	return bands(rng, width, height, colors, 2*rng.Between(2, 3), func(x, y int) int {
		dx, dy := abs(2*x+1-width), abs(2*y+1-height) // in half cells
		switch shape {
		case 0:
			return (dx + dy) * 3 / 4
		case 1:
			return max(dx, dy)
		case 2:
			return max(dx, dy, (dx+dy)*5/7)
		}
		return int(math.Sqrt(float64(squared(dx, dy)))) // a square root is exact on every machine
	})
}

// Stripes draws level, upright or slanting bands.
func Stripes(rng *game.Rand, width, height, colors int) Grid {
	normals := [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}, {1, 2}, {2, -1}}
	n := normals[rng.IntN(len(normals))]
	thickness := rng.Between(2, 3) * (abs(n[0]) + abs(n[1]))
	return bands(rng, width, height, colors, thickness, func(x, y int) int { return n[0]*x + n[1]*y })
}

// bands colours cells in turn by their level. A band spans about thickness levels on a small grid,
// and fewer where that would leave a colour out.
func bands(rng *game.Rand, width, height, colors, thickness int, level func(x, y int) int) Grid {
	g := newGrid(width, height, level)
	lowest := slices.Min(g.Cells)
	span := slices.Max(g.Cells) - lowest + 1
	thickness = max(1, min(thickness*(1+min(width, height)/40), span/colors))
	first := rng.IntN(colors)
	for i, level := range g.Cells {
		g.Cells[i] = (first + (level-lowest)/thickness) % colors
	}
	g.useEveryColor(colors, false, Empty)
	return g
}

func squared(dx, dy int) int { return dx*dx + dy*dy }
