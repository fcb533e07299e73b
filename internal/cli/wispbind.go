package cli

import (
	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/wispbind"
)

func wispbindCommand() *cobra.Command {
	const example = "  playfield wispbind optimum --seed 7 --stages 3"
	var seed uint64
	var stages int
	optimum := &cobra.Command{
		Use:     "optimum",
		Short:   "Print the exact best possible score for a seed",
		Example: example,
		Args:    arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			score, err := wispbind.Optimum(seed, stages)
			if err != nil {
				return badInput(err)
			}
			return printf(cmd, "%d\n", score)
		},
	}
	seedFlag(optimum, &seed, "the game's seed (default 0)")
	optimum.Flags().IntVar(&stages, "stages", 3, "the run ends after this many stages")
	return group(&cobra.Command{Use: "wispbind", Short: "Find the best possible score", Example: example}, optimum)
}
