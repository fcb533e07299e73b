package league

import (
	"cmp"
	"context"
	"errors"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/play/table"
)

// Match is whole games of one player against copies of another. The one takes each seat in turn.
type Match struct {
	Players int
	Rules   string
	Games   int
	Seed    uint64 // of the first game; each adds 1
}

// Result is how the one player did.
type Result struct {
	Won        int
	Tiles, Top int // in all games: its own, and those of each game's best rival
}

// Play plays the match as any other command would, in integers.
func (m Match) Play(ctx context.Context, one, others func() game.Player) (sum Result, err error) {
	if m.Games < 1 {
		return sum, errors.New("a match must have at least one game")
	}
	err = parallel.Ordered(ctx, m.Games, parallel.Cores(),
		func(_ context.Context, _, number int) (Result, error) { return m.play(number, one(), others()) },
		func(_ int, r Result) error {
			sum = Result{sum.Won + r.Won, sum.Tiles + r.Tiles, sum.Top + r.Top}
			return nil
		})
	return sum, cmp.Or(err, ctx.Err())
}

func (m Match) play(number int, one, others game.Player) (Result, error) {
	seed := m.Seed + uint64(number)
	s, err := start(m.Players, m.Rules, fullTicks, seed)
	if err != nil {
		return Result{}, err
	}
	own, t := number%m.Players, table.Table{Game: new(paintvolley.Game()), Run: game.Run{State: s, Seed: seed}}
	for err == nil && !t.Run.Over() {
		if s.Turn() == own {
			err = t.Play(t.Run.Ask(one))
		} else {
			err = t.Play(t.Run.Ask(others))
		}
	}
	return resultOf(s, own), err
}

// resultOf counts a win only if the seat alone has the most tiles.
func resultOf(s game.State, own int) Result {
	r := Result{Tiles: s.Score(own)}
	for seat := range s.Shape().Seats {
		if seat != own {
			r.Top = max(r.Top, s.Score(seat))
		}
	}
	if r.Tiles > r.Top {
		r.Won = 1
	}
	return r
}
