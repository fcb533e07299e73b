package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/play/table"
)

func promptCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:               "prompt [GAME]",
		Short:             "Print the template of what a model is told, or that template filled in for a game",
		Example:           "  playfield prompt > mine.txt\n  playfield prompt wispbind --prompt mine.txt",
		Args:              arguments(0, 1, "at most one GAME"),
		ValidArgsFunction: completeGame,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return printf(cmd, "%s", agent.DefaultPrompt)
			}
			text, err := samplePrompt(cmd, args[0], path)
			if err != nil {
				return badInput(err)
			}
			return printf(cmd, "%s", text)
		},
	}
	cmd.Flags().StringVar(&path, "prompt", "", "fill in the template in `FILE`")
	return cmd
}

func samplePrompt(cmd *cobra.Command, name, path string) (text []byte, err error) {
	g, err := games.Named(name)
	if err != nil {
		return nil, err
	}
	override, err := readPrompt(cmd, path)
	if err != nil {
		return nil, err
	}
	t, err := table.Open(cmd.Context(), g, game.Setup{})
	if err != nil {
		return nil, err
	}
	messages, err := agent.SamplePrompt(agent.Settings{Prompt: override}, g, &t.Run)
	for i, title := range []string{"system", "user, on each turn", "user, after an answer that could not be played"} {
		text = fmt.Appendf(text, "== %s\n%s\n\n", title, messages[i].Content)
	}
	return text, err
}
