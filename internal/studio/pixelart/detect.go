package pixelart

import (
	"image"
	"math"
)

// enlargement is the squares of pixel art that has been enlarged.
type enlargement struct {
	grid
	scale float64 // pixels a square; 0 if the image is not enlarged
}

// leastSide is the fewest squares along art's longer side. A small image of two or three plain blocks is more likely
// meant as it is.
const leastSide = 4

// detect finds the squares of enlarged art from its edges alone, so that a margin has no say in the scale.
func detect(img *image.NRGBA, lossy bool) enlargement {
	size, board := img.Rect.Size(), image.Pt(maxCells, maxCells)
	pixels, edges := evenGrid(size, size.X, size.Y), seams(img, lossy)
	var found enlargement
	if lossy {
		found = roughEnlargement(img, edges)
	} else {
		// Art that fits the board as it is stays so, unless every edge agrees.
		art := pixels.art(img, lossy)
		found = sharpEnlargement(edges, art)
		if found.scale == 0 && !fits(art.Size(), board) {
			found = roughEnlargement(img, edges)
		}
	}
	if found.scale == 0 {
		return found
	}
	found.grid = found.unpadded(img, lossy)
	drawn := found.opaque(img).Size()
	if side := max(drawn.X, drawn.Y); side == 1 || side < leastSide && float64(side)*found.scale <= maxCells {
		return enlargement{}
	}
	return found
}

// givenGrid has cells of a given size. They line up with the image's edges if those keep to such a grid, and are
// otherwise spread evenly over the image.
func givenGrid(img *image.NRGBA, lossy bool, scale int) grid {
	const leastCoherence = 0.8
	var axes [2]axis
	for i, seams := range seams(img, lossy) {
		axes[i] = evenAxis(0, float64(len(seams)), max(1, (len(seams)+scale/2)/scale))
		edges := weigh(seams)
		if l, pull := edges.align(float64(scale)); pull > leastCoherence*edges.total {
			l.start = math.Round(l.start)
			axes[i] = l.between(0, len(seams), 0)
		}
	}
	return enlargement{grid{axes[0], axes[1]}, float64(scale)}.unpadded(img, lossy)
}
