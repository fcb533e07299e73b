package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/pack"
)

func conveyorCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE...",
		Short: "Play each level's stored solution again",
		Long: "Check that each level's solution wins, with the bench peak that the level claims, and that no links\n" +
			"cross. A folder stands for its levels. The exit status is 1 if a level fails, and 2 if a file is not a level.",
		Example: "  playfield conveyor check level.json pack",
		Args:    arguments(1, -1, "at least one FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			var unread, failed int
			paths := conveyorLevelFiles(args)
			for _, path := range paths {
				level, err := studio.ReadLevel(path, cmd.InOrStdin())
				if err != nil {
					unread++
					warnf(cmd, "%s", terminal.Line(err.Error()))
					continue
				}
				status := "ok"
				if err := studio.Check(level); err != nil {
					failed++
					status = "FAILED: " + err.Error()
				}
				printErr := printf(cmd, "%s: %s\n", terminal.Line(path), status)
				if err := errors.Join(printErr, cmd.Context().Err()); err != nil {
					return err
				}
			}
			levels := counted(len(paths), "level")
			if unread > 0 {
				return badInputf("%d of %s could not be read, and %d failed", unread, levels, failed)
			} else if failed > 0 {
				return fmt.Errorf("%d of %s failed", failed, levels)
			}
			return nil
		},
	}
}

// conveyorLevelFiles replaces each pack or folder among the arguments with its JSON files. A folder that
// has none stays in the list, to be reported as unreadable.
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
