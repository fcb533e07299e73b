package canvas

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"
)

var black, white = color.RGBA{0, 0, 0, 255}, color.RGBA{255, 255, 255, 255}

// painted is how many pixels' worth of white a black canvas has, and the rectangle round them.
func painted(c Canvas) (area float64, bounds image.Rectangle) {
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			if level := c.RGBAAt(x, y).R; level > 0 {
				area, bounds = area+float64(level)/255, bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area, bounds
}

func TestShapesCoverTheirAreaWithinTheCanvas(t *testing.T) {
	for name, shape := range map[string]struct {
		draw func(Canvas)
		area float64
	}{
		"disc":          {func(c Canvas) { c.Disc(Pt(50, 50), 20, white) }, 400 * math.Pi},
		"box at a side": {func(c Canvas) { c.Box(Pt(0, 50), 30, 10, 0.5, white) }, 600},
		"line":          {func(c Canvas) { c.Line(Pt(10, 10), Pt(70, 90), 4, white) }, 800 + 16*math.Pi},
		"triangle":      {func(c Canvas) { c.Polygon([]Point{{10, 10}, {50, 10}, {10, 40}}, white) }, 600},
		"over a corner": {func(c Canvas) { c.Polygon([]Point{{-20, -20}, {60, -20}, {-20, 60}}, white) }, 800},
		"over another":  {func(c Canvas) { c.Polygon([]Point{{120, 120}, {40, 120}, {120, 40}}, white) }, 800},
		"outside":       {func(c Canvas) { c.Polygon([]Point{{200, 0}, {300, 0}, {300, 50}}, white) }, 0},
	} {
		c := New(100, 100, black)
		shape.draw(c)
		if area, _ := painted(c); math.Abs(area-shape.area) > shape.area/100 || !c.Opaque() {
			t.Errorf("%s covers %.1f pixels, want %.1f", name, area, shape.area)
		}
	}
}

func TestTextIsCentredAndKeepsToItsRoom(t *testing.T) {
	for _, text := range []string{"HOH", "HOHOHOHO", strings.Repeat("HO", 50)} {
		c := New(100, 100, black)
		c.Writer().Text(Pt(50, 50), text, 20, 60, white)
		_, bounds := painted(c)
		off := bounds.Min.Add(bounds.Max).Sub(image.Pt(100, 100))
		if bounds.Dx() < 40 || bounds.Dx() > 60 || !off.In(image.Rect(-2, -2, 3, 3)) {
			t.Errorf("%s fills %v", text, bounds)
		}
	}
}
