package pixelart

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/studio/palette"
)

func sprite(t testing.TB, seed uint32, fill bool) conveyor.Picture {
	picture, err := conveyor.NewPicture(conveyor.PictureOptions{Seed: seed, Width: 20, Height: 16, Colors: 5, Fill: &fill})
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// enlarged scales a picture by nearest neighbour.
func enlarged(p conveyor.Picture, scale float64) *image.NRGBA {
	small := image.NewNRGBA(image.Rect(0, 0, p.Width, p.Height))
	for _, c := range p.Cells {
		small.Set(c.X, c.Y, palette.RGB(c.Color))
	}
	return painted(int(float64(p.Width)*scale), int(float64(p.Height)*scale), func(x, y int) color.Color {
		return small.At(int((float64(x)+0.5)/scale), int((float64(y)+0.5)/scale))
	})
}

func painted(width, height int, at func(x, y int) color.Color) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.Set(i%width, i/width, at(i%width, i/width))
	}
	return img
}

func encoded(t testing.TB, format string, img image.Image) []byte {
	var out bytes.Buffer
	var err error
	switch format {
	case "png":
		err = png.Encode(&out, img)
	case "jpeg":
		err = jpeg.Encode(&out, img, &jpeg.Options{Quality: 80})
	default:
		colors := color.Palette{color.Transparent}
		for _, css := range conveyor.Palette() {
			colors = append(colors, palette.RGB(css))
		}
		paletted := image.NewPaletted(img.Bounds(), colors)
		draw.Draw(paletted, paletted.Rect, img, image.Point{}, draw.Src)
		err = gif.Encode(&out, paletted, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func read(t *testing.T, data []byte, options Options) Import {
	t.Helper()
	result, err := Read(data, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// pattern numbers the colours as they come, so that pictures can be compared but for their tints.
func pattern(p conveyor.Picture) (string, int) {
	var colors []string
	text := fmt.Append(nil, p.Width, "x", p.Height)
	for _, c := range p.Cells {
		if !slices.Contains(colors, c.Color) {
			colors = append(colors, c.Color)
		}
		text = fmt.Append(text, " ", c.X, c.Y, slices.Index(colors, c.Color))
	}
	return string(text), len(colors)
}

func wantPattern(t *testing.T, name string, got Import, want conveyor.Picture) {
	t.Helper()
	gotPattern, colors := pattern(got.Picture)
	if wanted, _ := pattern(want); gotPattern != wanted {
		t.Errorf("%s: got another picture, of %d × %d in %d colours; %q", name, got.Picture.Width, got.Picture.Height, colors, got.Notes)
	}
}

func TestEnlargedArtComesBackExactly(t *testing.T) {
	for seed := range uint32(6) {
		want := sprite(t, seed, seed%2 == 0)
		for _, scale := range []float64{1, 2, 3, 8, 3.75, 6.25, 12.5} {
			for _, format := range []string{"png", "gif"} {
				if got := read(t, encoded(t, format, enlarged(want, scale)), Options{}); !reflect.DeepEqual(got.Picture, want) || got.Warnings != nil {
					t.Errorf("seed %d, %s at %v: got %d × %d, %q", seed, format, scale, got.Picture.Width, got.Picture.Height, got.Notes)
				}
			}
		}
	}
}

func TestCompressedArtKeepsItsPattern(t *testing.T) {
	for seed := range uint32(8) {
		for _, scale := range []float64{8, 10, 12.5} {
			want := sprite(t, seed, true)
			wantPattern(t, fmt.Sprint(seed, " at ", scale), read(t, encoded(t, "jpeg", enlarged(want, scale)), Options{}), want)
		}
	}
}

func TestCroppedArtKeepsItsGrid(t *testing.T) {
	want := sprite(t, 1, true)
	wantPattern(t, "cropped", read(t, encoded(t, "png", enlarged(want, 8).SubImage(image.Rect(3, 5, 158, 127))), Options{}), want)
}

func TestArtOnALargeEmptyCanvasComesBackExactly(t *testing.T) {
	want := sprite(t, 1, true)
	for _, scale := range []float64{1, 3} {
		for _, side := range []int{256, 512} {
			canvas, art := image.NewNRGBA(image.Rect(0, 0, side, side)), enlarged(want, scale)
			draw.Draw(canvas, art.Rect.Add(image.Pt(120, 126)), art, image.Point{}, draw.Src)
			if got := read(t, encoded(t, "png", canvas), Options{}); !reflect.DeepEqual(got.Picture, want) {
				t.Errorf("at %v on %d: got %d × %d, %q", scale, side, got.Picture.Width, got.Picture.Height, got.Notes)
			}
		}
	}
}

// The files hold one sprite, as other programs than Go's encoder write it.
func TestEveryKindOfPNGReadsAlike(t *testing.T) {
	paths, _ := filepath.Glob("testdata/sprite-*.png")
	want, err := ReadFile("testdata/sprite.json", nil, Options{})
	if err != nil || len(paths) < 5 {
		t.Fatalf("found %d images, and %v", len(paths), err)
	}
	for _, path := range paths {
		if got, err := ReadFile(path, nil, Options{}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", path, got, err)
		}
	}
}

func TestStrayShadesAreMerged(t *testing.T) {
	for _, scale := range []float64{1, 5} {
		want, rng := sprite(t, 2, false), game.NewRand(0, "noise")
		img := enlarged(want, scale)
		for i, channel := range img.Pix {
			img.Pix[i] = uint8(min(max(int(channel)+rng.Between(-6, 6), 0), 255))
		}
		wantPattern(t, fmt.Sprint("noise at ", scale), read(t, encoded(t, "png", img), Options{}), want)
	}
}

func TestAPhotographIsFittedAndReduced(t *testing.T) {
	gradient := func(x, y int) color.Color { return color.RGBA{uint8(x * 255 / 300), uint8(y), uint8(x * y / 240), 255} }
	data := encoded(t, "jpeg", painted(300, 200, gradient))
	for options, want := range map[Options][3]int{
		{}:                      {64, 43, 12},
		{Height: 10, Colors: 3}: {15, 10, 3},
		{Pixel: 10, Colors: 2}:  {30, 20, 2},
	} {
		p := read(t, data, options).Picture
		if _, colors := pattern(p); [3]int{p.Width, p.Height, colors} != want {
			t.Errorf("%+v: got %d × %d in %d colours, want %v", options, p.Width, p.Height, colors, want)
		}
	}
}

func TestASmallImageOfPlainBlocksIsLeftAsItIs(t *testing.T) {
	img := painted(12, 12, func(x, _ int) color.Color { return color.Gray{uint8(x / 6 * 255)} })
	if p := read(t, encoded(t, "png", img), Options{}).Picture; p.Width != 12 {
		t.Errorf("got a width of %d", p.Width)
	}
}

func TestAJPEGIsTurnedUpright(t *testing.T) {
	// The stored image is white in its top left corner alone.
	stored := encoded(t, "jpeg", painted(48, 32, func(x, y int) color.Color { return color.Gray{uint8(255 * (1 - min(x/16+y/16, 1)))} }))
	for i, want := range []string{"3 0 0", "3 2 0", "3 2 1", "3 0 1", "2 0 0", "2 1 0", "2 1 2", "2 0 2"} {
		exif := "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" +
			string(rune(i+1)) + "\x00\x00\x00\x00\x00\x00"
		p := read(t, slices.Concat(stored[:2], []byte(exif), stored[2:]), Options{Pixel: 16}).Picture
		white := p.Cells[slices.IndexFunc(p.Cells, func(c conveyor.Cell) bool { return palette.RGB(c.Color).R > 128 })]
		if got := fmt.Sprint(p.Width, white.X, white.Y); got != want {
			t.Errorf("orientation %d: the width and the white cell are %s, want %s", i+1, got, want)
		}
	}
}

func TestBadFilesAreRefusedByTheirCause(t *testing.T) {
	blank := encoded(t, "png", image.NewNRGBA(image.Rect(0, 0, 5, 5)))
	// A header alone: to decode it would give another error.
	claiming := func(width, height uint32) []byte {
		header := slices.Clone(blank[:33])
		binary.BigEndian.PutUint32(header[16:], width)
		binary.BigEndian.PutUint32(header[20:], height)
		binary.BigEndian.PutUint32(header[29:], crc32.ChecksumIEEE(header[12:29]))
		return header
	}
	photo := encoded(t, "jpeg", image.NewGray(image.Rect(0, 0, 8, 8)))
	scan := bytes.Index(photo, []byte("\xff\xda"))
	endless := slices.Concat(photo[:scan], bytes.Repeat(photo[scan:len(photo)-2], 65), photo[len(photo)-2:])
	for want, data := range map[string][]byte{
		"found an image of 4097 × 5 pixels, want 1 to 4096 a side": claiming(4097, 5),
		"found an image of 50000 × 50000 pixels":                   claiming(50_000, 50_000),
		"found a JPEG of 65 scans, want at most 64":                endless,
		"found a WebP image":                                       []byte("RIFF\x9a\x00\x00\x00WEBPVP8X"),
		"found an empty file":                                      nil,
		"line 1 is not UTF-8":                                      []byte("{\"caf\xe9\": 1}"),
		"found only transparent cells":                             blank,
		"the png image is damaged":                                 blank[:45],
		"want a PNG, GIF or JPEG":                                  []byte("BM\x00\x01\x02"),
		`unknown field "cels" (did you mean "cells"?)`:             []byte(`{"cels": []}`),
	} {
		if _, err := Read(data, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, format := range []string{"png", "gif", "jpeg"} {
		f.Add(encoded(f, format, enlarged(sprite(f, 0, false), 2)))
	}
	paths, _ := filepath.Glob("testdata/sprite*")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Add([]byte(`{"width": 1, "height": 1, "cells": [{"x": 0, "y": 0, "color": "hsl(1 2% 3%)"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if header, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && header.Width*header.Height > 1<<16 {
			return
		}
		if got, err := Read(data, Options{}); err == nil {
			options := conveyor.GenerateOptions{
				Picture:  &got.Picture,
				Ammo:     []int{999},
				Attempts: 1,
				Rules:    conveyor.Rules{LineOfFire: conveyor.FirstMatch},
			}
			if _, err := conveyor.Generate(t.Context(), options); err != nil && !errors.Is(err, conveyor.ErrNoLevel) {
				t.Fatal(err)
			}
		}
	})
}

func FuzzOrientation(f *testing.F) {
	f.Add([]byte("\xff\xe1\x00\x1eExif\x00\x00II\x2a\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if got := orientation(append([]byte{0xff, 0xd8}, data...)); got < 1 || got > 8 {
			t.Fatal(got)
		}
	})
}
