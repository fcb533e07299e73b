package pixelart

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/studio/palette"
)

// bands reads an image with a column of four pixels in each colour, and gives the colour that each became.
func bands(t *testing.T, colors []string) (became []string, result Import) {
	img := painted(len(colors), 4, func(x, _ int) color.Color { return palette.RGB(colors[x]) })
	result = read(t, encoded(t, "png", img), Options{Pixel: 1})
	for _, c := range result.Picture.Cells[:len(colors)] {
		became = append(became, c.Color)
	}
	return became, result
}

func TestTheMushroomsTwoRedsBecomeTheCommoner(t *testing.T) {
	got, err := ReadFile("testdata/twins.png", nil, Options{})
	cubes := map[string]int{}
	for _, c := range got.Picture.Cells {
		cubes[c.Color]++
	}
	wantNotes := []string{"merged colours that look alike, from 5 to 4"}
	if err != nil || cubes["#cc0808"] != 37 || !slices.Equal(got.Notes, wantNotes) || got.Warnings != nil {
		t.Errorf("got %v, %q, %q and %v", cubes, got.Notes, got.Warnings, err)
	}
}

func TestOnlyLookAlikesAreMerged(t *testing.T) {
	own := strings.Join(conveyor.Palette(), " ")
	for given, want := range map[string]string{
		"#c82828 #dc2828":                         "#c82828 #c82828",
		"#0000ff #0000cc":                         "#0000ff #0000ff",
		"#ffffff #dddddd":                         "#ffffff #ffffff",
		"#001400 #140014 #000050":                 "#001400 #001400 #000050",
		"#606060 #707070 #848484 #909090 #a8a8a8": "#606060 #606060 #848484 #848484 #a8a8a8",
		own: own,
	} {
		if got, _ := bands(t, strings.Fields(given)); strings.Join(got, " ") != want {
			t.Errorf("%s became %s, want %s", given, got, want)
		}
	}
}

func TestKeptColoursAreTheImagesOwnAndApart(t *testing.T) {
	rng := game.NewRand(0, "colours")
	for range 200 {
		colors, r, g, b := make([]string, 12), rng.Between(40, 195), rng.Between(0, 195), rng.Between(0, 195)
		for i := range colors {
			near := func(channel int) uint8 { return uint8(channel + rng.Between(0, 60)) }
			colors[i] = palette.Hex(color.RGBA{near(r), near(g), near(b), 255})
		}
		became, result := bands(t, colors)
		for i, kept := range became {
			moved := palette.LabOf(palette.RGB(kept)).Distance(palette.LabOf(palette.RGB(colors[i])))
			if !slices.Contains(colors, kept) || moved >= palette.Alike || result.Warnings != nil {
				t.Fatalf("%s became %s, with %q", colors, became, result.Warnings)
			}
		}
	}
}

func TestAPictureInJSONKeepsItsLookAlikesWithAWarning(t *testing.T) {
	got := read(t, []byte(`{"width": 2, "height": 1, "cells": [
		{"x": 0, "y": 0, "color": "#c00808"}, {"x": 1, "y": 0, "color": "#cc0808"}]}`), Options{})
	_, colors := pattern(got.Picture)
	if colors != 2 || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], `"#c00808" and "#cc0808"`) {
		t.Errorf("%d colours, warnings %q", colors, got.Warnings)
	}
}
