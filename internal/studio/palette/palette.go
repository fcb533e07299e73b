// Package palette says how a level's colours look, and how far apart they look.
package palette

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/mazznoer/csscolorparser"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/canvas"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Alike is the [Lab.Distance] under which two small cubes are easily taken for each other.
const Alike = 10

// RGB is a CSS colour, made opaque. The rules take any string for a colour, so one that is not CSS
// is given a colour by its hash.
func RGB(css string) color.RGBA { return canvas.CSS(css) }

// Hex writes a colour as CSS.
func Hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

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
		t := (fromR*r + fromG*g + fromB*b) / (fromR + fromG + fromB)
		if t > 216.0/24389 {
			return math.Cbrt(t)
		}
		return (24389.0/27*t + 16) / 116
	}
	x, y, z := response(0.4124, 0.3576, 0.1805), response(0.2126, 0.7152, 0.0722), response(0.0193, 0.1192, 0.9505)
	return Lab{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

// Distance is the CIE 1994 colour difference, in its symmetric form. About 2 can just be seen.
func (p Lab) Distance(q Lab) float64 {
	chromaP, chromaQ := math.Sqrt(p.A*p.A+p.B*p.B), math.Sqrt(q.A*q.A+q.B*q.B)
	chroma, dL, dC, dA, dB := math.Sqrt(chromaP*chromaQ), p.L-q.L, chromaP-chromaQ, p.A-q.A, p.B-q.B
	chromaScale, hueScale := 1+0.045*chroma, 1+0.015*chroma
	return math.Sqrt(dL*dL + dC*dC/(chromaScale*chromaScale) + max(dA*dA+dB*dB-dC*dC, 0)/(hueScale*hueScale))
}

// maxWarnings keeps a picture of very many colours from flooding the terminal.
const maxWarnings = 8

// Warnings names pairs of the cubes' colours that are hard to tell apart, and any that is not CSS.
func Warnings(cells []conveyor.Cell) []string {
	var colors []string
	for _, cube := range cells {
		colors = append(colors, cube.Color)
	}
	slices.Sort(colors)
	colors = slices.Compact(colors)
	looks := make([]Lab, len(colors))
	var warnings []string
	for i, name := range colors {
		if _, err := csscolorparser.Parse(name); err != nil && len(warnings) < maxWarnings {
			warnings = append(warnings, wire.Quote(name)+" is not a CSS colour, and counts as a colour of its own")
		}
		looks[i] = LabOf(RGB(name))
		for j, other := range looks[:i] {
			if d := looks[i].Distance(other); d < Alike && len(warnings) < maxWarnings {
				warning := fmt.Sprintf("the colours %s and %s are hard to tell apart (a difference of %.0f; want %d or more)",
					wire.Quote(colors[j]), wire.Quote(name), math.Floor(d), Alike)
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}

// Nearest is the index of the colour that looks most like c.
func Nearest(c Lab, among []Lab) int {
	nearest := slices.MinFunc(among, func(p, q Lab) int { return cmp.Compare(c.Distance(p), c.Distance(q)) })
	return slices.Index(among, nearest)
}
