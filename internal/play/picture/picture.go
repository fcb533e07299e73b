// Package picture draws what one seat sees of a game, for models that see and for Python's render.
//
// A picture is made from the seat's wire observation alone, so it shows nothing hidden, and the same
// observation gives the same pixels.
package picture

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

// The size of every picture, in pixels. Video codecs like multiples of 16.
const (
	Width  = 640
	Height = 512
)

// Draw makes an opaque picture of a state of the named game. A game need not have one.
func Draw(name string, state game.State, seat int) (*image.RGBA, error) {
	if seats := state.Shape().Seats; seat < 0 || seat >= seats {
		return nil, fmt.Errorf("seat: found %d, want 0 to %d", seat, seats-1)
	}
	switch name {
	case "wispbind":
		return paint(state.Observe(seat), drawWispbind)
	case "paintvolley":
		return paint(state.Observe(seat), drawPaintVolley)
	case "conveyor":
		return paint(state.Observe(seat), drawConveyor)
	case "intricacy":
		return paint(state.Observe(seat), drawIntricacy)
	case "switchtail":
		return paint(state.Observe(seat), drawSwitchtail)
	}
	return nil, fmt.Errorf("the game %s cannot be drawn as an image; it has only its text picture", wire.Quote(name))
}

// PNG is [Draw], encoded.
func PNG(name string, state game.State, seat int) ([]byte, error) {
	img, err := Draw(name, state, seat)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = png.Encode(&out, img)
	return out.Bytes(), err
}

// paint hands the observation over as JSON, which is the form that every game makes public.
func paint[Seen any](observation any, draw func(*sheet, Seen)) (*image.RGBA, error) {
	var seen Seen
	if err := json.Unmarshal(wire.Marshal(observation), &seen); err != nil {
		return nil, fmt.Errorf("reading the observation to draw it: %w", err)
	}
	s := newSheet()
	draw(s, seen)
	return s.RGBA, nil
}
