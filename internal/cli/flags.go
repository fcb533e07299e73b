package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
)

// seedValue is a flag that holds a seed. It reads decimal alone, so that 010 is ten.
type seedValue uint64

func (s *seedValue) String() string { return strconv.FormatUint(uint64(*s), 10) }
func (s *seedValue) Type() string   { return "N" }

func (s *seedValue) Set(text string) error {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil || seed > game.MaxSeed {
		return fmt.Errorf("want a whole number from 0 to %d", uint64(game.MaxSeed))
	}
	*s = seedValue(seed)
	return nil
}

// seedFlag adds --seed, whose default is what the variable holds.
func seedFlag(cmd *cobra.Command, seed *uint64, usage string) {
	cmd.Flags().Var((*seedValue)(seed), "seed", usage)
}

// arguments wants from least to most arguments (any number if most is -1), and names them if not.
func arguments(least, most int, wanted string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("want %s, found %s", wanted, counted(len(args), "argument"))
		}
		return nil
	}
}

// completeGame offers the games as a command's first argument.
func completeGame(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	if len(args) == 0 {
		for _, g := range games.All() {
			names = append(names, cobra.CompletionWithDesc(g.Name, g.Description))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// countValue is a flag that holds a whole number within bounds.
type countValue struct {
	n      *int
	lo, hi int
}

func (c countValue) String() string { return strconv.Itoa(*c.n) }
func (c countValue) Type() string   { return "N" }

func (c countValue) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < c.lo || n > c.hi {
		return fmt.Errorf("want a whole number from %d to %d", c.lo, c.hi)
	}
	*c.n = n
	return nil
}

// countFlag adds a flag whose default is what the variable holds.
func countFlag(cmd *cobra.Command, n *int, name string, lo, hi int, usage string) {
	cmd.Flags().Var(countValue{n, lo, hi}, name, usage)
}
