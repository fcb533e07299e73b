package agent

import (
	"context"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/match"
)

type builtIn struct {
	name   string
	player game.Player
}

func (b *builtIn) Join(_ context.Context, seat match.Seat) (err error) {
	b.player, err = seat.Game.NewPlayer(b.name)
	return err
}

func (b *builtIn) Move(_ context.Context, run *game.Run) (game.Move, error) {
	return run.Ask(b.player), nil
}

func (b *builtIn) Leave(*game.Run) {}
func (b *builtIn) Close()          {}

// Absent stands in for a program that is known not to load, for the given reason.
func Absent(reason string) match.Agent { return &absent{reason: reason} }

type absent struct {
	builtIn
	reason string
}

func (a *absent) Join(_ context.Context, seat match.Seat) error {
	seat.Report(match.Fault{Kind: match.FaultLoad, Reason: a.reason})
	return nil
}

func (a *absent) Move(context.Context, *game.Run) (game.Move, error) {
	return game.Move{}, match.ErrNoMove
}
