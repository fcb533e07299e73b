package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio"
)

func conveyorSolveCommand() *cobra.Command {
	var budget time.Duration
	cmd := &cobra.Command{
		Use:   "solve FILE",
		Short: "Find the smallest bench peak that wins, one launch at a time",
		Long: "Find the smallest bench peak of any win in which each launch is made with the belt empty.\n" +
			`The result is "won", "none" (no such win; several riders at once may still win) or "unknown".` +
			"\n" + conveyorFileHelp,
		Example: "  playfield conveyor solve level.json --budget 30s",
		Args:    arguments(1, 1, "one FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if budget <= 0 {
				return badInputf("--budget: found %v, want a time above 0, such as 10s", budget)
			}
			level, err := readConveyorLevel(cmd, args[0])
			if err != nil {
				return err
			}
			ctx, stop := context.WithTimeout(cmd.Context(), budget)
			defer stop()
			solution, err := conveyor.Solve(ctx, level.Config, conveyor.SolveOptions{})
			if err := errors.Join(err, cmd.Context().Err()); err != nil {
				return err
			}
			return printJSON(cmd, solution)
		},
	}
	cmd.Flags().DurationVar(&budget, "budget", 10*time.Second, "stop after this long, with the best win found")
	return cmd
}

func conveyorReplayCommand() *cobra.Command {
	var withEvents bool
	cmd := &cobra.Command{
		Use:   "replay FILE [ID...]",
		Short: "Make launches one at a time, and print how the level ends",
		Long: "Launch the given shooters, or those of the file's own solution, each with the belt empty.\n" +
			conveyorFileHelp,
		Example: "  playfield conveyor replay level.json\n  playfield conveyor replay level.json s2 s1 --events",
		Args:    arguments(1, -1, "a FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			level, err := readConveyorLevel(cmd, args[0])
			if err != nil {
				return err
			}
			if len(args) > 1 {
				level.Solution = args[1:]
			} else if level.Solution == nil {
				return badInputf("%s: %w; name the shooters to launch", args[0], studio.ErrNoSolution)
			}
			end, err := conveyor.Replay(level.Config, level.Solution)
			if err != nil {
				return badInputf("%s: %w", args[0], err)
			}
			if withEvents {
				if err := printConveyorEvents(cmd, level); err != nil {
					return err
				}
			}
			return printJSON(cmd, end)
		},
	}
	cmd.Flags().BoolVar(&withEvents, "events", false, "first print each event on a line, with its tick")
	return cmd
}

func printConveyorEvents(cmd *cobra.Command, level conveyor.Level) error {
	s, err := conveyor.New(level.Config)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	err = studio.Walk(s, level.Solution, func(tick int64, events []conveyor.Event) error {
		for _, e := range events {
			fields := wire.Marshal(e)[len("{"):]
			if _, err := fmt.Fprintf(out, "{\"tick\":%d,%s\n", tick, fields); err != nil {
				return err
			}
		}
		return cmd.Context().Err()
	})
	if err != nil {
		return err
	}
	return out.Flush()
}
