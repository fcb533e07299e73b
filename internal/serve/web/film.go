package web

import (
	"context"
	"iter"
	"slices"

	"github.com/playfield/playfield/game"
)

const (
	maxSteps = 4_000_000 // in a film
	maxKeys  = 512       // states kept to seek from
	keyBytes = 16 << 20  // for all of them, as snapshots
)

// film is a game as single steps, divided into frames.
type film struct {
	page    *page
	steps   []game.Action
	ends    []int32      // by frame, the steps taken
	keys    []game.State // at every stride-th frame
	stride  int
	keySize int // bytes
}

// camera is a state that films the steps taken on it.
type camera struct {
	game.State
	*film
	ctx  context.Context
	idle game.Move // the clock's, as the frame began
}

func (c *camera) Step(a game.Action) (err error) {
	if len(c.steps) >= maxSteps || c.ctx.Err() != nil {
		return game.Refusal("too_long_to_show")
	}
	if c.page.Unfold == nil || !slices.Contains(c.Legal(nil), a) {
		return c.shoot(a)
	}
	c.page.Unfold(c.State, a, func(part game.Action) {
		if stepErr := c.shoot(part); err == nil {
			err = stepErr
		}
	})
	return err
}

// shoot takes a step. A frame ends once every seat has moved, but holds as many idle steps as a tick of the clock.
func (c *camera) shoot(a game.Action) error {
	if c.open() == 0 {
		c.idle, _ = c.page.idle(c.State)
	}
	if err := c.State.Step(a); err != nil {
		return err
	}
	c.steps = append(c.steps, a)
	if c.Turn() == 0 && (a != c.idle.Action || c.open() >= c.idle.Count) {
		c.endFrame()
	}
	return nil
}

// open counts the steps that no frame holds yet.
func (f *film) open() int { return len(f.steps) - int(f.ends[len(f.ends)-1]) }

func (f *film) endFrame() {
	if f.open() > 0 {
		f.ends = append(f.ends, int32(len(f.steps)))
	}
}

// advance takes a state from the frame before n to n, and gives the steps.
func (f *film) advance(s game.State, n int) []game.Action {
	steps := f.steps[f.ends[n-1]:f.ends[n]]
	for _, a := range steps {
		_ = s.Step(a) // each was taken from this very state
	}
	return steps
}

// index keeps states to seek from, and gives the graph.
func (f *film) index(ctx context.Context, s game.State) (graph [][]int) {
	f.keySize = 1<<10 + len(s.Snapshot(nil))
	f.stride = max(maxChunkFrames, len(f.ends)/min(maxKeys, keyBytes/f.keySize+1)+1)
	picks := graphFrames(len(f.ends))
	for n := 0; n < len(f.ends) && ctx.Err() == nil; n++ {
		if n > 0 {
			f.advance(s, n)
		}
		if n%f.stride == 0 {
			f.keys = append(f.keys, s.Clone(nil))
		}
		if n == picks[len(graph)] {
			graph = append(graph, scoresOf(s))
		}
	}
	return graph
}

// bytes is about how much memory the film takes.
func (f *film) bytes() int { return 4*(cap(f.steps)+cap(f.ends)) + len(f.keys)*f.keySize }

// from gives the frames from one on. They stop early if the context ends.
func (f *film) from(ctx context.Context, first int) iter.Seq[frame] {
	return func(yield func(frame) bool) {
		key := max(first-1, 0) / f.stride
		m := moment{State: f.keys[key].Clone(nil)}
		for n := key * f.stride; n < len(f.ends) && ctx.Err() == nil; n++ {
			if n > key*f.stride {
				if n >= first {
					m.Before = m.State.Clone(m.Before)
				}
				m.Steps = f.advance(m.State, n)
			}
			if n >= first && !yield(f.page.frame(m)) {
				return
			}
		}
	}
}
