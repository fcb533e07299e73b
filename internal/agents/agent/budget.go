package agent

import (
	"context"
	"fmt"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/match"
)

// budgeted stops asking a program once its moves in a game have taken too long in all.
type budgeted struct {
	match.Agent
	budget, spent time.Duration
	seat          match.Seat
	exhausted     bool
}

func (b *budgeted) Join(ctx context.Context, seat match.Seat) error {
	b.seat, b.spent, b.exhausted = seat, 0, false
	return b.Agent.Join(ctx, seat)
}

func (b *budgeted) Move(ctx context.Context, run *game.Run) (game.Move, error) {
	if b.spent > b.budget && !b.exhausted {
		b.exhausted = true
		b.Close()
		reason := fmt.Sprintf("it has used its %v of thinking time for this game", b.budget)
		b.seat.Report(match.Fault{Kind: match.FaultBudget, Reason: reason})
	}
	if b.exhausted {
		return game.Move{}, match.ErrNoMove
	}
	began := time.Now()
	move, err := b.Agent.Move(ctx, run)
	b.spent += time.Since(began)
	return move, err
}
