// Package render draws Conveyor levels.
package render

import (
	"bytes"
	"context"
	"image"
	"image/gif"
	"image/png"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/canvas"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/palette"
)

// Shooters shown of each column.
const (
	stillDepth     = 12
	animationDepth = 3
)

// An animation runs at twice the speed of play, or faster if it would have too many frames. Delays are
// in hundredths of a second.
const (
	frameDelay = 6
	endDelay   = 120
	minSpeed   = 2
	maxFrames  = 500
)

// PNG draws a level as it begins.
func PNG(config conveyor.Config) ([]byte, error) {
	s, err := conveyor.New(config)
	if err != nil {
		return nil, err
	}
	sc := newScene(s, stillDepth)
	c := canvas.Canvas{RGBA: image.NewRGBA(sc.background.Rect)}
	sc.draw(c, nil)
	return encodePNG(c.RGBA)
}

// Thumbnail is a PNG of a level's picture alone, a pixel to a cube.
func Thumbnail(config conveyor.Config) ([]byte, error) {
	img := image.NewRGBA(image.Rect(0, 0, config.Width, config.Height))
	for _, cube := range config.Cells {
		img.SetRGBA(cube.X, cube.Y, palette.RGB(cube.Color))
	}
	return encodePNG(img)
}

func encodePNG(img image.Image) ([]byte, error) {
	var out bytes.Buffer
	err := png.Encode(&out, img)
	return out.Bytes(), err
}

// GIF animates launches that are made one at a time.
func GIF(ctx context.Context, config conveyor.Config, launches []string) ([]byte, error) {
	end, err := conveyor.Replay(config, launches)
	if err != nil {
		return nil, err
	}
	s, err := conveyor.New(config)
	if err != nil {
		return nil, err
	}
	sc := newScene(s, animationDepth)
	anim := newAnimation(sc)
	interval := max(minSpeed*frameDelay/100.0, end.Seconds/maxFrames) // seconds of play a frame
	var shots []conveyor.Event
	err = studio.Walk(s, launches, func(_ int64, events []conveyor.Event) error {
		for _, e := range events {
			if e.Type == conveyor.EventShot {
				shots = append(shots, e)
			}
		}
		if s.Time() < float64(len(anim.Image))*interval {
			return nil
		}
		const shownShots = 4
		anim.addFrame(shots[max(len(shots)-shownShots, 0):], frameDelay)
		shots = shots[:0]
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	anim.addFrame(nil, endDelay)
	var out bytes.Buffer
	err = gif.EncodeAll(&out, &anim.GIF)
	return out.Bytes(), err
}
