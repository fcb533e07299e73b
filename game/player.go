package game

import (
	"fmt"
	"strconv"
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

// successor is a built-in player that has taken over its name from an earlier one. That is how a
// game changes a player: the first is version 1, and each successor is one more than its Previous.
type successor interface{ Previous() Player }

// NewPlayer makes the named built-in player, for one seat of one game. A name alone means the
// newest version, and one such as "best@1" means that version for good.
func (g Game) NewPlayer(name string) (Player, error) {
	base, version, pinned := strings.Cut(name, "@")
	var newest Player
	switch base {
	case "random":
		newest = &randomPlayer{}
	case "greedy":
		newest = g.Greedy()
	case "best":
		newest = g.Best()
	default:
		return nil, fmt.Errorf("no built-in player is called %q; there are %s", name, strings.Join(PlayerNames(), ", "))
	}
	if !pinned {
		return newest, nil
	}
	versions := versionsOf(newest)
	for i, player := range versions {
		if version == strconv.Itoa(i+1) {
			return player, nil
		}
	}
	return nil, fmt.Errorf("%s has no player %.60q in this release; its newest is %s@%d",
		g.Name, name, base, len(versions))
}

// versionsOf lists a player's predecessors, oldest first, and then the player.
func versionsOf(p Player) []Player {
	if s, ok := p.(successor); ok {
		return append(versionsOf(s.Previous()), p)
	}
	return []Player{p}
}

type randomPlayer struct{ legal []Action }

func (p *randomPlayer) Choose(s State, rng *Rand) Action {
	p.legal = s.Legal(p.legal[:0])
	return p.legal[rng.IntN(len(p.legal))]
}
