package batch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

// ReadReplay takes {path, seat}. It writes the arrays features, masks, actions and rewards, with a row for each of that
// seat's single steps, and gives their layout. A replay that is not the game that it claims is refused.
func ReadReplay(ctx context.Context, request wire.Value, allocate Allocator) (any, error) {
	path, seat := request.Field("path").Text(1, maxPath), request.Field("seat").Int(0, replay.MaxSeats)
	if err := request.Err(); err != nil {
		return nil, err
	}
	text, err := files.ReadText(path, nil, replay.MaxFile)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil, FileError{err}
	} else if err != nil {
		return nil, err
	}
	l, err := unfold(ctx, text, seat, allocate)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return l, nil
}

// unfold plays a replay twice: to check it and count the steps, and then to write them.
func unfold(ctx context.Context, text []byte, seat int, allocate Allocator) (*layout, error) {
	r, err := replay.Parse(text)
	if err != nil {
		return nil, err
	}
	w := &watcher{seat: seat}
	if err := w.follow(ctx, r); err != nil {
		return nil, err
	}
	shape, steps := w.Shape(), w.steps
	l, err := share(allocate, fmt.Sprint("its ", steps, " steps"), func(l *layout) {
		*w = watcher{
			seat:     seat,
			features: place[float32](l, "features", steps, shape.Features),
			masks:    place[int8](l, "masks", steps, shape.Actions),
			actions:  place[int64](l, "actions", steps),
			rewards:  place[float64](l, "rewards", steps),
		}
	})
	if err != nil {
		return nil, err
	}
	return l, w.follow(ctx, r)
}

// watcher is a state that counts one seat's steps, and writes them down if it has arrays.
type watcher struct {
	game.State
	seat, steps int
	legal       []game.Action

	features []float32
	masks    []int8
	actions  []int64
	rewards  []float64 // from the step up to the seat's next
}

func (w *watcher) follow(ctx context.Context, r *replay.Replay) error {
	t, err := table.Load(ctx, r)
	if err != nil {
		return err
	}
	if w.seat >= t.Seats() {
		return fmt.Errorf("seat: found %d, want 0 to %d", w.seat, t.Seats()-1)
	}
	w.State, t.Run.State = t.Run.State, w
	refusal := t.Follow(ctx, r.Actions)
	if differences := r.Differences(&t.Run, refusal); len(differences) > 0 {
		return errors.New(strings.Join(differences, "; "))
	}
	return nil
}

// Step writes a row before it knows that the step is taken. One that is refused only ends a repeat, and the next
// writes over its row.
func (w *watcher) Step(a game.Action) error {
	own, score := w.Turn() == w.seat, w.Score(w.seat)
	if own && w.steps < len(w.actions) {
		shape := w.Shape()
		w.Features(w.seat, row(w.features, w.steps, shape.Features))
		w.legal = w.Legal(w.legal[:0])
		mask := row(w.masks, w.steps, shape.Actions)
		clear(mask)
		allow(mask, w.legal)
		w.actions[w.steps] = int64(a)
	}
	if err := w.State.Step(a); err != nil {
		return err
	}
	if own {
		w.steps++
	}
	if w.steps > 0 && len(w.rewards) > 0 {
		w.rewards[w.steps-1] += float64(w.Score(w.seat) - score)
	}
	return nil
}
