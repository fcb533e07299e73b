package render

import (
	"image"
	"image/color"
	"math"

	"github.com/playfield/playfield/internal/studio/palette"
)

// canvas draws smooth shapes on an opaque image. Sizes are in pixels.
type canvas struct{ *image.RGBA }

type point struct{ x, y float64 }

// box fills a rectangle about a middle, with its corners rounded.
func (c canvas) box(middle point, halfWidth, halfHeight, round float64, paint color.RGBA) {
	left, top := int(middle.x-halfWidth), int(middle.y-halfHeight)
	right, bottom := int(middle.x+halfWidth)+1, int(middle.y+halfHeight)+1
	area := image.Rect(left, top, right, bottom).Intersect(c.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		dy := max(math.Abs(float64(y)+0.5-middle.y)-halfHeight+round, 0)
		for x := area.Min.X; x < area.Max.X; x++ {
			dx := max(math.Abs(float64(x)+0.5-middle.x)-halfWidth+round, 0)
			if cover := round + 0.5 - math.Sqrt(dx*dx+dy*dy); cover >= 1 {
				c.SetRGBA(x, y, paint)
			} else if cover > 0 {
				c.SetRGBA(x, y, mix(c.RGBAAt(x, y), paint, cover))
			}
		}
	}
}

func (c canvas) disc(middle point, radius float64, paint color.RGBA) {
	c.box(middle, radius, radius, radius, paint)
}

func (c canvas) line(from, to point, radius float64, paint color.RGBA) {
	steps := math.Ceil(math.Hypot(to.x-from.x, to.y-from.y)) + 1
	for i := range int(steps) + 1 {
		t := float64(i) / steps
		c.disc(point{from.x + t*(to.x-from.x), from.y + t*(to.y-from.y)}, radius, paint)
	}
}

// toward is the point some way from p at an angle.
func (p point) toward(angle, distance float64) point {
	sin, cos := math.Sincos(angle)
	return point{p.x + distance*cos, p.y + distance*sin}
}

// glyph is the bitmap of a digit or a plus sign, three dots by five. Each octal digit is a row, from the top.
func glyph(char rune) uint {
	if char == '+' {
		return 0o02720
	}
	digits := [...]uint{0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717}
	return digits[char-'0']
}

// label writes digits and plus signs about a middle, in square dots of the given size.
func (c canvas) label(middle point, text string, dot int, paint color.RGBA) {
	left, top := int(math.Round(middle.x))-(4*len(text)-1)*dot/2, int(math.Round(middle.y))-5*dot/2
	for i, char := range text {
		for y := range 5 * dot {
			for x := range 3 * dot {
				if glyph(char)>>(14-3*(y/dot)-x/dot)&1 != 0 {
					c.SetRGBA(left+4*dot*i+x, top+y, paint)
				}
			}
		}
	}
}

func mix(from, to color.RGBA, share float64) color.RGBA {
	blend := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
	return color.RGBA{blend(from.R, to.R), blend(from.G, to.G), blend(from.B, to.B), 255}
}

// tones is how one colour of a level is painted.
type tones struct{ face, shadow, text color.RGBA }

func tonesOf(css string) tones {
	face := palette.RGB(css)
	t := tones{face, mix(face, ink, 0.35), paper}
	if palette.LabOf(face).L > 62 {
		t.text = ink
	}
	return t
}
