package art

import (
	"math"
	"slices"

	"github.com/playfield/playfield/game"
)

// Blobs draws rounded patches. Each colour has a few wells, and a cell goes to the colour that
// pulls it hardest, so that wells of one colour run together as drops do.
func Blobs(rng *game.Rand, width, height, colors int) Grid {
	type well struct{ x, y, strength int }
	wells := make([]well, min(colors*rng.Between(2, 3)+width*height/80, max(colors, width*height/12)))
	for i := range wells {
		roomiest := -1
		for range 4 { // the roomiest of a few places, so that the wells spread out
			w, room := well{rng.IntN(width), rng.IntN(height), rng.Between(2, 6)}, math.MaxInt
			for _, other := range wells[:i] {
				room = min(room, squared(w.x-other.x, w.y-other.y))
			}
			if room > roomiest {
				wells[i], roomiest = w, room
			}
		}
	}
	pulls := make([]int64, colors)
	g := newGrid(width, height, func(x, y int) int {
		clear(pulls)
		for i, w := range wells {
			far := int64(2 + squared(x-w.x, y-w.y))
			pulls[i%colors] += int64(w.strength*w.strength) << 40 / (far * far)
		}
		return slices.Index(pulls, slices.Max(pulls))
	})
	g.useEveryColor(colors, false, Empty)
	return g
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
