package grade

import (
	"context"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
)

// player is an imperfect player. For each tap it either thinks, and takes the hint, or glances,
// and taps any shooter whose colour it can see exposed.
type player struct {
	name    string
	glances float64 // the share of its taps that are glances, from 0 to 1
	riders  int     // that it keeps going at once, at most
}

func players() []player {
	return []player{
		{"careful", 0.15, 1},
		{"casual", 0.6, 1},
		{"brisk", 0.15, 3},
		{"hasty", 0.6, 5},
	}
}

// A player with several riders looks again after this many seconds, and up to as many more.
const leastPause = 0.4

// play plays s to its end, or until the player is stuck, has made maxTaps taps or ctx is done.
func (p player) play(ctx context.Context, s *conveyor.Sort, rng game.Rand) (won bool) {
	for taps := 0; s.Status() == conveyor.Playing && taps < maxTaps && ctx.Err() == nil; {
		if s.Busy() < p.riders {
			id := p.choose(s, &rng)
			if id != "" {
				s.Launch(id)
				taps++
			} else if s.Busy() == 0 {
				return false
			}
		}
		if p.riders == 1 {
			s.Settle()
			continue
		}
		pause := leastPause * (1 + rng.Float64())
		if _, err := s.Advance(pause); err != nil {
			return false
		}
	}
	return s.Status() == conveyor.Won
}

// choose gives the ID of the shooter to launch. It is empty to wait, or when there is nothing left to try.
func (p player) choose(s *conveyor.Sort, rng *game.Rand) string {
	thinks := rng.Float64() >= p.glances
	if thinks {
		if hint, found := s.Hint(); found || s.Busy() > 0 {
			return hint.ID
		}
	}
	var showing, fronts []string
	exposed := s.Exposed()
	for _, choice := range s.Available() {
		switch color, _ := s.ColorOf(choice.ID); {
		case !choice.OK:
		case exposed[color] > 0:
			showing = append(showing, choice.ID)
		case choice.From == conveyor.FromColumn:
			fronts = append(fronts, choice.ID)
		}
	}
	if len(showing) == 0 && s.Busy() == 0 {
		showing = fronts // no colour matches, so launch from any column to uncover the shooter behind
	}
	if len(showing) == 0 {
		return ""
	}
	return showing[rng.IntN(len(showing))]
}
