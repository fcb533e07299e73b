package pixelart

import (
	"image"
	"image/color"
	"math"
)

// grid lays cells over an image.
type grid struct{ x, y axis }

// axis is the lines between cells and at both ends, in pixels. They rise, and lie within the image.
type axis []float64

func evenGrid(size image.Point, columns, rows int) grid {
	return grid{evenAxis(0, float64(size.X), columns), evenAxis(0, float64(size.Y), rows)}
}

func evenAxis(from, to float64, cells int) axis {
	a := make(axis, cells+1)
	for i := range a {
		a[i] = min(from+float64(float64(i)*((to-from)/float64(cells))), to)
	}
	return a
}

func (a axis) cells() int { return len(a) - 1 }

func (g grid) size() image.Point { return image.Pt(g.x.cells(), g.y.cells()) }

// part keeps a rectangle of the cells.
func (g grid) part(cells image.Rectangle) grid {
	return grid{g.x[cells.Min.X : cells.Max.X+1], g.y[cells.Min.Y : cells.Max.Y+1]}
}

// shrunk covers the same pixels with a share of the cells.
func (a axis) shrunk(share float64) axis {
	return evenAxis(a[0], a[a.cells()], max(1, int(float64(float64(a.cells())*share)+0.5)))
}

// lattice is lines at even steps along one direction, without end.
type lattice struct{ start, pitch float64 } // pixels

// between gives the cells from one pixel up to another. A cell that is cut to a sliver or less joins its neighbour.
func (l lattice) between(from, to int, sliver float64) axis {
	a := axis{float64(from)}
	for i := math.Floor((float64(from) - l.start) / l.pitch); ; i++ {
		if line := l.start + float64(i*l.pitch); line >= float64(to)-sliver {
			return append(a, float64(to))
		} else if line > float64(from)+sliver {
			a = append(a, line)
		}
	}
}

// probes is how many pixels a side of a cell are looked at.
const probes = 5

// probe is the ith pixel looked at in a cell. They keep off its rim, where edges blur.
func (a axis) probe(cell, i int) int {
	return int(a[cell] + float64((a[cell+1]-a[cell])*(0.25+0.5*float64(i)/(probes-1))))
}

// middle is the pixel in the middle of a cell.
func (g grid) middle(img *image.NRGBA, x, y int) color.RGBA {
	return pixel(img, int(g.x[x]+g.x[x+1])/2, int(g.y[y]+g.y[y+1])/2)
}

func (g grid) probe(img *image.NRGBA, cell int) (seen [probes * probes]color.RGBA) {
	for i := range seen {
		seen[i] = pixel(img, g.x.probe(cell%g.x.cells(), i%probes), g.y.probe(cell/g.x.cells(), i/probes))
	}
	return seen
}

// sample gives each cell its most typical pixel. An average would make up colours along every edge.
// Compression adds noise, so in a lossy image that pixel is averaged with those of a similar colour.
func (g grid) sample(img *image.NRGBA, lossy bool) []color.RGBA {
	cubes := make([]color.RGBA, g.x.cells()*g.y.cells())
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
