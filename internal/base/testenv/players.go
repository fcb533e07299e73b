package testenv

import "github.com/playfield/playfield/game"

// WithNewerBest gives a game as a later release might have it: best is at version 2, and plays as greedy does.
func WithNewerBest(g game.Game) game.Game {
	greedy, now := g.Greedy, g
	first := func() game.Player {
		p, _ := now.NewPlayer("best@1") // every game has it
		return p
	}
	g.Best = func() game.Player { return newerBest{greedy(), first} }
	return g
}

type newerBest struct {
	game.Player
	first func() game.Player
}

func (p newerBest) Previous() game.Player { return p.first() }
