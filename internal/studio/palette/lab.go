package palette

import (
	"image/color"
	"math"
)

// Alike is the [Lab.Distance] under which two colours are look-alikes. About 2 can be seen where two patches touch,
// but a player matches a small, shaded cube to a shooter across the screen, which takes several times that.
const Alike = 10

// Lab is a colour in CIELAB, under D65. L runs from 0 to 100.
type Lab struct{ L, A, B float64 }

// LabOf converts from sRGB.
func LabOf(c color.RGBA) Lab {
	linear := func(channel uint8) float64 {
		if v := float64(channel) / 255; v > 0.04045 {
			return math.Pow((v+0.055)/1.055, 2.4)
		}
		return float64(channel) / 255 / 12.92
	}
	r, g, b := linear(c.R), linear(c.G), linear(c.B)
	response := func(fromR, fromG, fromB float64) float64 {
		t := (float64(fromR*r) + float64(fromG*g) + float64(fromB*b)) / (fromR + fromG + fromB)
		if t > 216.0/24389 {
			return math.Cbrt(t)
		}
		return (float64(24389.0/27*t) + 16) / 116
	}
	x, y, z := response(0.4124, 0.3576, 0.1805), response(0.2126, 0.7152, 0.0722), response(0.0193, 0.1192, 0.9505)
	return Lab{float64(116*y) - 16, 500 * (x - y), 200 * (y - z)}
}

// Distance is the CIEDE2000 colour difference, which is symmetric and corrects CIELAB's errors in darks, greys and
// blues. It is rounded to a thousandth, since the last bits of a sine differ between processors.
func (p Lab) Distance(q Lab) float64 {
	stretch := 1.5 - vividness((length(p.A, p.B)+length(q.A, q.B))/2)/2
	p.A, q.A = p.A*stretch, q.A*stretch
	chromaP, chromaQ := length(p.A, p.B), length(q.A, q.B)
	hueP := math.Atan2(p.B, p.A)
	turn := math.Remainder(math.Atan2(q.B, q.A)-hueP, 2*math.Pi)
	chroma, hue := (chromaP+chromaQ)/2, math.Mod((hueP+turn/2)/degree+360, 360)

	wave := func(height, times, shift float64) float64 {
		return float64(height * math.Cos((float64(times*hue)+shift)*degree))
	}
	hueWeight := 1 - wave(0.17, 1, -30) + wave(0.24, 2, 0) + wave(0.32, 3, 6) - wave(0.20, 4, -63)
	offMiddle := square((p.L+q.L)/2 - 50)
	dL := (q.L - p.L) / (1 + 0.015*offMiddle/math.Sqrt(20+offMiddle))
	dC := (chromaQ - chromaP) / (1 + float64(0.045*chroma))
	dH := 2 * math.Sqrt(chromaP*chromaQ) * math.Sin(turn/2) / (1 + float64(0.015*chroma*hueWeight))
	blueTilt := 2 * vividness(chroma) * math.Sin(60*degree*math.Exp(-square((hue-275)/25)))
	return math.Round(1000*math.Sqrt(square(dL)+square(dC)+square(dH)-float64(blueTilt*dC*dH))) / 1000
}

// Near reports whether the colours are less than a distance apart. Most pairs are settled by lightness alone, of
// which [Lab.Distance] counts at least 1 in 1.75.
func (p Lab) Near(q Lab, distance float64) bool {
	return math.Abs(p.L-q.L) < 1.75*distance && p.Distance(q) < distance
}

// Nearest is the index of the first colour that looks most like c.
func Nearest(c Lab, among []Lab) (nearest int) {
	least := math.Inf(1)
	for i, other := range among {
		if c.Near(other, least) {
			nearest, least = i, c.Distance(other)
		}
	}
	return nearest
}

const degree = math.Pi / 180

// vividness runs from 0 for a grey to 1 for a strong colour.
func vividness(chroma float64) float64 {
	c := chroma / 25
	seventh := float64(square(c*c*c) * c)
	return math.Sqrt(seventh / (seventh + 1))
}

func length(a, b float64) float64 { return math.Sqrt(square(a) + square(b)) }

func square(v float64) float64 { return float64(v * v) }
