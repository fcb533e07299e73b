package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/eval"
	"github.com/playfield/playfield/internal/contest/task"
)

// printCost is eval's dry run.
func (f *evalFlags) printCost(cmd *cobra.Command, folder *eval.Folder) error {
	if _, err := folder.Missing(entryMaker(task.Machine{}, false)); err != nil {
		return badInput(err)
	}
	cost, err := folder.Estimate(cmd.Context())
	if err != nil {
		return err
	}
	if f.heldBack != nil {
		warnf(cmd, "%v", f.heldBack)
	}
	if f.json {
		return printJSON(cmd, cost)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s to play, of %d with those of random and best; %d are a model's.\n",
		counted(cost.Episodes, "episode"), folder.Planned(), cost.ModelEpisodes)
	fmt.Fprintf(&text, "That is about %d calls and %d input tokens, if a model uses up its allowance, "+
		"or with none takes as many moves as greedy.\n", cost.Calls, cost.InputTokens)
	for _, m := range cost.Models {
		fmt.Fprintf(&text, "%s takes at most %d calls and %d input tokens, re-asks included. %s\n",
			terminal.Line(m.Agent), m.MaxCalls, m.MaxInputTokens, priceWords(m.Use))
	}
	return printf(cmd, "%s", &text)
}

func priceWords(use eval.Use) string {
	switch {
	case use.MaxPrice != nil:
		return fmt.Sprintf("Its price is at most %.2f.", *use.MaxPrice)
	case use.MaxInputPrice != nil:
		return fmt.Sprintf("The price of its input is at most %.2f; --reply-tokens bounds the rest.", *use.MaxInputPrice)
	}
	return "For a price, give it one in --models."
}
