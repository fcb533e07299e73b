package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/contest/stats"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

const maxBalanceGames = 1_000_000

func switchtailCommand() *cobra.Command {
	const example = "  playfield switchtail balance\n  playfield switchtail balance --rank 5 --games 50 --json"
	study, asJSON := balanceStudy{seed: 1}, false
	balance := &cobra.Command{
		Use:   "balance",
		Short: "Measure the built-in players at each rank",
		Long: `Play each built-in player at each rank on the same seeds. Print its mean score with a 95% interval,
the mean moves taken and pieces shattered in a game, the mean quality of the pieces sold, and how many
games ended with each standing.`,
		Example: example,
		Args:    arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := study.check(cmd.Flags().Changed("rank")); err != nil {
				return badInput(err)
			}
			rows, err := study.run(cmd)
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(cmd, map[string]any{"seed": study.seed, "games": study.games, "results": rows})
			}
			return printf(cmd, "%s", study.format(rows))
		},
	}
	seedFlag(balance, &study.seed, "the first seed")
	balance.Flags().IntVar(&study.games, "games", 200, "seeds played by each player at each rank")
	balance.Flags().IntVar(&study.rank, "rank", 0, "measure this rank alone")
	balance.Flags().BoolVar(&asJSON, "json", false, "print the figures as JSON")
	parent := &cobra.Command{Use: "switchtail", Short: "Measure how the ranks separate players", Example: example}
	return group(parent, balance)
}

// balanceStudy is the games that balance plays.
type balanceStudy struct {
	seed  uint64
	games int
	rank  int // 0 for all
}

// balanceRow is one player's figures at one rank.
type balanceRow struct {
	Rank      int     `json:"rank"`
	Player    string  `json:"player"`
	Mean      float64 `json:"mean"`
	Low       float64 `json:"low"`
	High      float64 `json:"high"`
	Moves     float64 `json:"moves"`
	Shattered float64 `json:"shattered"`
	Quality   float64 `json:"quality"`

	Standings map[string]int `json:"standings"` // the games that ended with each
}

// smithyHour is the part of a last observation that balance counts.
type smithyHour struct {
	Score, Move, Fulfilled, Shattered float64
	Result                            struct{ MeanQuality float64 }
	Standing                          string
}

func (s balanceStudy) check(oneRank bool) error {
	switch {
	case s.games < 2 || s.games > maxBalanceGames:
		return fmt.Errorf("--games: found %d, want a whole number from 2 to %d", s.games, maxBalanceGames)
	case oneRank && (s.rank < 1 || s.rank > switchtail.TopRank()):
		return fmt.Errorf("--rank: found %d, want a whole number from 1 to %d", s.rank, switchtail.TopRank())
	case s.lastSeed() > game.MaxSeed:
		return fmt.Errorf("--seed: %d games from %d would pass the largest seed, %d",
			s.games, s.seed, uint64(game.MaxSeed))
	}
	return nil
}

func (s balanceStudy) lastSeed() uint64 { return s.seed + uint64(s.games) - 1 }

func (s balanceStudy) run(cmd *cobra.Command) ([]balanceRow, error) {
	var rows []balanceRow
	for rank := 1; rank <= switchtail.TopRank(); rank++ {
		for _, player := range game.PlayerNames() {
			if s.rank == 0 || s.rank == rank {
				rows = append(rows, balanceRow{Rank: rank, Player: player, Standings: map[string]int{}})
			}
		}
	}
	bar := progress(cmd, len(rows)*s.games, "games")
	defer bar.Close()
	for i := range rows {
		if err := s.measure(cmd.Context(), &rows[i], func() error { return bar.Add(1) }); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

func (s balanceStudy) measure(ctx context.Context, row *balanceRow, played func() error) error {
	var score, moves, shattered, sold, quality stats.Sample
	err := parallel.Ordered(ctx, s.games, parallel.Cores(),
		func(ctx context.Context, _, job int) (smithyHour, error) {
			return playSmithyHour(ctx, s.seed+uint64(job), row.Rank, row.Player)
		},
		func(_ int, hour smithyHour) error {
			score.Add(hour.Score)
			moves.Add(hour.Move)
			shattered.Add(hour.Shattered)
			sold.Add(hour.Fulfilled)
			quality.Add(hour.Fulfilled * hour.Result.MeanQuality)
			row.Standings[hour.Standing]++
			return played()
		})
	row.Mean, row.Moves, row.Shattered = score.Mean(), moves.Mean(), shattered.Mean()
	row.Low, row.High = score.Interval()
	if sold.Mean() > 0 {
		row.Quality = quality.Mean() / sold.Mean()
	}
	return err
}

func playSmithyHour(ctx context.Context, seed uint64, rank int, name string) (hour smithyHour, err error) {
	setup := game.Setup{Seed: seed, Options: fmt.Appendf(nil, `{"rank":%d}`, rank)}
	t, err := table.Open(ctx, switchtail.Game(), setup)
	if err == nil {
		t.Record.Agents = []string{name}
		err = t.PlayOut(ctx, nil)
	}
	if err == nil {
		err = json.Unmarshal(wire.Marshal(t.Run.State.Observe(0)), &hour)
	}
	return hour, err
}

func (s balanceStudy) format(rows []balanceRow) string {
	var out strings.Builder
	out.WriteString("rank  player  score  95% interval  moves  shattered  quality  standings\n")
	for _, r := range rows {
		fmt.Fprintf(&out, "%4d  %-6s  %5.0f  %4.0f to %4.0f  %5.0f  %9.2f  %7.1f  %s\n",
			r.Rank, r.Player, r.Mean, r.Low, r.High, r.Moves, r.Shattered, r.Quality, r.listStandings())
	}
	fmt.Fprintf(&out, "Means over seeds %d to %d; quality is that of the pieces sold.\n", s.seed, s.lastSeed())
	return out.String()
}

// listStandings gives the standings that were reached, in the order of the observation's schema: the lowest first.
func (r balanceRow) listStandings() string {
	var reached []string
	schema := wire.Parse(switchtail.Game().Spec.ObservationSchema, "")
	for _, standing := range schema.Field("properties").Field("standing").Field("enum").List(0, 100) {
		if name := standing.Text(1, 100); r.Standings[name] > 0 {
			reached = append(reached, fmt.Sprint(name, " ", r.Standings[name]))
		}
	}
	return strings.Join(reached, ", ")
}
