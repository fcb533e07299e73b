package agent

import (
	"context"

	"github.com/playfield/playfield/game"
)

type builtIn struct {
	name   string
	player game.Player
}

func (b *builtIn) Join(_ context.Context, seat Seat) (err error) {
	b.player, err = seat.Game.NewPlayer(b.name)
	return err
}

func (b *builtIn) Move(_ context.Context, run *game.Run) (game.Move, error) {
	return run.Ask(b.player), nil
}

func (b *builtIn) Leave(*game.Run) {}
func (b *builtIn) Close()          {}
