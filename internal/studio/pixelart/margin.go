package pixelart

import (
	"image"
	"image/color"
)

// opaque bounds the cells that are not empty.
func (g grid) opaque(img *image.NRGBA) image.Rectangle {
	return g.enclose(img, empty, 0)
}

// art bounds the cells inside the margin. The margin is the empty cells round them or, if there are none, those of
// the colour of three or more corners.
func (g grid) art(img *image.NRGBA, lossy bool) image.Rectangle {
	box := g.opaque(img)
	if box.Size() != g.size() {
		return box
	}
	right, bottom := box.Max.X-1, box.Max.Y-1
	corners := []color.RGBA{
		g.middle(img, 0, 0), g.middle(img, right, 0), g.middle(img, 0, bottom), g.middle(img, right, bottom),
	}
	for _, margin := range corners[:2] {
		shared := 0
		for _, corner := range corners {
			if contrast(corner, margin) <= noise(lossy) {
				shared++
			}
		}
		if shared >= 3 && margin != empty {
			return g.enclose(img, margin, noise(lossy))
		}
	}
	return box
}

// noise is the most contrast between two pixels of one plain colour.
func noise(lossy bool) int {
	if lossy {
		return edgeContrast * 3 / 2
	}
	return 0
}

// enclose bounds the cells that are not of the margin's colour, or all of them if there is none such.
func (g grid) enclose(img *image.NRGBA, margin color.RGBA, noise int) image.Rectangle {
	var inner image.Rectangle
	for y := range g.y.cells() {
		inMargin := func(x int) bool {
			c := g.middle(img, x, y)
			return c == margin || contrast(c, margin) <= noise
		}
		from, to := 0, g.x.cells()
		for from < to && inMargin(from) {
			from++
		}
		for from < to && inMargin(to-1) {
			to--
		}
		inner = inner.Union(image.Rect(from, y, to, y+1))
	}
	if inner.Empty() {
		return image.Rectangle{Max: g.size()}
	}
	return inner
}

// unpadded drops a plain margin that was added after the art was enlarged, as its cubes would be no squares of the
// art. A margin of whole squares is part of the art. So is a ground: a colour that also lies along the inside of the
// margin, and adds no more cells than the art has.
func (e enlargement) unpadded(img *image.NRGBA, lossy bool) grid {
	all, art := image.Rectangle{Max: e.size()}, e.art(img, lossy)
	if art == all || e.opaque(img) != all || e.x.endsWhole(e.scale) && e.y.endsWhole(e.scale) {
		return e.grid
	}
	margin := e.middle(img, 0, 0)
	if art.Min == all.Min {
		margin = e.middle(img, all.Max.X-1, all.Max.Y-1)
	}
	inner, isGround := e.part(art), false
	for y := range art.Dy() {
		for x := range art.Dx() {
			onRim := x == 0 || y == 0 || x == art.Dx()-1 || y == art.Dy()-1
			isGround = isGround || onRim && contrast(inner.middle(img, x, y), margin) <= noise(lossy)
		}
	}
	if isGround && all.Dx()*all.Dy() <= 2*art.Dx()*art.Dy() {
		return e.grid
	}
	return inner
}

// endsWhole reports whether the first and the last cell are whole squares, to within a pixel.
func (a axis) endsWhole(scale float64) bool {
	return min(a[1]-a[0], a[a.cells()]-a[a.cells()-1]) > scale-1
}
