package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/studio/aim"
	"github.com/playfield/playfield/internal/studio/pixelart"
)

func conveyorGenerateCommand() *cobra.Command {
	var seed uint64
	var picture string
	var winRate float64
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Print a level, with its solution, from a seed or a picture",
		Example: `  playfield conveyor generate --seed 7 --difficulty hard > level.json
  playfield conveyor generate --seed 7 --picture cat.png --win-rate 0.6 > level.json`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, pixel, err := conveyorOptions(cmd)
			if err != nil {
				return err
			}
			options.Seed = conveyor.LevelSeed(seed)
			if cmd.Flag("picture").Changed {
				fit := pixelart.Options{
					Width:  options.Width,
					Height: options.Height,
					Colors: options.Colors,
					Pixel:  pixel,
				}
				options.Picture, err = importConveyorPicture(cmd, picture, fit)
				if err != nil {
					return err
				}
			}
			level, err := generateConveyorLevel(cmd, options, winRate)
			if errors.Is(err, conveyor.ErrNoLevel) {
				return err
			} else if err != nil {
				return badInput(err)
			}
			if options.Picture != nil {
				warnOfLongLevel(cmd, level)
			}
			return printJSON(cmd, level)
		},
	}
	seedFlag(cmd, &seed, "the level's seed (default 0)")
	cmd.Flags().StringVar(&picture, "picture", "",
		"a PNG, GIF, JPEG or JSON `FILE` to clear, in place of a generated picture")
	cmd.Flags().String("difficulty", "", "`BAND`: easy, medium, hard or expert (default medium)")
	cmd.Flags().Float64Var(&winRate, "win-rate", 0,
		"aim at this `SHARE`, 0.05 to 1, of games won by the players of grade, in place of a band")
	conveyorLevelFlags(cmd)
	return cmd
}

// generateConveyorLevel warns if the level is not as hard as was asked.
func generateConveyorLevel(cmd *cobra.Command, o conveyor.GenerateOptions, winRate float64) (conveyor.Level, error) {
	if !cmd.Flag("win-rate").Changed {
		level, err := conveyor.Generate(cmd.Context(), o)
		if err == nil {
			warnOfMissedBand(cmd, level)
		}
		return level, err
	}
	if o.Difficulty != "" {
		return conveyor.Level{}, errors.New("--win-rate: found it beside --difficulty, want one or the other")
	}
	if err := aim.Check(winRate); err != nil {
		return conveyor.Level{}, fmt.Errorf("--win-rate: %w", err)
	}
	level, reached, err := aim.Generate(cmd.Context(), o, winRate)
	if err != nil {
		return level, err
	}
	if aim.Missed(winRate, reached) {
		warnf(cmd, "warning: no level was near a win rate of %v: this is the nearest, at about %.2f", winRate, reached)
	}
	if bench := level.Config.Bench; bench != nil && o.Rules.Bench == nil {
		warnf(cmd, "this win rate took a bench of %d; --bench would hold it to one size", *bench)
	}
	return level, nil
}

func importConveyorPicture(cmd *cobra.Command, path string, options pixelart.Options) (*conveyor.Picture, error) {
	imported, err := pixelart.ReadFile(path, cmd.InOrStdin(), options)
	for _, note := range imported.Notes {
		warnf(cmd, "%s: %s", terminal.Line(path), note)
	}
	for _, warning := range imported.Warnings {
		warnf(cmd, "warning: %s: %s", terminal.Line(path), warning)
	}
	return &imported.Picture, badInput(err)
}

func warnOfMissedBand(cmd *cobra.Command, level conveyor.Level) {
	bench := *level.Config.WithDefaults().Bench
	hint, err := conveyor.Play(level.Config, conveyor.PlayOptions{MaxLaunches: len(level.Solution)})
	if reached := conveyor.DifficultyOf(level.BenchPeak, bench); err == nil && !hint.Won {
		warnf(cmd, "warning: no attempt was %s: the hint player loses this level, "+
			"and its solution has a bench peak of %d of %d", level.Difficulty, level.BenchPeak, bench)
	} else if reached != level.Difficulty {
		warnf(cmd, "warning: no attempt was %s: this is the nearest, and is %s, with a bench peak of %d of %d",
			level.Difficulty, reached, level.BenchPeak, bench)
	}
}

// A level that takes longer than longLevel to play gets a warning. A photograph fills the largest board by
// default, and its maker may not expect the length.
const (
	longLevel       = 10 * time.Minute
	longLevelAdvice = " to play one launch at a time; a smaller --width and --height make a shorter level"
)

func warnOfLongLevel(cmd *cobra.Command, level conveyor.Level) {
	if end, err := conveyor.Replay(level.Config, level.Solution); err == nil && end.Seconds > longLevel.Seconds() {
		warnf(cmd, "warning: it would take %.0f minutes%s", end.Seconds/60, longLevelAdvice)
	}
}
