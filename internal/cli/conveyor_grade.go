package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/studio/grade"
)

func conveyorGradeFlags(cmd *cobra.Command, options *grade.Options) {
	cmd.Flags().IntVar(&options.Games, "games", grade.DefaultGames, "`N` games by each imperfect player")
	cmd.Flags().IntVar(&options.Positions, "positions", grade.DefaultPositions,
		"`N` positions that the solver may look at")
}

func conveyorGradeCommand() *cobra.Command {
	var options grade.Options
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "grade FILE",
		Short: "Measure how hard a level is",
		Long: "Measure a level with the hint player, the exact solver and four seeded imperfect players.\n" +
			"Those are models, and are not calibrated against people.\n" + conveyorFileHelp,
		Example: "  playfield conveyor grade level.json\n  playfield conveyor grade level.json --games 1000 --json",
		Args:    arguments(1, 1, "one FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := options.Check(); err != nil {
				return badInput(err)
			}
			level, err := readConveyorLevel(cmd, args[0])
			if err != nil {
				return err
			}
			report, err := grade.Measure(cmd.Context(), level, options)
			if err != nil {
				return err
			} else if asJSON {
				return printJSON(cmd, report)
			}
			return printf(cmd, "%s", describeGrade(report))
		},
	}
	seedFlag(cmd, &options.Seed, "the imperfect players' seed (default 0)")
	conveyorGradeFlags(cmd, &options)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func describeGrade(r grade.Report) string {
	var out strings.Builder
	line := func(label, format string, args ...any) {
		fmt.Fprintf(&out, "%-14s%s\n", label, fmt.Sprintf(format, args...))
	}
	line("level", "%s, %s, a bench of %d", counted(r.Cubes, "cube"), counted(r.Shooters, "shooter"), r.Bench)
	if r.Fault != "" {
		line("fault", "%s", r.Fault)
	}
	if r.HintPeak == nil {
		line("hint player", "loses")
	} else {
		line("hint player", "bench peak %d: %s", *r.HintPeak, r.Difficulty)
	}
	switch m := r.Minimum; {
	case m.Minimal:
		line("minimum", "bench peak %d, proved", *m.BenchPeak)
	case m.Result == conveyor.VerdictWon:
		line("minimum", "bench peak %d to %d; more --positions may settle it", m.LowerBound, *m.BenchPeak)
	case m.Result == conveyor.VerdictNone && r.Fault != "":
		line("minimum", "no win one launch at a time, proved")
	case m.Result == conveyor.VerdictNone:
		line("minimum", "no win one launch at a time, proved; several riders at once may still win")
	default:
		line("minimum", "unknown: no win was found; more --positions may find one")
	}
	if r.Taps > 0 {
		line("taps", "%d, or %.2f a shooter", r.Taps, r.TapsPerShooter)
		line("duration", "%.1f s, one launch at a time", r.Seconds)
	}
	rate := func(label string, rate grade.Rate) {
		line(label, "%3.0f%%  (95%% interval %.0f%% to %.0f%%, %s)",
			100*rate.WinRate, 100*rate.Low, 100*rate.High, counted(rate.Games, "game"))
	}
	rate("win rate", r.Overall)
	for _, player := range r.Players {
		rate("  "+player.Name, player)
	}
	return out.String()
}
