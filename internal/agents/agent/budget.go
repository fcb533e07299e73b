package agent

import (
	"context"
	"fmt"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/play/match"
)

// program is an agent that runs in a process of its own.
type program interface {
	match.Agent
	// spent is the time that its moves have taken in this game.
	spent() sandbox.Usage
}

// budgeted stops asking a program once its moves in a game have taken too long in all. Waiting is held to a looser
// limit of its own, which only keeps a bot that sleeps on every move from holding up a contest.
type budgeted struct {
	program
	budget    time.Duration
	seat      match.Seat
	exhausted bool
}

func (b *budgeted) Join(ctx context.Context, seat match.Seat) error {
	b.seat, b.exhausted = seat, false
	return b.program.Join(ctx, seat)
}

func (b *budgeted) Move(ctx context.Context, run *game.Run) (game.Move, error) {
	if b.exhausted {
		return game.Move{}, match.ErrNoMove
	}
	var reason string
	switch spent, patience := b.spent(), max(b.budget, waitTime); {
	case spent.Worked > b.budget:
		reason = fmt.Sprintf("it has used its %v of thinking time for this game", b.budget)
	case spent.Waited > patience:
		reason = fmt.Sprintf("it has spent more than %v of this game waiting", patience)
	default:
		return b.program.Move(ctx, run)
	}
	b.exhausted = true
	b.Close()
	b.seat.Report(match.Fault{Kind: match.FaultBudget, Reason: reason})
	return game.Move{}, match.ErrNoMove
}
