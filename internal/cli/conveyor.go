package cli

import (
	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/studio"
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
