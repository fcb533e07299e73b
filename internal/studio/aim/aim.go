// Package aim makes Conveyor levels that the imperfect players of package grade win at a wanted rate.
package aim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
)

// Tolerance is how far a level's win rate may be from its target before that is called a miss.
const Tolerance = 0.12

// Check reports a target that is no share of games.
func Check(winRate float64) error {
	if inRange := 0.05 <= winRate && winRate <= 1; !inRange {
		return fmt.Errorf("found %v, want a share of games from 0.05 to 1, such as 0.6", winRate)
	}
	return nil
}

// Missed reports that a measured rate is not near its target.
func Missed(target, measured float64) bool { return math.Abs(measured-target) > Tolerance+1e-9 }

const (
	maxDeals      = 8
	roundsPerDeal = 400
	maxWork       = 40_000_000 // stations passed in the simulated games; it is not time, so every machine stops alike
)

// Generate makes a level with a winning solution, and estimates its win rate. The same options always give the
// same level. It deals a level and moves its shooters about. If that is not enough it deals again, with one
// setting changed that the options leave open. It returns the nearest level that it has seen.
func Generate(ctx context.Context, options conveyor.GenerateOptions, winRate float64) (conveyor.Level, float64, error) {
	if err := cmp.Or(Check(winRate), options.Check()); err != nil {
		return conveyor.Level{}, 0, err
	}
	s := search{ctx: ctx, target: winRate, rng: game.NewRand(uint64(options.Seed), "conveyor aim")}
	settings := firstSettings(options, winRate)
	var best *candidate
	for deal := 0; deal < maxDeals && !s.spent() && !s.hit(best); deal++ {
		level, err := conveyor.Generate(ctx, settings.GenerateOptions)
		if errors.Is(err, conveyor.ErrNoLevel) && best != nil {
			break
		} else if err != nil {
			return conveyor.Level{}, 0, err
		}
		nearest := s.climb(level, settings.patience())
		if best == nil || s.hit(nearest) || s.miss(nearest) < s.miss(best) {
			best = nearest
		}
		settings.turn(nearest.WinRate() - winRate)
	}
	if ctx.Err() != nil {
		return conveyor.Level{}, 0, ctx.Err()
	}
	level, err := proved(best)
	return level, best.WinRate(), err
}

// proved plays a candidate's win. As in any generated level, that is the hint player's if it wins.
func proved(c *candidate) (conveyor.Level, error) {
	end, err := conveyor.Play(c.config, conveyor.PlayOptions{})
	if err == nil && !end.Won {
		end, err = conveyor.Replay(c.config, c.win)
	}
	if err != nil || !end.Won {
		return conveyor.Level{}, cmp.Or(err, conveyor.ErrNoLevel)
	}
	difficulty := conveyor.DifficultyOf(end.BenchPeak, *c.config.WithDefaults().Bench)
	return conveyor.Level{Config: c.config, Solution: end.Launches, BenchPeak: end.BenchPeak, Difficulty: difficulty}, nil
}
