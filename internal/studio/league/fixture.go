package league

import (
	"context"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/rules/neural"
)

const fullTicks = 1500

// fixture is a game to be played.
type fixture struct {
	seats []seat
	rules string
	ticks int
}

func start(players int, rules string, ticks int, seed uint64) (neural.Senser, error) {
	options := fmt.Appendf(nil, `{"players": %d, "rules": %q, "ticks": %d}`, players, rules, ticks)
	s, err := paintvolley.Game().Start(context.Background(), game.Setup{Seed: seed, Options: options})
	if err != nil {
		return nil, err
	}
	return s.(neural.Senser), nil
}

// bystander never moves, as a person who has only just opened the page.
type bystander struct{}

func (bystander) Choose(game.State, *game.Rand) game.Action { return paintvolley.None }

// mix is the odds of who takes each seat beside the learner's first.
type mix struct {
	selves, league, scripts int
	randomIn                int // one script in this many is random, and the rest are greedy
}

// fixture draws a game to train on.
func (t Training) fixture(rng *game.Rand) fixture {
	f := fixture{seats: make([]seat, 2), rules: "contest", ticks: fullTicks}
	if t.Target != "" {
		f.seats[rng.IntN(2)].player, _ = paintvolley.Game().NewPlayer(t.Target)
		return f
	}
	if t.Attack {
		f.seats[rng.IntN(2)].net = rng.Between(1, fielded)
		return f
	}
	if rng.IntN(8) == 0 {
		f.rules = "wide"
	}
	if rng.IntN(3) == 0 {
		f.ticks = rng.Between(200, fullTicks)
	}
	m := mix{60, 32, 8, 8}
	if t.Polish {
		m.selves, m.league = 26, 66
	}
	if t.Crowd {
		var players int
		players, m = drawCrowd(rng)
		f.seats = make([]seat, players)
	}
	for i := range f.seats[1:] {
		switch draw := rng.IntN(m.selves + m.league + m.scripts); {
		case draw < m.league:
			f.seats[i].net = rng.Between(1, fielded)
		case draw < m.league+m.scripts:
			f.seats[i].player, _ = paintvolley.Game().NewPlayer([]string{"random@1", "greedy@1"}[min(1, rng.IntN(m.randomIn))])
		}
	}
	if t.Bystanders && rng.IntN(20) == 0 {
		f.seats[0] = seat{player: bystander{}}
	}
	rng.Shuffle(len(f.seats), func(i, j int) { f.seats[i], f.seats[j] = f.seats[j], f.seats[i] })
	return f
}

// drawCrowd seldom puts the learner in many seats of a large game, since those decisions would swamp all others.
func drawCrowd(rng *game.Rand) (players int, m mix) {
	var sizes []int
	switch kind := rng.IntN(100); {
	case kind < 62:
		sizes, m = []int{8, 12, 12, 16, 16, 16, 16, 16, 16, 20, 24, 32, 36}, mix{scripts: 1}
	case kind < 72:
		sizes, m = []int{1, 1, 1, 4, 5, 6}, mix{scripts: 1}
	case kind < 97:
		sizes, m = []int{3, 3, 3, 4, 4, 5, 6}, mix{selves: 6, league: 3, scripts: 1}
	default:
		sizes, m = []int{8, 12, 16}, mix{selves: 3, league: 1, scripts: 4}
	}
	players, m.randomIn = sizes[rng.IntN(len(sizes))], 16<<(4*rng.IntN(2))
	return players, m
}
