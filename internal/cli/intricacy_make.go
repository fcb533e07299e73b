package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/intricacy"
)

func lockNewCommand() *cobra.Command {
	var size int
	cmd := &cobra.Command{
		Use:   "new",
		Short: "Print a frame with only a bolt in it, to draw a lock in",
		Long: `Print a frame that holds only a sprung bolt. Draw in it with a text editor that overwrites, a character
to a cell with a blank column between, and open the lock by emptying the pocket at the upper right.

  # % " & ~     blocks; touching cells of one letter are one block, which is fixed unless a spring ends on it
  O  o          a ball; a pivot's centre
                E  NE NW W  SW SE
  an arm        -  '  \  .  /  ` + "`" + `    from its centre
  a spring      S  7  Z  C  [  ]    from its root to its end`,
		Example: "  playfield intricacy new --size 6 > my.lock",
		Args:    arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			l, err := intricacy.NewLock(size)
			if err != nil {
				return badInput(err)
			}
			return printf(cmd, "%s", l)
		},
	}
	cmd.Flags().IntVar(&size, "size", 5, "the frame's size, 4 to 16")
	return cmd
}

func lockGenerateCommand() *cobra.Command {
	var seed uint64
	var size int
	var difficulty string
	var with []string
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Print a new lock, with its shortest solution",
		Example: `  playfield intricacy generate --seed 7 --difficulty medium > my.lock
  playfield intricacy generate --seed 7 --with rolling,gaps`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if size == 0 && cmd.Flags().Changed("size") {
				return badInputf("size: found 0, want a whole number from 4 to 16")
			}
			names := strings.Fields(strings.ReplaceAll(strings.Join(with, " "), ",", " "))
			l, err := intricacy.GenerateWith(cmd.Context(), seed, difficulty, size, names)
			if errors.Is(err, intricacy.ErrNoLock) {
				return err
			} else if err != nil {
				return badInput(err)
			}
			return printf(cmd, "%s", l)
		},
	}
	seedFlag(cmd, &seed, "the lock's seed (default 0)")
	cmd.Flags().IntVar(&size, "size", 0, "the frame's size, 4 to 16 (default 5, 6 or 7, by difficulty)")
	cmd.Flags().StringVar(&difficulty, "difficulty", "easy",
		"easy (12 to 19 moves), medium (20 to 34) or hard (35 or more)")
	cmd.Flags().StringArrayVar(&with, "with", nil,
		"extra `RULES` that the lock cannot be opened without: any of rolling,tracks,gaps")
	return cmd
}

func lockListCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "list [NAME]",
		Short:     "List the built-in locks, or print one's file",
		Example:   "  playfield intricacy list\n  playfield intricacy list claw > claw.lock",
		Args:      arguments(0, 1, "at most one NAME"),
		ValidArgs: intricacy.BuiltInNames(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				l, err := intricacy.BuiltIn(args[0])
				if err != nil {
					return badInput(err)
				}
				return printf(cmd, "%s", l)
			}
			var text []byte
			for _, name := range intricacy.BuiltInNames() {
				l, err := intricacy.BuiltIn(name)
				if err != nil {
					return err
				}
				text = fmt.Appendf(text, "%-12s %3d moves  %s\n", name, len(l.Solution()), l.Title())
			}
			return printf(cmd, "%s", text)
		},
	}
}
