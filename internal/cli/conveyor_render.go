package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/render"
)

func conveyorRenderCommand() *cobra.Command {
	var out string
	var asGIF bool
	cmd := &cobra.Command{
		Use:   "render FILE",
		Short: "Draw a level as a PNG, or its solution as a GIF",
		Long: "Draw a level as it begins, or film its solution. For a bare config the solver finds one.\n" +
			conveyorFileHelp,
		Example: "  playfield conveyor render level.json\n  playfield conveyor render level.json --out solution.gif",
		Args:    arguments(1, 1, "one FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			target, err := conveyorImagePath(args[0], out, &asGIF)
			if err != nil {
				return err
			} else if target == "-" && terminal.Is(cmd.OutOrStdout()) {
				return badInputf("an image cannot go to a terminal; name a file with --out")
			}
			level, err := readConveyorLevel(cmd, args[0])
			if err != nil {
				return err
			}
			image, err := renderConveyor(cmd.Context(), level, asGIF)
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
	cmd.Flags().StringVarP(&out, "out", "o", "",
		"the .png or .gif `FILE` to write, or - for standard output (default: beside the level)")
	cmd.Flags().BoolVar(&asGIF, "gif", false, "film the solution, as --out NAME.gif does")
	return cmd
}

// conveyorImagePath settles where the image goes, and sets asGIF if that names a GIF. By default
// cat.json is drawn as cat.level.png, since cat.png is likely the picture that it was made from.
func conveyorImagePath(level, out string, asGIF *bool) (string, error) {
	switch extension := strings.ToLower(filepath.Ext(out)); {
	case out == "-" || out == "" && level == "-":
		return "-", nil
	case out == "" && *asGIF:
		return strings.TrimSuffix(level, filepath.Ext(level)) + ".level.gif", nil
	case out == "":
		return strings.TrimSuffix(level, filepath.Ext(level)) + ".level.png", nil
	case extension == ".gif":
		*asGIF = true
	case extension != ".png" || *asGIF:
		return "", badInputf("--out: found %s, want a name that ends in .gif or, without --gif, in .png",
			wire.Quote(out))
	}
	return out, nil
}

func renderConveyor(ctx context.Context, level conveyor.Level, asGIF bool) ([]byte, error) {
	if !asGIF {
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
