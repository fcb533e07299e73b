// Package starttest tries a game's Start with what a remote caller can do: send any options, and leave.
package starttest

import (
	"context"
	"errors"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

// countdown is a context that ends when it has been asked often enough, and so at the same point
// of the work on any machine.
type countdown struct {
	context.Context
	left int // calls of Err before it ends; once negative, it counts the calls since
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

// Leave ends the context at points all through a start, down to the last. Each time the start must
// give the context's error, and must do so at once.
func Leave(t *testing.T, g game.Game, setup game.Setup) {
	t.Helper()
	const plenty, unwinding = 1 << 30, 12
	whole := &countdown{t.Context(), plenty}
	if _, err := g.Start(whole, setup); err != nil || whole.left == plenty {
		t.Fatalf("%.80s: got %v, or the context was never asked", setup.Options, err)
	}
	looks := plenty - whole.left
	for _, after := range []int{0, looks / 16, looks / 4, looks - 1} {
		ctx := &countdown{t.Context(), after}
		if _, err := g.Start(ctx, setup); !errors.Is(err, context.Canceled) || ctx.left < -unwinding {
			t.Errorf("%.80s, left after %d looks of %d: got %v, %d looks later", setup.Options, after, looks, err, -ctx.left)
		}
	}
}

// Fuzz checks that whatever options start a game give one that can be shown, saved and played.
func Fuzz(f *testing.F, g game.Game, samples ...string) {
	f.Helper()
	for _, options := range samples {
		f.Add([]byte(options))
	}
	f.Fuzz(func(t *testing.T, options []byte) {
		const looks, steps = 3000, 40
		state, err := g.Start(&countdown{t.Context(), looks}, game.Setup{Seed: 1, Options: options})
		if err != nil {
			return
		}
		rng, features := game.NewRand(1, "fuzz"), make([]float32, state.Shape().Features)
		for i := 0; i < steps && !state.Over(); i++ {
			legal := state.Legal(nil)
			move := game.Move{Action: legal[rng.IntN(len(legal))], Count: 1}
			if back, err := state.ParseMove(state.FormatMove(move)); err != nil || back != move {
				t.Fatalf("%s reads back as %+v, %v", state.FormatMove(move), back, err)
			}
			if err := state.Step(move.Action); err != nil {
				t.Fatalf("step %d: %v", i, err)
			}
		}
		state.Features(0, features)
		loaded, err := g.Load(state.Snapshot(nil))
		if err != nil || loaded.Text(0) != state.Text(0) ||
			string(wire.Marshal(loaded.Observe(0))) != string(wire.Marshal(state.Observe(0))) {
			t.Fatalf("its snapshot gives %v, or another state", err)
		}
	})
}
