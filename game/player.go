package game

import (
	"fmt"
	"strings"
)

// Player is a built-in player. It reads only what its seat may see, leaves the state as it is, and
// counts its effort in work, not time. In a game of several seats it also remembers nothing from
// turn to turn, so that a stateless server can field it.
type Player interface {
	// Choose returns a legal action for the seat to act. The state must not be over.
	Choose(s State, rng *Rand) Action
}

// PlayerNames lists the players that every game has, weakest first.
func PlayerNames() []string { return []string{"random", "greedy", "best"} }

// NewPlayer makes the named built-in player, for one seat of one game.
func (g Game) NewPlayer(name string) (Player, error) {
	switch name {
	case "random":
		return &randomPlayer{}, nil
	case "greedy":
		return g.Greedy(), nil
	case "best":
		return g.Best(), nil
	}
	return nil, fmt.Errorf("no built-in player is called %q; there are %s", name, strings.Join(PlayerNames(), ", "))
}

type randomPlayer struct{ legal []Action }

func (p *randomPlayer) Choose(s State, rng *Rand) Action {
	p.legal = s.Legal(p.legal[:0])
	return p.legal[rng.IntN(len(p.legal))]
}
