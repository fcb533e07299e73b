package cli

import (
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/codeclash"
	"github.com/playfield/playfield/internal/play/match"
)

func paintvolleyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "paintvolley BOT...",
		Short: "Run Python bots as CodeClash's engine does, or write a starter bot",
		Long: `Plays games between Python files that define get_action(obs), one a seat, with the output and
the replay files of CodeClash's engine. Faults, and what the bots print, go to standard error.`,
		Example: `  playfield paintvolley init mybot
  playfield paintvolley mybot/main.py mybot/main.py -r 4 -s 7 -o replays`,
		Args:               cobra.ArbitraryArgs,
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, words []string) error {
			args, err := codeclash.ParseArgs(words)
			if err != nil {
				return badInputf("%w\nSee '%s --help'.", err, cmd.CommandPath())
			}
			if args.Help {
				return cmd.Help()
			}
			if args.Sandbox {
				return runConfined(cmd, args)
			}
			return codeclash.Run(cmd.Context(), args, args.Free, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	// For help and completion alone: codeclash reads the arguments, as the original would.
	flags := cmd.Flags()
	flags.IntP("rounds", "r", 10, "games to play")
	flags.StringP("output-dir", "o", "", "write sim_0.json, sim_1.json and so on into `DIR`")
	flags.IntP("seed", "s", 0, "seed of the first game, any integer; each game adds 1 (default 0)")
	flags.String("rules", "contest", "contest or wide")
	flags.IntP("jobs", "j", 0, "games at once (default: one a core)")
	flags.Duration("move-time", 100*time.Millisecond, "how long get_action may take")
	flags.Bool("strict", false, "stop at the first fault, with exit status 1")
	flags.Bool("sandbox", false, sandboxUsage)
	cmd.AddCommand(starterCommand())
	return cmd
}

func runConfined(cmd *cobra.Command, args codeclash.Args) error {
	machine, clean, err := temporaryMachine(cmd, true, llm.Limits{}, nil)
	if err != nil {
		return err
	}
	defer clean()
	entries := make([]bundle.Entry, len(args.Bots))
	for seat, path := range args.Bots {
		entries[seat], err = machine.Bundles.Copy(agent.Spec{Name: path, Kind: agent.Python, Source: path})
		if err != nil {
			return badInput(err)
		}
	}
	return codeclash.Run(cmd.Context(), args, func(seat int, output io.Writer) match.Agent {
		config := machine.Config(entries[seat], agent.Settings{MoveTime: args.MoveTime})
		config.Output, config.CodeClash, config.KeepJail = output, true, true
		return entries[seat].New(config)
	}, cmd.OutOrStdout(), cmd.ErrOrStderr())
}

func starterCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "init DIR",
		Short:   "Write a commented starter bot to DIR/main.py",
		Example: "  playfield paintvolley init mybot",
		Args:    arguments(1, 1, "one DIR"),
		RunE: func(cmd *cobra.Command, args []string) error {
			path, err := codeclash.WriteStarter(args[0])
			if err != nil {
				return badInputIfTaken(err)
			}
			return printf(cmd, "Wrote %s. Its first lines say how to run it.\n", terminal.Line(path))
		},
	}
}
