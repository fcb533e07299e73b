package render

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"testing"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/studio/palette"
)

func smallLevel(t *testing.T) (conveyor.Level, *scene) {
	level, err := conveyor.Generate(t.Context(), conveyor.GenerateOptions{Width: 6, Height: 5, Ammo: []int{4, 8}, Links: 1})
	if err != nil {
		t.Fatal(err)
	}
	s, err := conveyor.New(level.Config)
	if err != nil {
		t.Fatal(err)
	}
	return level, newScene(s, stillDepth)
}

func wantCubes(t *testing.T, img image.Image, level conveyor.Level, sc *scene, want func(conveyor.Cell) color.RGBA) {
	t.Helper()
	for _, cube := range level.Config.Cells {
		middle := sc.onBoard(float64(cube.X)+0.5, float64(cube.Y)+0.5)
		if got := color.RGBAModel.Convert(img.At(int(middle.X), int(middle.Y))); got != want(cube) {
			t.Fatalf("%+v is drawn in %v", cube, got)
		}
	}
}

func ownColor(cube conveyor.Cell) color.RGBA { return palette.RGB(cube.Color) }

func TestAPNGShowsEveryCube(t *testing.T) {
	level, sc := smallLevel(t)
	data, err := PNG(level.Config)
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	wantCubes(t, img, level, sc, ownColor)
}

func TestAGIFGoesFromThePictureToAnEmptyBoard(t *testing.T) {
	level, sc := smallLevel(t)
	data, err := GIF(t.Context(), level.Config, level.Solution)
	if err != nil {
		t.Fatal(err)
	}
	animation, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil || len(animation.Image) < len(level.Solution) {
		t.Fatalf("too few frames, or %v", err)
	}
	wantCubes(t, animation.Image[0], level, sc, ownColor)
	screen := image.NewRGBA(animation.Image[0].Rect)
	for _, frame := range animation.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	wantCubes(t, screen, level, sc, func(conveyor.Cell) color.RGBA { return well })
}
