// Package grade measures how hard a Conveyor level is. Its players are simulated, and are not
// calibrated against people.
package grade

import (
	"cmp"
	"context"
	"math"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/heed"
	"github.com/playfield/playfield/internal/rules/wire"
)

// The default effort.
const (
	DefaultGames     = 50
	DefaultPositions = 200_000
)

// maxTaps ends a game that would otherwise take too long, as a loss.
const maxTaps = 100_000

// Options sets the effort, which is counted in work, so that a grade is the same on every machine.
type Options struct {
	Seed      uint64 `json:"seed"`      // of the imperfect players
	Games     int    `json:"games"`     // by each of them; default DefaultGames
	Positions int    `json:"positions"` // for the solver; default DefaultPositions
}

// Check reports an effort that is out of range. Here 0 is not taken for the default.
func (o Options) Check() error {
	v := wire.Parse(nil, "")
	v.Field("games").Or(o.Games).Int(1, 100_000)
	v.Field("positions").Or(o.Positions).Int(1, math.MaxInt32)
	return v.Err()
}

// Report is a level's grade.
type Report struct {
	Cubes    int `json:"cubes"`
	Shooters int `json:"shooters"`
	Bench    int `json:"bench"`
	// Fault names links that cross, if there are any.
	Fault string `json:"fault,omitempty"`
	// HintPeak and Difficulty are nil and empty if the hint player loses.
	HintPeak   *int                `json:"hintPeak"`
	Difficulty conveyor.Difficulty `json:"difficulty,omitempty"`
	Minimum    conveyor.Solution   `json:"minimum"`
	// Taps, TapsPerShooter and Seconds are of the hint player's win, or else of the best one known.
	// They are 0 if there is none.
	Taps           int     `json:"taps"`
	TapsPerShooter float64 `json:"tapsPerShooter"`
	Seconds        float64 `json:"seconds"`
	Players        []Rate  `json:"players"`
	Overall        Rate    `json:"overall"`
}

// Rate is a share of games won, with its 95% Wilson interval.
type Rate struct {
	Name    string  `json:"name"`
	Games   int     `json:"games"`
	Wins    int     `json:"wins"`
	WinRate float64 `json:"winRate"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
}

func rateOf(name string, wins, games int) Rate {
	const z = 1.959964
	n := float64(games)
	p := float64(wins) / n
	middle, half := (p+z*z/(2*n))/(1+z*z/n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))/(1+z*z/n)
	return Rate{name, games, wins, rounded(p), rounded(max(middle-half, 0)), rounded(min(middle+half, 1))}
}

func rounded(x float64) float64 { return math.Round(x*1e4)/1e4 + 0 }

// Measure grades a level. Its solution, if it has one, counts as a known win.
func Measure(ctx context.Context, level conveyor.Level, options Options) (Report, error) {
	start, err := conveyor.New(level.Config)
	if err != nil {
		return Report{}, err
	}
	r := Report{Cubes: start.Remaining(), Bench: start.FreeBench()}
	for _, column := range level.Config.Columns {
		r.Shooters += len(column)
	}
	if err := level.Config.CheckLinks(); err != nil {
		r.Fault = err.Error()
	}
	if err := r.measureWins(ctx, level, cmp.Or(options.Positions, DefaultPositions)); err != nil {
		return Report{}, err
	}
	games, allWins := cmp.Or(options.Games, DefaultGames), 0
	for _, p := range players() {
		wins := 0
		for i := 0; i < games && heed.Err(ctx) == nil; i++ {
			won := p.play(ctx, start.Clone(), game.NewRand(options.Seed, "grade "+p.name, i))
			if won {
				wins++
			}
		}
		r.Players = append(r.Players, rateOf(p.name, wins, games))
		allWins += wins
	}
	r.Overall = rateOf("all", allWins, games*len(r.Players))
	return r, ctx.Err()
}

func (r *Report) measureWins(ctx context.Context, level conveyor.Level, positions int) error {
	win, err := followHints(ctx, level.Config)
	if err != nil {
		return err
	}
	r.Minimum, err = conveyor.Solve(ctx, level.Config, conveyor.SolveOptions{Positions: positions})
	if err != nil {
		return err
	}
	r.improveMinimum(win)
	if stored, err := conveyor.Replay(level.Config, level.Solution); err == nil {
		r.improveMinimum(stored)
	}
	if win.Won {
		r.HintPeak, r.Difficulty = new(win.BenchPeak), conveyor.DifficultyOf(win.BenchPeak, r.Bench)
	} else {
		win, err = conveyor.Replay(level.Config, r.Minimum.Launches)
		if err != nil {
			return err
		}
	}
	r.Taps, r.Seconds = len(win.Launches), rounded(win.Seconds)
	r.TapsPerShooter = rounded(float64(r.Taps) / float64(r.Shooters))
	return nil
}

// followHints is [conveyor.Play] that can be stopped, as a long level of many links takes it seconds.
func followHints(ctx context.Context, config conveyor.Config) (conveyor.Outcome, error) {
	s, err := conveyor.New(config)
	if err != nil {
		return conveyor.Outcome{}, err
	}
	var launches []string
	for hint, found := s.Hint(); found && len(launches) < maxTaps; hint, found = s.Hint() {
		if err := ctx.Err(); err != nil {
			return conveyor.Outcome{}, err
		}
		launches = append(launches, hint.ID)
		s.Launch(hint.ID)
		s.Settle()
	}
	return conveyor.Replay(config, launches)
}

// improveMinimum makes an outcome the minimum if it wins with a lower bench peak than the solver found
// within its budget.
func (r *Report) improveMinimum(o conveyor.Outcome) {
	if m := &r.Minimum; o.Won && (m.BenchPeak == nil || o.BenchPeak < *m.BenchPeak) {
		m.Result, m.BenchPeak, m.Launches = conveyor.VerdictWon, &o.BenchPeak, o.Launches
		m.Minimal = o.BenchPeak == m.LowerBound
	}
}
