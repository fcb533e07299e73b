package pixelart

import (
	"image"
	"math"
)

// edgeContrast is the least contrast that is taken for an edge and not for a stray shade.
const edgeContrast = 24

// detectGrid finds the cells of pixel art that has been enlarged.
func detectGrid(img *image.NRGBA, lossy bool) (grid, bool) {
	size := img.Rect.Size()
	fits := max(size.X, size.Y) <= maxCells
	across, down := edges(img)
	g, found := wholeGrid(across, down)
	if lossy || !fits && (!found || g.drawn(across, down).side() > maxCells) {
		// JPEG keeps colour at half size, which looks like a pitch of 2.
		if rough, ok := roughGrid(img, across, down); ok || lossy {
			g, found = rough, ok
		}
	}
	// A small image of two or three plain blocks is more likely meant as it is.
	return g, found && (!fits || g.side() >= 4)
}

// edges sums, for each x and for each y, the strength of the edges just before it.
func edges(img *image.NRGBA) (across, down []float64) {
	size := img.Rect.Size()
	across, down = make([]float64, size.X), make([]float64, size.Y)
	for y := range size.Y {
		for x := range size.X {
			here := pixel(img, x, y)
			if d := contrast(here, pixel(img, max(x-1, 0), y)); d >= edgeContrast {
				across[x] += float64(d * d)
			}
			if d := contrast(here, pixel(img, x, max(y-1, 0))); d >= edgeContrast {
				down[y] += float64(d * d)
			}
		}
	}
	return across, down
}

// wholeGrid finds the largest whole pitch that puts every edge on a grid line. Given enough edges
// to be sure, the image may be cropped or padded by a part of a cell.
func wholeGrid(across, down []float64) (grid, bool) {
	// flush is the pitch if the grid is flush with the image's borders, and loose if it may start anywhere.
	flush, loose, count := gcd(len(across), len(down)), 0, 0
	var firsts [2]int
	for i, profile := range [][]float64{across, down} {
		for at, strength := range profile {
			if strength == 0 {
				continue
			}
			count++
			if firsts[i] == 0 {
				firsts[i] = at
			}
			flush, loose = gcd(flush, at), gcd(loose, at-firsts[i])
		}
	}
	pitch := flush
	if count >= 8 && loose >= 3 {
		pitch = loose
	}
	if count == 0 || pitch < 2 {
		return grid{}, false
	}
	axisOf := func(pixels, firstEdge int) axis {
		cut := (pitch - firstEdge%pitch) % pitch
		return axis{(pixels + cut + pitch - 1) / pitch, pixels, float64(-cut), float64(pitch)}
	}
	return grid{axisOf(len(across), firsts[0]), axisOf(len(down), firsts[1])}, true
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// roughGrid is for art that was enlarged by a fraction, or blurred by compression. It takes the
// even grid whose lines the edges keep nearest to, if nearly all of its cells are of one colour.
func roughGrid(img *image.NRGBA, across, down []float64) (best grid, found bool) {
	const (
		leastPitch     = 2.4
		leastCoherence = 0.5
		finerBy        = 0.02 // a finer grid must do better by this, as it fits whatever a coarser one does
	)
	size, total, most := img.Rect.Size(), 0.0, leastCoherence-finerBy
	for _, profile := range [][]float64{across, down} {
		for _, strength := range profile {
			total += strength
		}
	}
	long := max(size.X, size.Y)
	for cells := 4; total > 0 && cells <= 4*maxCells && float64(cells)*leastPitch <= float64(long); cells++ {
		g := evenGrid(size, max(1, (size.X*cells+long/2)/long), max(1, (size.Y*cells+long/2)/long))
		if coherence := (g.x.alignment(across) + g.y.alignment(down)) / total; coherence > most+finerBy {
			best, most, found = g, coherence, true
		}
	}
	if !found {
		return grid{}, false
	}
	drawn := best.drawn(across, down)
	return best, drawn.side() >= 4 && drawn.plainShare(img) >= 0.95
}

// drawn keeps the cells from the first edge to the last, since any grid fits a plain margin.
func (g grid) drawn(across, down []float64) grid {
	return grid{g.x.within(edgeSpan(across)), g.y.within(edgeSpan(down))}
}

// edgeSpan gives the pixels on both sides of every edge, or one pixel if there is no edge.
func edgeSpan(profile []float64) (from, to int) {
	for at, strength := range profile {
		if strength > 0 {
			if to == 0 {
				from = at - 1
			}
			to = at
		}
	}
	return from, to + 1
}

// alignment sums the edges' strengths, weighted from +1 on a line of the grid to -1 in the middle of a cell.
func (a axis) alignment(profile []float64) (sum float64) {
	for at, strength := range profile {
		sum += strength * math.Cos(2*math.Pi*float64(at)/a.pitch)
	}
	return sum
}

// plainShare is the share of cells in which most pixels are like the middle one.
func (g grid) plainShare(img *image.NRGBA) float64 {
	cells, plain := g.x.cells*g.y.cells, 0
	for cell := range cells {
		seen, unlike := g.probe(img, cell), 0
		for _, c := range seen {
			if contrast(c, seen[len(seen)/2]) >= 3*edgeContrast {
				unlike++
			}
		}
		if unlike <= probes {
			plain++
		}
	}
	return float64(plain) / float64(cells)
}
