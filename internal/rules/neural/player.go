package neural

import (
	"slices"

	"github.com/playfield/playfield/game"
)

// Senser is a state that a network can play.
type Senser interface {
	game.State
	// Sense appends a network's inputs, made of what the seat to act may see. The network's first outputs stand for
	// the actions that it returns.
	Sense(dst []int16) (inputs []int16, actions []game.Action)
}

// ValueUnit is the points of score that an output of 1.0 stands for. The output that follows the actions' is the lead
// that the seat can expect to gain.
const ValueUnit = 64

// Player takes a network's outputs for the natural logarithms of each action's odds.
type Player struct {
	Net    *Net
	values [MaxWidth]int16
}

// Choose draws an action for a [Senser].
func (p *Player) Choose(s game.State, rng *game.Rand) game.Action {
	inputs, actions := s.(Senser).Sense(p.values[:0])
	return actions[Draw(p.Net.Run(inputs)[:len(actions)], rng)]
}

// Draw gives the index of a logit, by its odds.
func Draw(logits []int16, rng *game.Rand) int {
	top := slices.Max(logits)
	total := 0
	for _, logit := range logits {
		total += odds(int(top) - int(logit))
	}
	for i, draw := 0, rng.IntN(total); ; i++ {
		draw -= odds(int(top) - int(logits[i]))
		if draw < 0 {
			return i
		}
	}
}

// odds is 2^16 / e^(gap / One), to within 0.5% before it is rounded down.
func odds(gap int) int {
	halvings := gap * 1477 >> 10 // times log2(e), and still in units of One
	part := halvings % One
	return (1<<16 - part*86 + part*part*11>>8) >> (halvings / One)
}
