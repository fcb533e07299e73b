// Package canvas draws smooth shapes and text on an opaque image. Lengths are in pixels, and y grows downwards.
package canvas

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/vector"
)

// Canvas is an image to draw on. Whatever falls outside it is dropped.
type Canvas struct{ *image.RGBA }

// New makes a canvas of one colour.
func New(width, height int, ground color.RGBA) Canvas {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	img.SetRGBA(0, 0, ground)
	for filled := 4; filled < len(img.Pix); filled *= 2 {
		copy(img.Pix[filled:], img.Pix[:filled])
	}
	return Canvas{img}
}

// Point is a place, or a step from one.
type Point struct{ X, Y float64 }

// Pt is short for a [Point].
func Pt(x, y float64) Point { return Point{x, y} }

// Add is the point some way right of p and below it.
func (p Point) Add(x, y float64) Point { return Point{p.X + x, p.Y + y} }

// Toward is the point some way from p at an angle, in radians clockwise from the right.
func (p Point) Toward(angle, distance float64) Point {
	sin, cos := math.Sincos(angle)
	return p.Add(distance*cos, distance*sin)
}

// AngleTo is the angle at which [Point.Toward] reaches q.
func (p Point) AngleTo(q Point) float64 { return math.Atan2(q.Y-p.Y, q.X-p.X) }

// Box fills a rectangle about a middle, with its corners rounded to a radius of 0.5 or more.
func (c Canvas) Box(middle Point, halfWidth, halfHeight, round float64, paint color.RGBA) {
	left, top := int(middle.X-halfWidth), int(middle.Y-halfHeight)
	right, bottom := int(middle.X+halfWidth)+1, int(middle.Y+halfHeight)+1
	area := image.Rect(left, top, right, bottom).Intersect(c.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		dy := max(math.Abs(float64(y)+0.5-middle.Y)-halfHeight+round, 0)
		for x := area.Min.X; x < area.Max.X; x++ {
			dx := max(math.Abs(float64(x)+0.5-middle.X)-halfWidth+round, 0)
			if cover := round + 0.5 - math.Sqrt(dx*dx+dy*dy); cover >= 1 {
				c.SetRGBA(x, y, paint)
			} else if cover > 0 {
				c.SetRGBA(x, y, Mix(c.RGBAAt(x, y), paint, cover))
			}
		}
	}
}

// Disc fills a circle.
func (c Canvas) Disc(middle Point, radius float64, paint color.RGBA) {
	c.Box(middle, radius, radius, radius, paint)
}

// Line joins two points with a round pen of some radius.
func (c Canvas) Line(from, to Point, radius float64, paint color.RGBA) {
	across := from.AngleTo(to) + math.Pi/2
	c.Polygon([]Point{
		from.Toward(across, radius), to.Toward(across, radius), to.Toward(across, -radius), from.Toward(across, -radius),
	}, paint)
	c.Disc(from, radius, paint)
	c.Disc(to, radius, paint)
}

// Polygon fills the shape that has these corners.
func (c Canvas) Polygon(corners []Point, paint color.RGBA) {
	var area image.Rectangle
	for _, p := range corners {
		x, y := int(math.Floor(p.X)), int(math.Floor(p.Y))
		area = area.Union(image.Rect(x, y, x+1, y+1))
	}
	area = area.Intersect(c.Rect)
	if area.Empty() {
		return
	}
	shape := vector.NewRasterizer(area.Dx(), area.Dy())
	left, top := float64(area.Min.X), float64(area.Min.Y)
	within := func(p Point) (x, y float32) { return float32(p.X - left), float32(p.Y - top) }
	shape.MoveTo(within(corners[len(corners)-1]))
	for _, p := range corners {
		shape.LineTo(within(p))
	}
	shape.Draw(c.RGBA, area, image.NewUniform(paint), image.Point{})
}
