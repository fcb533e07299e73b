package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/terminal"
)

func lockCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "check FILE...",
		Short:   "Check that locks are valid, and that their own solutions open them",
		Example: "  playfield intricacy check *.lock",
		Args:    arguments(1, -1, "at least one FILE"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			var failure error
			for _, path := range paths {
				line, err := checkLock(cmd, path)
				if err != nil {
					line, failure = err.Error(), errReported
				}
				if err := printf(cmd, "%s\n", terminal.Line(line)); err != nil {
					return err
				}
			}
			return failure
		},
	}
}

func checkLock(cmd *cobra.Command, path string) (string, error) {
	l, err := readLock(cmd, path)
	if err != nil {
		return "", err
	}
	position, solution := l.Begin(), l.Solution()
	if position.Open() {
		return path + ": valid, and open before any move", nil
	}
	if len(solution) == 0 {
		return path + ": valid, with no solution given", nil
	}
	for i, move := range solution {
		position.Tick(move)
		if position.Open() {
			return fmt.Sprintf("%s: valid, and its solution opens it in %s", path, counted(i+1, "move")), nil
		}
	}
	return "", fmt.Errorf("%s: line %d, column 1: the lock is valid, but this solution of %s does not open it",
		path, l.SolutionLine(), counted(len(solution), "move"))
}
