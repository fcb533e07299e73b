package pixelart

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"reflect"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
)

// padded puts art on a canvas, with margins at the left, top, right and bottom.
func padded(art image.Image, canvas color.Color, margins [4]int) *image.NRGBA {
	box := art.Bounds().Sub(art.Bounds().Min).Add(image.Pt(margins[0], margins[1]))
	img := painted(box.Max.X+margins[2], box.Max.Y+margins[3], func(int, int) color.Color { return canvas })
	draw.Draw(img, box, art, art.Bounds().Min, draw.Over)
	return img
}

// trimmed is a picture without its empty rows and columns at the sides.
func trimmed(p conveyor.Picture) conveyor.Picture {
	var box image.Rectangle
	for _, c := range p.Cells {
		box = box.Union(image.Rect(c.X, c.Y, c.X+1, c.Y+1))
	}
	out := conveyor.Picture{Width: box.Dx(), Height: box.Dy()}
	for _, c := range p.Cells {
		c.X, c.Y = c.X-box.Min.X, c.Y-box.Min.Y
		out.Cells = append(out.Cells, c)
	}
	return out
}

// drawing reads rows of digits, which index the game's palette. A dot is an empty cell.
func drawing(text string) conveyor.Picture {
	rows := strings.Fields(text)
	p := conveyor.Picture{Width: len(rows[0]), Height: len(rows)}
	for y, row := range rows {
		for x, digit := range row {
			if digit != '.' {
				p.Cells = append(p.Cells, conveyor.Cell{X: x, Y: y, Color: conveyor.Palette()[digit-'0']})
			}
		}
	}
	return p
}

var tile = drawing("01234601 46012346 23460123 60123460 34601234 12346012")

func wantCubes(t *testing.T, name string, got Import, want conveyor.Picture) {
	t.Helper()
	if p := trimmed(got.Picture); !reflect.DeepEqual(p, trimmed(want)) {
		t.Errorf("%s: got %d cubes in %d × %d, want %d; %q",
			name, len(p.Cells), p.Width, p.Height, len(want.Cells), got.Notes)
	}
}

func TestTheMushroomHasACubeForEachSquare(t *testing.T) {
	got, err := ReadFile("testdata/margin.png", nil, Options{})
	if p := got.Picture; err != nil || len(p.Cells) != 99 || p.Width != 15 || p.Height != 13 {
		t.Errorf("got %d cubes in %d × %d, and %v", len(p.Cells), p.Width, p.Height, err)
	}
}

func TestAnEmptyMarginHasNoSayInTheGrid(t *testing.T) {
	rng := game.NewRand(0, "margins")
	for seed := range uint32(120) {
		want := sprite(t, seed, seed%3 == 0)
		scale := []float64{1, 2, 2.5, 3, 7, 2 + float64(rng.Between(10, 900))/100}[rng.Between(0, 5)]
		var margins [4]int
		for i := range margins {
			margins[i] = rng.Between(0, []int{3, 20, 200}[seed%5%3])
		}
		img := padded(enlarged(want, scale), color.Transparent, margins)
		for i := 0; i < len(img.Pix); i += 4 {
			if img.Pix[i+3] == 0 {
				img.Pix[i] = uint8(rng.Between(0, 255)) // a colour that nobody sees
			}
		}
		data := encoded(t, []string{"png", "gif"}[seed%2], img)
		wantCubes(t, fmt.Sprint(seed, " at ", scale, " in ", margins), read(t, data, Options{}), want)
	}
}

func TestArtOfFewEdgesIsFound(t *testing.T) {
	for _, text := range []string{"..0.. ..0.. 00000 ..0.. ..0..", "000000 0....0 0....0 000000", "00111 00111 22222"} {
		for _, scale := range []float64{4, 9, 24.2} {
			img := padded(enlarged(drawing(text), scale), color.Transparent, [4]int{5, 2, 7, 3})
			wantCubes(t, fmt.Sprint(text, " at ", scale), read(t, encoded(t, "png", img), Options{}), drawing(text))
		}
	}
}

func TestArtThatWasCroppedAndThenPaddedKeepsItsSquares(t *testing.T) {
	img := padded(enlarged(tile, 8).SubImage(image.Rect(6, 3, 58, 43)), color.Transparent, [4]int{9, 9, 9, 9})
	wantCubes(t, "tile", read(t, encoded(t, "png", img), Options{}), tile)
}

func TestAPlainMarginOffTheGridMakesNoCubes(t *testing.T) {
	for _, scale := range []float64{2, 5, 8, 11.3} {
		for _, margins := range [][4]int{{3, 1, 7, 9}, {0, 0, 13, 3}, {301, 150, 77, 203}} {
			img, name := padded(enlarged(tile, scale), color.White, margins), fmt.Sprint(scale, " in ", margins)
			wantCubes(t, name, read(t, encoded(t, "png", img), Options{}), tile)
			if scale < 8 {
				continue
			}
			if got := read(t, encoded(t, "jpeg", img), Options{}); got.Picture.Width != 8 || got.Picture.Height != 6 {
				t.Errorf("a JPEG at %s: got %d × %d, %q", name, got.Picture.Width, got.Picture.Height, got.Notes)
			}
		}
	}
}

func TestAPlainMarginStaysIfItIsPartOfTheArt(t *testing.T) {
	diamond := drawing("...00... ..0110.. .011110. 01111110 .011110. ..0110.. ...00...")
	for name, c := range map[string]struct {
		art           conveyor.Picture
		margin, width int
	}{
		"whole squares":  {tile, 12, 12},
		"a ground":       {diamond, 4, 10},
		"mostly nothing": {diamond, 40, 8},
	} {
		img := padded(enlarged(c.art, 6), color.White, [4]int{c.margin, c.margin, c.margin, c.margin})
		if got := read(t, encoded(t, "png", img), Options{}); got.Picture.Width != c.width {
			t.Errorf("%s: got a width of %d, want %d", name, got.Picture.Width, c.width)
		}
	}
}

func TestArtThatIsNotEnlargedStaysSo(t *testing.T) {
	block := func(side int) image.Image { return enlarged(drawing("0"), float64(side)) }
	outlined := padded(enlarged(tile, 2), color.Black, [4]int{1, 1, 1, 1})
	faint := painted(16, 16, func(x, y int) color.Color { return color.Gray{uint8((x/4+y/8)%2*150 + (x*y+x)%3*9)} })
	for name, c := range map[string]struct {
		img   image.Image
		width int
	}{
		"on a large plain canvas": {padded(enlarged(tile, 1), color.White, [4]int{246, 248, 250, 250}), 8},
		"a block in a margin":     {padded(block(8), color.Transparent, [4]int{4, 4, 4, 4}), 16},
		"one colour":              {block(128), 64},
		"a thin outline":          {padded(outlined, color.Transparent, [4]int{2, 2, 2, 2}), 22},
		"faint texture on blocks": {faint, 16},
	} {
		if got := read(t, encoded(t, "png", c.img), Options{}); got.Picture.Width != c.width {
			t.Errorf("%s: got a width of %d, want %d; %q", name, got.Picture.Width, c.width, got.Notes)
		}
	}
}

func TestRaggedEdgesKeepTheirGrid(t *testing.T) {
	rng := game.NewRand(0, "ragged")
	for seed := range uint32(4) {
		want := sprite(t, seed, false)
		clean := padded(enlarged(want, 12.4), color.Transparent, [4]int{5, 17, 30, 8})
		img := painted(clean.Rect.Dx(), clean.Rect.Dy(), func(x, y int) color.Color {
			return clean.At(x+rng.Between(-1, 1), y+rng.Between(-1, 1))
		})
		wantCubes(t, fmt.Sprint(seed), read(t, encoded(t, "png", img), Options{}), want)
	}
}

func TestAFaintSpeckDoesNotSplitTheSquares(t *testing.T) {
	img := enlarged(tile, 12)
	speck := img.NRGBAAt(4, 4)
	speck.B += 3
	draw.Draw(img, image.Rect(4, 4, 8, 8), image.NewUniform(speck), image.Point{}, draw.Src)
	wantCubes(t, "tile", read(t, encoded(t, "png", img), Options{}), tile)
}

func TestLinesThatSplitAPixelMayFallToEitherSide(t *testing.T) {
	art := enlarged(sprite(t, 1, true), 1)
	square := func(pixel int) int { return (2*pixel + pixel/5%2) / 5 } // 2.5 pixels, rounded down and up by turns
	img := painted(50, 40, func(x, y int) color.Color { return art.At(square(x), square(y)) })
	wantCubes(t, "at 2.5", read(t, encoded(t, "png", img), Options{}), sprite(t, 1, true))
}

func TestAGivenScaleLinesUpWithTheArt(t *testing.T) {
	want := drawing("01 2.")
	img := padded(enlarged(want, 6), color.Transparent, [4]int{3, 2, 0, 7})
	wantCubes(t, "--pixel 6", read(t, encoded(t, "png", img), Options{Pixel: 6}), want)
}
