package switchtail

import (
	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

// player hands a built-in player the served board, and nothing else.
type player struct {
	choose func(*rules.Board, *game.Rand) game.Action
	served rules.Board
}

func (p *player) Choose(s game.State, rng *game.Rand) game.Action {
	s.(*state).Serve(&p.served)
	return p.choose(&p.served, rng)
}
