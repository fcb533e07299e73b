package cli

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/starter"
	"github.com/playfield/playfield/internal/base/terminal"
)

func initCommand() *cobra.Command {
	var language string
	cmd := &cobra.Command{
		Use:   "init GAME DIR",
		Short: "Write a commented starter bot, in Python, JavaScript or Go",
		Long:  "Writes a bot that plays a whole game, for you to improve. It replaces no file.",
		Example: `  playfield init wispbind mybot
  playfield init conveyor gobot --language go`,
		Args:              arguments(2, 2, "a GAME and a DIR"),
		ValidArgsFunction: completeGameThenFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			return writeStarter(cmd, args[0], args[1], language)
		},
	}
	languages := starter.Languages()
	cmd.Flags().StringVar(&language, "language", languages[0], "the `LANGUAGE`: "+strings.Join(languages, ", "))
	complete := cobra.FixedCompletions(languages, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("language", complete) // it is defined above
	return cmd
}

func completeGameThenFolder(cmd *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 1 {
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	return completeGame(cmd, args, word)
}

func writeStarter(cmd *cobra.Command, name, dir, language string) error {
	g, err := games.Named(name)
	if err != nil {
		return badInput(err)
	}
	if dir == "" {
		return badInputf("DIR: want the name of a folder")
	}
	s, err := starter.For(g.Name, language)
	if err != nil {
		return badInput(err)
	}
	state, err := g.Start(cmd.Context(), game.Setup{})
	if err != nil {
		return err
	}
	if err := s.Write(dir); err != nil {
		return badInputIfTaken(err)
	}
	// A folder's bare name could be read as a flag, a built-in player or NAME=AGENT.
	bot := filepath.Clean(dir)
	if filepath.IsLocal(bot) && bot != "." {
		bot = "./" + bot
	}
	rivals := strings.Repeat(" --agent greedy", state.Shape().Seats-1)
	return printf(cmd, `Wrote %s. Change it, and try it:
  playfield play %s --agent %s%s --replay game.json
  playfield view game.json
The rules are in: playfield games %[2]s
`, terminal.Line(filepath.Join(dir, s[0].Name)), g.Name, terminal.Word(bot), rivals)
}

// badInputIfTaken marks a failure to write a starter as bad input, if a file was in the way.
func badInputIfTaken(err error) error {
	if errors.Is(err, fs.ErrExist) || errors.Is(err, syscall.ENOTDIR) {
		return badInput(err)
	}
	return err
}
