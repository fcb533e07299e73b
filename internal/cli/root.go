// Package cli is the playfield command.
package cli

import (
	"github.com/spf13/cobra"
)

func rootCommand() *cobra.Command {
	root := group(&cobra.Command{
		Use:   "playfield",
		Short: "Deterministic games for people, programs and language models",
		Example: `  playfield games
  playfield play wispbind --seed 7 --set stages=3 --agent best
  playfield serve`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	})
	root.SetVersionTemplate("playfield {{.Version}}\n")
	add := func(id, title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: id, Title: title})
		for _, command := range commands {
			command.GroupID = id
			root.AddCommand(command)
		}
	}
	add("all", "For every game:",
		gamesCommand(),
		playCommand(),
		initCommand(),
		evalCommand(),
		tournamentCommand(),
		arenaCommand(),
		reportCommand(),
		publishCommand(),
		workerCommand(),
		mcpCommand(),
		promptCommand(),
		verifyCommand(),
		viewCommand(),
		serveCommand(),
		benchCommand(),
	)
	add("one", "For one game:",
		paintvolleyCommand(),
		intricacyCommand(),
		wispbindCommand(),
		switchtailCommand(),
		conveyorCommand(),
	)
	root.AddCommand(versionCommand(), batchCommand())
	addCompletion(root)
	return root
}

// addCompletion adds cobra's own commands early, to give them examples like the rest.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	group(completion).Example = "  source <(playfield completion bash)"
	for _, shell := range completion.Commands() {
		shell.Example = "  playfield completion " + shell.Name() + " > playfield." + shell.Name()
	}
}
