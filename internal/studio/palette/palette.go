// Package palette says how a level's colours look, and how far apart they look.
package palette

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/mazznoer/csscolorparser"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/canvas"
	"github.com/playfield/playfield/internal/rules/wire"
)

// RGB is a CSS colour, made opaque. The rules take any string for a colour, so one that is not CSS
// is given a colour by its hash.
func RGB(css string) color.RGBA { return canvas.CSS(css) }

// Hex writes a colour as CSS.
func Hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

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
		if len(warnings) == maxWarnings {
			break
		}
		if _, err := csscolorparser.Parse(name); err != nil {
			warnings = append(warnings, wire.Quote(name)+" is not a CSS colour, and counts as a colour of its own")
		}
		looks[i] = LabOf(RGB(name))
		for j, other := range looks[:i] {
			if d := looks[i].Distance(other); d < Alike && len(warnings) < maxWarnings {
				warning := fmt.Sprintf(
					"the colours %s and %s are hard to tell apart (a difference of %.0f; want %d or more)",
					wire.Quote(colors[j]), wire.Quote(name), math.Floor(d), Alike)
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}
