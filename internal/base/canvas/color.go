package canvas

import (
	"hash/fnv"
	"image/color"

	"github.com/mazznoer/csscolorparser"
)

// CSS is a CSS colour, made opaque. Any other text is given a colour by its hash.
func CSS(css string) color.RGBA {
	if parsed, err := csscolorparser.Parse(css); err == nil {
		r, g, b, _ := parsed.Clamp().RGBA255()
		return color.RGBA{r, g, b, 255}
	}
	hash := fnv.New32a()
	hash.Write([]byte(css))
	sum := hash.Sum32() * 0x9e3779b1
	return color.RGBA{uint8(sum >> 24), uint8(sum >> 16), uint8(sum >> 8), 255}
}

// Mix is the opaque colour that lies a share of the way, 0 to 1, from one to another.
func Mix(from, to color.RGBA, share float64) color.RGBA {
	blend := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
	return color.RGBA{blend(from.R, to.R), blend(from.G, to.G), blend(from.B, to.B), 255}
}
