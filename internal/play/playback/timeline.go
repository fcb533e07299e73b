package playback

import (
	"context"
	"iter"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/replay"
)

const (
	maxSteps = 4_000_000 // in a timeline
	maxKeys  = 512       // key states, which are kept to seek from
	keyBytes = 16 << 20  // for all of them, as snapshots
)

// timeline is a game as single steps, divided into frames.
type timeline struct {
	page    *page.Page
	steps   []game.Action
	ends    []int32      // by frame, the steps taken
	keys    []game.State // at every stride-th frame
	stride  int
	keySize int // bytes
}

// splitter wraps a state, and records each step taken on it in a timeline, divided into frames.
type splitter struct {
	game.State
	*timeline
	ctx  context.Context
	idle game.Move // the clock's, as the frame began
}

func (s *splitter) Step(a game.Action) (err error) {
	if len(s.steps) >= maxSteps || s.ctx.Err() != nil {
		return game.Refusal("too_long_to_show")
	}
	if s.page.Unfold == nil || !slices.Contains(s.Legal(nil), a) {
		return s.take(a)
	}
	s.page.Unfold(s.State, a, func(part game.Action) {
		stepErr := s.take(part)
		if err == nil {
			err = stepErr
		}
	})
	return err
}

// take takes a step. A frame ends once every seat has moved, but holds as many idle steps as one tick
// of the clock does.
func (s *splitter) take(a game.Action) error {
	if s.open() == 0 {
		s.idle, _ = s.page.IdleMove(s.State)
	}
	if err := s.State.Step(a); err != nil {
		return err
	}
	s.steps = append(s.steps, a)
	if s.Turn() == 0 && (a != s.idle.Action || s.open() >= s.idle.Count) {
		s.endFrame()
	}
	return nil
}

// open counts the steps that no frame holds yet.
func (t *timeline) open() int { return len(t.steps) - int(t.ends[len(t.ends)-1]) }

func (t *timeline) endFrame() {
	if t.open() > 0 {
		t.ends = append(t.ends, int32(len(t.steps)))
	}
}

// advance takes a state from the frame before n to n, and gives the steps.
func (t *timeline) advance(s game.State, n int) []game.Action {
	steps := t.steps[t.ends[n-1]:t.ends[n]]
	for _, a := range steps {
		_ = s.Step(a) // each was taken from this very state
	}
	return steps
}

// index plays the timeline through from its first state s. It keeps key states to seek from, and gives the
// scores at the frames of the graph.
func (t *timeline) index(ctx context.Context, s game.State) (graph [][]int) {
	t.keySize = 1<<10 + len(s.Snapshot(nil))
	t.stride = max(maxChunkFrames, len(t.ends)/min(maxKeys, keyBytes/t.keySize+1)+1)
	picks := graphFrames(len(t.ends))
	for n := 0; n < len(t.ends) && ctx.Err() == nil; n++ {
		if n > 0 {
			t.advance(s, n)
		}
		if n%t.stride == 0 {
			t.keys = append(t.keys, s.Clone(nil))
		}
		if n == picks[len(graph)] {
			graph = append(graph, replay.Scores(s))
		}
	}
	return graph
}

// bytes is about how much memory the timeline takes.
func (t *timeline) bytes() int { return 4*(cap(t.steps)+cap(t.ends)) + len(t.keys)*t.keySize }

// from gives the frames from one on. They stop early if the context ends.
func (t *timeline) from(ctx context.Context, first int) iter.Seq[page.Frame] {
	return func(yield func(page.Frame) bool) {
		key := max(first-1, 0) / t.stride
		m := page.Moment{State: t.keys[key].Clone(nil)}
		for n := key * t.stride; n < len(t.ends) && ctx.Err() == nil; n++ {
			if n > key*t.stride {
				if n >= first {
					m.Before = m.State.Clone(m.Before)
				}
				m.Steps = t.advance(m.State, n)
			}
			if n >= first && !yield(t.page.FrameOf(m)) {
				return
			}
		}
	}
}
