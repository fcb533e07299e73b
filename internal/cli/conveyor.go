package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/pack"
	"github.com/playfield/playfield/internal/studio/render"
	"github.com/playfield/playfield/internal/terminal"
	"github.com/playfield/playfield/internal/wire"
)

func conveyorCommand() *cobra.Command {
	return group(&cobra.Command{
		Use:   "conveyor",
		Short: "Make, solve, grade and draw levels",
		Example: `  playfield conveyor generate --seed 7 --picture cat.png > level.json
  playfield conveyor grade level.json
  playfield conveyor pack --pictures art --out pack`,
	}, conveyorGenerateCommand(), conveyorSolveCommand(), conveyorReplayCommand(), conveyorGradeCommand(),
		conveyorPackCommand(), conveyorCheckCommand(), conveyorRenderCommand())
}

const conveyorFileHelp = "FILE is a level as generate prints it, or a bare config; - is standard input."

func readConveyorLevel(cmd *cobra.Command, path string) (conveyor.Level, error) {
	level, err := studio.ReadLevel(path, cmd.InOrStdin())
	return level, badInput(err)
}

func conveyorSolveCommand() *cobra.Command {
	var budget time.Duration
	cmd := &cobra.Command{
		Use:   "solve FILE",
		Short: "Find the smallest bench peak that wins, one launch at a time",
		Long: "Find the smallest bench peak of any win in which each launch is made with the belt empty.\n" +
			`The result is "won", "none" (no such win; several riders at once may still win) or "unknown".` + "\n" + conveyorFileHelp,
		Example: "  playfield conveyor solve level.json --budget 30s",
		Args:    arguments(1, 1, "one FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if budget <= 0 {
				return badInputf("--budget: found %v, want a time above 0, such as 10s", budget)
			}
			level, err := readConveyorLevel(cmd, args[0])
			if err != nil {
				return err
			}
			ctx, stop := context.WithTimeout(cmd.Context(), budget)
			defer stop()
			solution, err := conveyor.Solve(ctx, level.Config, conveyor.SolveOptions{})
			if err = errors.Join(err, cmd.Context().Err()); err != nil {
				return err
			}
			return printJSON(cmd, solution)
		},
	}
	cmd.Flags().DurationVar(&budget, "budget", 10*time.Second, "stop after this long, with the best win found")
	return cmd
}

func conveyorReplayCommand() *cobra.Command {
	var withEvents bool
	cmd := &cobra.Command{
		Use:     "replay FILE [ID...]",
		Short:   "Make launches one at a time, and print how the level ends",
		Long:    "Launch the given shooters, or those of the file's own solution, each with the belt empty.\n" + conveyorFileHelp,
		Example: "  playfield conveyor replay level.json\n  playfield conveyor replay level.json s2 s1 --events",
		Args:    arguments(1, -1, "a FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			level, err := readConveyorLevel(cmd, args[0])
			if err != nil {
				return err
			}
			if len(args) > 1 {
				level.Solution = args[1:]
			} else if level.Solution == nil {
				return badInputf("%s: %w; name the shooters to launch", args[0], studio.ErrNoSolution)
			}
			end, err := conveyor.Replay(level.Config, level.Solution)
			if err != nil {
				return badInputf("%s: %w", args[0], err)
			}
			if withEvents {
				if err := printConveyorEvents(cmd, level); err != nil {
					return err
				}
			}
			return printJSON(cmd, end)
		},
	}
	cmd.Flags().BoolVar(&withEvents, "events", false, "first print each event on a line, with its tick")
	return cmd
}

func printConveyorEvents(cmd *cobra.Command, level conveyor.Level) error {
	s, err := conveyor.New(level.Config)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	err = studio.Walk(s, level.Solution, func(tick int64, events []conveyor.Event) error {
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

func conveyorCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE...",
		Short: "Play each level's stored solution again",
		Long: "Check that each level's solution wins, with the bench peak that the level claims. A folder stands\n" +
			"for its levels. The exit status is 1 if a solution fails, and 2 if a file is not a level.",
		Example: "  playfield conveyor check level.json pack",
		Args:    arguments(1, -1, "at least one FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			var unread, failed int
			paths := conveyorLevelFiles(args)
			for _, path := range paths {
				level, err := studio.ReadLevel(path, cmd.InOrStdin())
				if err != nil {
					unread++
					warnf(cmd, "%v", err)
					continue
				}
				verdict := "ok"
				if err := studio.Check(level); err != nil {
					failed++
					verdict = "FAILED: " + err.Error()
				}
				if err := errors.Join(printf(cmd, "%s: %s\n", terminal.Line(path), verdict), cmd.Context().Err()); err != nil {
					return err
				}
			}
			if unread > 0 {
				return badInputf("%d of %s could not be read, and %d failed", unread, counted(len(paths), "level"), failed)
			} else if failed > 0 {
				return fmt.Errorf("%d of %s failed", failed, counted(len(paths), "level"))
			}
			return nil
		},
	}
}

// conveyorLevelFiles puts a pack's or a folder's JSON files in its place. One that has none stays,
// to be reported as unreadable.
func conveyorLevelFiles(args []string) (paths []string) {
	for _, arg := range args {
		folder, before := filepath.Join(arg, pack.LevelsFolder), len(paths)
		entries, err := os.ReadDir(folder)
		if err != nil {
			folder = arg
			entries, _ = os.ReadDir(folder)
		}
		for _, entry := range entries {
			if strings.EqualFold(filepath.Ext(entry.Name()), ".json") && !strings.HasPrefix(entry.Name(), ".") {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
		if len(paths) == before {
			paths = append(paths, arg)
		}
	}
	return paths
}

func conveyorRenderCommand() *cobra.Command {
	var out string
	var film bool
	cmd := &cobra.Command{
		Use:     "render FILE",
		Short:   "Draw a level as a PNG, or its solution as a GIF",
		Long:    "Draw a level as it begins, or film its solution. For a bare config the solver finds one.\n" + conveyorFileHelp,
		Example: "  playfield conveyor render level.json\n  playfield conveyor render level.json --out solution.gif",
		Args:    arguments(1, 1, "one FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			target, err := conveyorImagePath(args[0], out, &film)
			if err != nil {
				return err
			} else if target == "-" && terminal.Is(cmd.OutOrStdout()) {
				return badInputf("an image cannot go to a terminal; name a file with --out")
			}
			level, err := readConveyorLevel(cmd, args[0])
			if err != nil {
				return err
			}
			image, err := renderConveyor(cmd.Context(), level, film)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			if target == "-" {
				return printf(cmd, "%s", image)
			}
			if err := files.Write(target, image); err != nil {
				return err
			}
			return printf(cmd, "%s\n", terminal.Line(target))
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the .png or .gif `FILE` to write, or - for standard output (default: beside the level)")
	cmd.Flags().BoolVar(&film, "gif", false, "film the solution, as --out NAME.gif does")
	return cmd
}

// conveyorImagePath settles where the image goes, and sets film if that names a GIF. By default
// cat.json is drawn as cat.level.png, since cat.png is likely the picture that it was made from.
func conveyorImagePath(level, out string, film *bool) (string, error) {
	switch extension := strings.ToLower(filepath.Ext(out)); {
	case out == "-" || out == "" && level == "-":
		return "-", nil
	case out == "" && *film:
		return strings.TrimSuffix(level, filepath.Ext(level)) + ".level.gif", nil
	case out == "":
		return strings.TrimSuffix(level, filepath.Ext(level)) + ".level.png", nil
	case extension == ".gif":
		*film = true
	case extension != ".png" || *film:
		return "", badInputf("--out: found %s, want a name that ends in .gif or, without --gif, in .png", wire.Quote(out))
	}
	return out, nil
}

func renderConveyor(ctx context.Context, level conveyor.Level, film bool) ([]byte, error) {
	if !film {
		return render.PNG(level.Config)
	}
	if level.Solution == nil {
		solution, err := conveyor.Solve(ctx, level.Config, conveyor.SolveOptions{Positions: 1_000_000})
		if err != nil {
			return nil, err
		} else if solution.Result != conveyor.VerdictWon {
			return nil, fmt.Errorf("%w, and the solver found none", studio.ErrNoSolution)
		}
		level.Solution = solution.Launches
	}
	image, err := render.GIF(ctx, level.Config, level.Solution)
	if _, refused := errors.AsType[conveyor.Refusal](err); refused {
		return nil, badInput(err)
	}
	return image, err
}
