package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/terminal"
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
			answer := struct {
				conveyor.Solution
				Fault string `json:"fault,omitempty"`
			}{Solution: solution}
			if err := level.Config.CheckLinks(); err != nil {
				answer.Fault = err.Error()
				warnf(cmd, "warning: %s: %v", terminal.Line(args[0]), err)
			}
			return printJSON(cmd, answer)
		},
	}
	cmd.Flags().DurationVar(&budget, "budget", 10*time.Second, "stop after this long, with the best win found")
	return cmd
}
