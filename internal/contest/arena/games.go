package arena

import (
	"context"

	"github.com/playfield/playfield/internal/contest/store"
)

// GamesAtOnce is how many [Arena.WorstGames] lists.
const GamesAtOnce = 50

// WorstGames lists some of a version's, from a place in their order: losses first, and the heaviest of them first.
func (a *Arena) WorstGames(ctx context.Context, v *Version, from int) ([]store.Seat, error) {
	return a.store.WorstSeats(ctx, v.ID, from, GamesAtOnce)
}

// Replay gives the text of a game's replay, which anyone may see, or [store.ErrNotFound].
func (a *Arena) Replay(ctx context.Context, game int64) ([]byte, error) {
	return a.store.Replay(ctx, game)
}
