package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/base/terminal"
)

// newFolderFlag adds --out, for a folder that is empty or yet to be made.
func newFolderFlag(cmd *cobra.Command, usage string) (write func(func(dir string) error) error) {
	out := cmd.Flags().String("out", "", usage)
	_ = cmd.MarkFlagRequired("out") // it is defined above
	return func(fill func(dir string) error) error {
		if *out == "" {
			return badInputf("--out: want the name of a folder")
		}
		dir := filepath.Clean(*out)
		if err := checkEmpty(dir); err != nil {
			return badInput(err)
		}
		return writeNewFolder(dir, func() error { return fill(dir) })
	}
}

func arenaBackupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backup --out DIR",
		Short: "Copy the whole arena, even while it runs",
		Long: `Copies the arena as it is at one moment, from SQLite or Postgres, into a new data folder. To go back to it,
serve that folder. It holds every author's code.`,
		Example: "  playfield arena backup --data class --out monday",
		Args:    arguments(0, 0, "no arguments"),
	}
	write := newFolderFlag(cmd, "the new `DIR` for the copy")
	return hostCommand(cmd, func(a openedArena, _ []string) error {
		return write(func(dir string) error {
			if err := a.store.Backup(cmd.Context(), dir); err != nil {
				return err
			}
			return printf(cmd, "Backed up. To go back to it: %s\n", onFolder("arena serve --data", dir))
		})
	})
}

func arenaExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export GAME --out DIR",
		Short: "Write a game's table as a tournament's folder",
		Long: `Writes the standings as they are, with each ranked bot's code and log and every game that counts, as a folder
that verify, view, report and publish take. Freeze the arena first if the table is to be final.`,
		Example:           "  playfield arena export paintvolley --data class --out final",
		Args:              arguments(1, 1, "one GAME"),
		ValidArgsFunction: completeGame,
	}
	write := newFolderFlag(cmd, "the new `DIR` for the tournament")
	return hostCommand(cmd, func(a openedArena, args []string) error {
		g, err := games.Named(args[0])
		if err != nil {
			return badInput(err)
		}
		return write(func(dir string) error {
			entries, err := bundle.NewFolder(filepath.Join(dir, entriesFolder))
			if err != nil {
				return err
			}
			view, err := a.Export(cmd.Context(), g.Name, dir, entries)
			if err != nil {
				return err
			}
			if !view.Frozen {
				warnf(cmd, "the arena is not frozen, so its table may move on from this one")
			}
			return printf(cmd, "Wrote %s. See the report and the games with: %s\n", terminal.Line(dir), onFolder("view", dir))
		})
	})
}
