package cli

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/studio/pixelart"
	"github.com/playfield/playfield/internal/wire"
)

// conveyorLevelFlags adds the flags that generate and pack share. They are read as text and then
// as the JSON of the options, so that the library alone knows their ranges and defaults.
func conveyorLevelFlags(cmd *cobra.Command) {
	for _, flag := range [][2]string{
		{"width", "`N` cells across, 4 to 64 (default 20); an image is fitted within it (default 64)"},
		{"height", "`N` cells down, 4 to 64 (default 20); an image is fitted within it (default 64)"},
		{"colors", "`N` colours, 2 to 12 (default 4); an image is reduced to at most so many (default 12)"},
		{"style", "`STYLE` of a generated picture: sprite, blobs, rings or stripes (default sprite)"},
		{"pixel", "`N` pixels of an image to a side of a cube (default: detected)"},
		{"columns", "`N` columns of shooters, 1 to 12 (default 4)"},
		{"ammo", "`LIST` of the shot counts that shooters are made with (default 10,20,30,40)"},
		{"links", "`CHANCE`, 0 to 1, that two shooters of a colour in a row are linked (default 0)"},
		{"attempts", "`N` deals to try for the difficulty, 1 to 400 (default 60)"},
		{"bench", "`N` bench slots, 0 to 16 (default 5)"},
		{"trays", "`N` trays, 1 to 20 (default 5)"},
		{"rules", "`JSON` of the other rules, such as '{\"burst\": 2}'"},
	} {
		cmd.Flags().String(flag[0], "", flag[1])
	}
}

// conveyorOptions reads those flags, and --difficulty if the command has it.
func conveyorOptions(cmd *cobra.Command) (options conveyor.GenerateOptions, pixel int, err error) {
	given := func(names ...string) map[string]json.RawMessage {
		fields := map[string]json.RawMessage{}
		for _, name := range names {
			if flag := cmd.Flag(name); flag != nil && flag.Changed {
				fields[name] = wire.Guess(flag.Value.String())
			}
		}
		return fields
	}
	fields, rules := given("width", "height", "colors", "style", "columns", "difficulty", "links", "attempts"), given("bench", "trays")
	if flag := cmd.Flag("ammo"); flag.Changed {
		var counts []json.RawMessage
		for text := range strings.SplitSeq(strings.Trim(flag.Value.String(), "[]"), ",") {
			counts = append(counts, wire.Guess(text))
		}
		fields["ammo"] = wire.Marshal(counts)
	}
	if flag := cmd.Flag("rules"); flag.Changed {
		doc := wire.Parse([]byte(flag.Value.String()), "--rules")
		for _, name := range doc.Names() {
			if rules[name] == nil {
				rules[name] = doc.Field(name).JSON()
			}
		}
		err = doc.Err()
	}
	fields["seed"], fields["rules"] = wire.Marshal(0), wire.Marshal(rules)
	scale := wire.Parse(given("pixel")["pixel"], "--pixel")
	if scale.Present() {
		pixel = scale.Int(1, pixelart.MaxPixels)
	}
	err = errors.Join(err, scale.Err(), options.UnmarshalJSON(wire.Marshal(fields)))
	return options, pixel, badInput(err)
}

func conveyorGenerateCommand() *cobra.Command {
	var seed uint64
	var picture string
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Print a level, with its solution, from a seed or a picture",
		Example: `  playfield conveyor generate --seed 7 --difficulty hard > level.json
  playfield conveyor generate --seed 7 --picture cat.png --colors 6 > level.json`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, pixel, err := conveyorOptions(cmd)
			if err != nil {
				return err
			}
			if options.Seed = conveyor.LevelSeed(seed); cmd.Flag("picture").Changed {
				fit := pixelart.Options{Width: options.Width, Height: options.Height, Colors: options.Colors, Pixel: pixel}
				if options.Picture, err = importConveyorPicture(cmd, picture, fit); err != nil {
					return err
				}
			}
			level, err := conveyor.Generate(cmd.Context(), options)
			if errors.Is(err, conveyor.ErrNoLevel) {
				return err
			} else if err != nil {
				return badInput(err)
			}
			warnOfMissedBand(cmd, level)
			return printJSON(cmd, level)
		},
	}
	seedFlag(cmd, &seed, "the level's seed (default 0)")
	cmd.Flags().StringVar(&picture, "picture", "", "a PNG, GIF, JPEG or JSON `FILE` to clear, in place of a generated picture")
	cmd.Flags().String("difficulty", "", "`BAND`: easy, medium, hard or expert (default medium)")
	conveyorLevelFlags(cmd)
	return cmd
}

func importConveyorPicture(cmd *cobra.Command, path string, options pixelart.Options) (*conveyor.Picture, error) {
	imported, err := pixelart.ReadFile(path, cmd.InOrStdin(), options)
	for _, note := range imported.Notes {
		warnf(cmd, "%s: %s", path, note)
	}
	for _, warning := range imported.Warnings {
		warnf(cmd, "warning: %s: %s", path, warning)
	}
	return &imported.Picture, badInput(err)
}

func warnOfMissedBand(cmd *cobra.Command, level conveyor.Level) {
	bench := *level.Config.WithDefaults().Bench
	hint, err := conveyor.Play(level.Config, conveyor.PlayOptions{MaxLaunches: len(level.Solution)})
	if reached := conveyor.DifficultyOf(level.BenchPeak, bench); err == nil && !hint.Won {
		warnf(cmd, "warning: no attempt was %s: the hint player loses this level, and its solution has a bench peak of %d of %d",
			level.Difficulty, level.BenchPeak, bench)
	} else if reached != level.Difficulty {
		warnf(cmd, "warning: no attempt was %s: this is the nearest, and is %s, with a bench peak of %d of %d",
			level.Difficulty, reached, level.BenchPeak, bench)
	}
}
