package conveyor

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor/internal/art"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Picture is a board of cubes with no shooters yet.
type Picture struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Cells  []Cell `json:"cells"`
}

// UnmarshalJSON reads a picture and checks it. An unknown field is an error.
func (p *Picture) UnmarshalJSON(data []byte) error { return decoded(data, p, (*Picture).describe) }

func (p *Picture) describe(f form) {
	f.object("width", "height", "cells")
	describeCubes(f, &p.Width, &p.Height, &p.Cells)
}

// Palette returns twelve cube colours that are easy to tell apart, as CSS hex strings.
func Palette() []string {
	return []string{
		"#e5383b", "#ff8c2b", "#ffd93b", "#9be04a", "#1f9d55", "#3fd4d9", // red, orange, yellow, lime, green, cyan
		"#2f6fed", "#9a45d6", "#ff8fc7", "#8f5536", "#2b2d4a", "#fff4dc", // blue, purple, pink, brown, navy, cream
	}
}

// Style is a kind of generated picture.
type Style string

// The styles.
const (
	Sprite  Style = "sprite"  // a mirrored figure with an outline
	Blobs   Style = "blobs"   // patches of colour
	Rings   Style = "rings"   // bands about the middle
	Stripes Style = "stripes" // straight bands
)

// Styles lists the styles.
func Styles() []Style { return []Style{Sprite, Blobs, Rings, Stripes} }

// PictureOptions says what [NewPicture] draws.
type PictureOptions struct {
	Seed    uint32   `json:"seed"`
	Width   int      `json:"width"`             // 4 to 64
	Height  int      `json:"height"`            // 4 to 64
	Colors  int      `json:"colors,omitempty"`  // 2 to 12; default 4
	Style   Style    `json:"style,omitempty"`   // default Sprite
	Palette []string `json:"palette,omitempty"` // to draw from, at least Colors of them; default Palette()
	Fill    *bool    `json:"fill,omitempty"`    // put a ground round a sprite; default true
}

const (
	minDrawnSide   = 4
	maxDrawnColors = 12
	defaultColors  = 4
)

func (o *PictureOptions) check(f form) {
	f.whole("width", &o.Width, minDrawnSide, maxSide)
	f.whole("height", &o.Height, minDrawnSide, maxSide)
	f.optionalWhole("colors", &o.Colors, 2, maxDrawnColors)
	optionalOneOf(f, "style", &o.Style, Styles()...)
	if o.Palette == nil {
		return
	}
	listOf(f, "palette", &o.Palette, cmp.Or(o.Colors, defaultColors), maxSide*maxSide, func(form, *string) {})
	for i := 0; i < len(o.Palette) && f.Err() == nil; i++ {
		name := fmt.Sprintf("palette[%d]", i)
		f.text(name, &o.Palette[i])
		if slices.Index(o.Palette, o.Palette[i]) < i {
			f.Field(name).Failf("found %s again, want each colour once", wire.Quote(o.Palette[i]))
		}
	}
}

// NewPicture draws a picture; the same options always give the same one. It uses every one of its
// colours, unless it is a sprite with too few cells to mirror them all.
func NewPicture(options PictureOptions) (Picture, error) {
	if err := checked(options.check); err != nil {
		return Picture{}, err
	}
	rng := game.NewRand(uint64(options.Seed), "conveyor picture")
	width, height, colors := options.Width, options.Height, cmp.Or(options.Colors, defaultColors)
	palette := slices.Clone(options.Palette)
	if palette == nil {
		palette = Palette()
	}
	rng.Shuffle(len(palette), func(i, j int) { palette[i], palette[j] = palette[j], palette[i] })

	var grid art.Grid
	switch cmp.Or(options.Style, Sprite) {
	case Sprite:
		fill := valueOr(options.Fill, true)
		grid = art.Sprite(&rng, width, height, colors, fill)
		castSprite(palette, colors, fill)
	case Blobs:
		grid = art.Blobs(&rng, width, height, colors)
	case Rings:
		grid = art.Rings(&rng, width, height, colors)
	case Stripes:
		grid = art.Stripes(&rng, width, height, colors)
	}
	picture := Picture{width, height, make([]Cell, 0, len(grid.Cells))}
	for i, color := range grid.Cells {
		if color != art.Empty {
			picture.Cells = append(picture.Cells, Cell{X: i % width, Y: i / width, Color: palette[color]})
		}
	}
	return picture, nil
}

// castSprite orders a shuffled palette for a sprite: the darkest colour is its ink, the lightest its
// face, and the ground stands out from its body.
func castSprite(palette []string, colors int, fill bool) {
	cast := func(role int, among []string, merit func(color string) int) {
		best := slices.Index(palette, slices.MaxFunc(among, func(a, b string) int { return merit(a) - merit(b) }))
		palette[role], palette[best] = palette[best], palette[role]
	}
	cast(art.Ink, palette, func(color string) int { return -brightness(color) })
	ground := art.Ground(colors)
	if colors > art.Light && (!fill || ground > art.Light) {
		cast(art.Light, palette[art.Body:], brightness)
	}
	if fill && ground > art.Body {
		body := brightness(palette[art.Body])
		cast(ground, palette[ground:min(ground+3, len(palette))], func(color string) int {
			r, g, b := channels(color)
			return max(brightness(color)-body, body-brightness(color)) + max(r, g, b) // a vivid one
		})
	}
}

// channels reads a #rrggbb colour. Any other is taken for a middle grey.
func channels(color string) (r, g, b int) {
	digits, isHex := strings.CutPrefix(color, "#")
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if !isHex || len(digits) != 6 || err != nil {
		rgb = 0x808080
	}
	return int(rgb >> 16), int(rgb >> 8 & 0xff), int(rgb & 0xff)
}

// brightness is a colour's luma, from 0 to 255.
func brightness(color string) int {
	r, g, b := channels(color)
	return (299*r + 587*g + 114*b) / 1000
}

// PictureFromRows reads a picture from rows of characters, the top row first. Each character names
// a colour of the palette, but "." and " " are empty cells. The widest row sets the width.
func PictureFromRows(rows []string, palette map[rune]string) (Picture, error) {
	picture := Picture{Height: len(rows)}
	for _, row := range rows {
		picture.Width = max(picture.Width, utf8.RuneCountInString(row))
	}
	if min(picture.Width, picture.Height) < 1 || max(picture.Width, picture.Height) > maxSide {
		return Picture{}, fmt.Errorf("rows: found %d × %d cells, want 1 to %d a side", picture.Width, picture.Height, maxSide)
	}
	picture.Cells = []Cell{}
	for y, row := range rows {
		for x, char := range []rune(row) {
			if char == '.' || char == ' ' {
				continue
			}
			if palette[char] == "" {
				return Picture{}, fmt.Errorf(`rows[%d][%d]: found %q, want ".", a space or a character of the palette`,
					y, x, string(char))
			}
			picture.Cells = append(picture.Cells, Cell{X: x, Y: y, Color: palette[char]})
		}
	}
	return picture, nil
}
