package task

import (
	"context"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/match"
)

// timed adds up how long a game waits for an agent, by the wall clock.
type timed struct {
	match.Agent
	waited *time.Duration
}

func (t timed) since(began time.Time) { *t.waited += time.Since(began) }

func (t timed) Join(ctx context.Context, seat match.Seat) error {
	defer t.since(time.Now())
	return t.Agent.Join(ctx, seat)
}

func (t timed) Move(ctx context.Context, run *game.Run) (game.Move, error) {
	defer t.since(time.Now())
	return t.Agent.Move(ctx, run)
}

func (t timed) Leave(run *game.Run) {
	defer t.since(time.Now())
	t.Agent.Leave(run)
}
