package pixelart

import (
	"image"
	"image/color"
	"math"
)

// grid lays cells over an image.
type grid struct{ x, y axis }

type axis struct {
	cells  int
	pixels int
	start  float64 // of the first cell; negative if the image cuts into it
	pitch  float64 // pixels a cell
}

func evenGrid(size image.Point, columns, rows int) grid {
	return grid{
		x: axis{cells: columns, pixels: size.X, pitch: float64(size.X) / float64(columns)},
		y: axis{cells: rows, pixels: size.Y, pitch: float64(size.Y) / float64(rows)},
	}
}

// side is the cells along the longer side.
func (g grid) side() int { return max(g.x.cells, g.y.cells) }

// within keeps the cells that hold some of the given pixels.
func (g grid) within(r image.Rectangle) grid {
	return grid{g.x.within(r.Min.X, r.Max.X), g.y.within(r.Min.Y, r.Max.Y)}
}

func (a axis) within(from, to int) axis {
	cellOf := func(pixel int) int { return min(int((float64(pixel)+0.5-a.start)/a.pitch), a.cells-1) }
	first := cellOf(from)
	return axis{cellOf(to-1) - first + 1, a.pixels, a.start + float64(first)*a.pitch, a.pitch}
}

// shrunk covers the same pixels with a share of the cells.
func (a axis) shrunk(share float64) axis {
	cells := max(1, int(float64(a.cells)*share+0.5))
	from, to := max(a.start, 0), min(a.start+float64(a.cells)*a.pitch, float64(a.pixels))
	return axis{cells, a.pixels, from, (to - from) / float64(cells)}
}

// probes is how many pixels a side of a cell are looked at.
const probes = 5

// probe is the ith pixel looked at in a cell. They keep off its rim, where edges blur.
func (a axis) probe(cell, i int) int {
	from, to := max(a.start+float64(cell)*a.pitch, 0), min(a.start+float64(cell+1)*a.pitch, float64(a.pixels))
	return min(int(from+(to-from)*(0.25+0.5*float64(i)/(probes-1))), a.pixels-1)
}

func (g grid) probe(img *image.NRGBA, cell int) (seen [probes * probes]color.RGBA) {
	for i := range seen {
		seen[i] = pixel(img, g.x.probe(cell%g.x.cells, i%probes), g.y.probe(cell/g.x.cells, i/probes))
	}
	return seen
}

// sample gives each cell its most typical pixel. An average would make up colours along every edge.
// Compression adds noise, so in a lossy image that pixel is averaged with those of a similar colour.
func (g grid) sample(img *image.NRGBA, lossy bool) []color.RGBA {
	cubes := make([]color.RGBA, g.x.cells*g.y.cells)
	for cell := range cubes {
		seen, least := g.probe(img, cell), math.MaxInt
		for _, candidate := range seen {
			unlike := 0
			for _, other := range seen {
				unlike += contrast(candidate, other)
			}
			if unlike < least {
				cubes[cell], least = candidate, unlike
			}
		}
		if lossy {
			cubes[cell] = averageNear(cubes[cell], seen[:])
		}
	}
	return cubes
}

func averageNear(typical color.RGBA, pixels []color.RGBA) color.RGBA {
	var r, g, b, n int
	for _, c := range pixels {
		if contrast(c, typical) < 2*edgeContrast {
			r, g, b, n = r+int(c.R), g+int(c.G), b+int(c.B), n+1
		}
	}
	return color.RGBA{uint8((r + n/2) / n), uint8((g + n/2) / n), uint8((b + n/2) / n), 255}
}
