package render

import (
	"image/color"
	"math"

	"github.com/playfield/playfield/internal/base/canvas"
	"github.com/playfield/playfield/internal/studio/palette"
)

// glyph is the bitmap of a digit or a plus sign, three dots by five. Each octal digit is a row, from the top.
func glyph(char rune) uint {
	if char == '+' {
		return 0o02720
	}
	digits := [...]uint{0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717}
	return digits[char-'0']
}

// label writes digits and plus signs about a middle, in square dots of the given size. A font's
// smooth edges would use up the colours of a GIF.
func label(c canvas.Canvas, middle canvas.Point, text string, dot int, paint color.RGBA) {
	left, top := int(math.Round(middle.X))-(4*len(text)-1)*dot/2, int(math.Round(middle.Y))-5*dot/2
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

// tones is how one colour of a level is painted.
type tones struct{ face, shadow, text color.RGBA }

func tonesOf(css string) tones {
	face := palette.RGB(css)
	t := tones{face, canvas.Mix(face, ink, 0.35), paper}
	if palette.LabOf(face).L > 62 {
		t.text = ink
	}
	return t
}
