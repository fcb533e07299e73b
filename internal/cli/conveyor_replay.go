package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/referee"
)

// eventsFlag is a switch that also takes a log, as --events=LOG.
type eventsFlag struct {
	on  bool
	log string
}

func (f *eventsFlag) Type() string   { return "bool" }
func (f *eventsFlag) String() string { return strconv.FormatBool(f.on) }

func (f *eventsFlag) Set(text string) error {
	if text == "" { // as from a variable that is not set: it must not pass as a game that was checked
		return errors.New("want the name of a log")
	}
	on, err := strconv.ParseBool(text)
	*f = eventsFlag{on: on}
	if err != nil {
		f.log = text
	}
	return nil
}

func conveyorReplayCommand() *cobra.Command {
	var events eventsFlag
	cmd := &cobra.Command{
		Use:   "replay FILE [ID... | --events LOG]",
		Short: "Play a level's launches again, and print how it ends",
		Long: "Launch the given shooters, or those of the file's own solution, each with the belt empty.\n" +
			"With --events LOG, play a person's game instead: timed launches and boosters, and what the client claims.\n" +
			`LOG is {"actions": [{"tick": 0, "type": "launch", "id": "s1"}, ...], "won": true}.` + "\n" +
			"The exit status is then 1 if the claim is untrue, and 2 if an action is refused.\n" + conveyorFileHelp,
		Example: `  playfield conveyor replay level.json
  playfield conveyor replay level.json s2 s1 --events
  playfield conveyor replay level.json --events game.json`,
		Args: arguments(1, -1, "a FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			level, err := readConveyorLevel(cmd, args[0])
			if err != nil {
				return err
			}
			switch {
			case events.log != "" && len(args) > 1:
				return badInputf("give shooters to launch or --events=LOG, not both")
			case events.log != "":
				return refereeConveyorLog(cmd, level.Config, events.log)
			case events.on && len(args) == 2 && !hasShooter(level.Config, args[1]):
				return refereeConveyorLog(cmd, level.Config, args[1])
			case len(args) > 1:
				level.Solution = args[1:]
			case level.Solution == nil:
				return badInputf("%s: %w; name the shooters to launch", args[0], studio.ErrNoSolution)
			}
			end, err := conveyor.Replay(level.Config, level.Solution)
			if err != nil {
				return badInputf("%s: %w", args[0], err)
			}
			if events.on {
				if err := printConveyorEvents(cmd, level.Config, end.Launches); err != nil {
					return err
				}
			}
			return printJSON(cmd, end)
		},
	}
	cmd.Flags().VarPF(&events, "events", "",
		"first print each event on a line, with its tick; or check the game in LOG").NoOptDefVal = "true"
	return cmd
}

func hasShooter(config conveyor.Config, id string) bool {
	return slices.ContainsFunc(slices.Concat(config.Columns...), func(s conveyor.Shooter) bool { return s.ID == id })
}

func refereeConveyorLog(cmd *cobra.Command, config conveyor.Config, path string) error {
	log, err := referee.ReadLog(path, cmd.InOrStdin())
	if errors.Is(err, fs.ErrNotExist) {
		return badInputf("%s is no file, and as a launch is refused: %w", wire.Quote(path), conveyor.UnknownShooter)
	} else if err != nil {
		return badInput(err)
	}
	ruling, err := referee.Replay(cmd.Context(), config, log)
	if cmd.Context().Err() != nil {
		return cmd.Context().Err()
	} else if err != nil {
		return badInputf("%s: %w", path, err)
	}
	if err := printJSON(cmd, ruling); err != nil {
		return err
	}
	if err := ruling.Check(log.Claim); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func printConveyorEvents(cmd *cobra.Command, config conveyor.Config, launches []string) error {
	s, err := conveyor.New(config)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	err = studio.Walk(s, launches, func(tick int64, events []conveyor.Event) error {
		for _, e := range events {
			fields := wire.Marshal(e)[len("{"):]
			if _, err := fmt.Fprintf(out, "{\"tick\":%d,%s\n", tick, fields); err != nil {
				return err
			}
		}
		return cmd.Context().Err()
	})
	if err != nil {
		return err
	}
	return out.Flush()
}
