package cli

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/pixelart"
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
	fields := given("width", "height", "colors", "style", "columns", "difficulty", "links", "attempts")
	rules := given("bench", "trays")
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
