package cli

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/arena"
	"github.com/playfield/playfield/internal/contest/queue"
	"github.com/playfield/playfield/internal/contest/store"
)

func arenaCommand() *cobra.Command {
	return group(&cobra.Command{
		Use:   "arena",
		Short: "Host a ladder that authors upload bots to, or upload one",
		Long: `An arena ranks the bots that its authors upload, at all five games, as they come. A host serves it. The
host's other commands take the same --data or --db, and work whether or not the server is running.`,
		Example: `  playfield arena serve --data class
  playfield arena invite --data class
  playfield arena submit paintvolley mybot --url https://arena.example.org`,
	},
		arenaServeCommand(), arenaSubmitCommand(), arenaInviteCommand(), arenaKeyCommand(), arenaListCommand(),
		arenaRemoveCommand(), arenaDeadlineCommand(), arenaFreezeCommand(), arenaBackupCommand(), arenaExportCommand())
}

// arenaFlags say where an arena is kept.
type arenaFlags struct {
	data dataFlag
	db   string
}

func (f *arenaFlags) addTo(cmd *cobra.Command) {
	f.data.addTo(cmd)
	cmd.Flags().StringVar(&f.db, "db", "", "the arena is kept in Postgres, at `URL`")
}

// openedArena is an arena and what it is kept in.
type openedArena struct {
	*arena.Arena
	store *store.Arena
	queue *queue.Queue // nil in SQLite
}

// use opens the arena for a command. What the arena refuses is the command's mistake.
func (f *arenaFlags) use(cmd *cobra.Command, work func(openedArena) error) (err error) {
	var a openedArena
	if cmd.Flags().Changed("db") {
		a.queue, err = connect(cmd, f.db)
		if err != nil {
			return err
		}
		defer a.queue.Close()
		a.store, err = a.queue.OpenArena(cmd.Context())
	} else {
		a.store, err = f.openFile(cmd)
	}
	if err != nil {
		return err
	}
	defer a.store.Close()
	a.Arena = arena.New(a.store)
	err = work(a)
	if _, refused := errors.AsType[arena.Refusal](err); refused {
		return badInput(err)
	}
	return err
}

func (f *arenaFlags) openFile(cmd *cobra.Command) (*store.Arena, error) {
	dir, err := f.data.dir()
	if err != nil {
		return nil, err
	}
	switch _, err := os.Stat(filepath.Join(dir, store.ArenaFile)); {
	case !errors.Is(err, os.ErrNotExist), cmd.Name() == "serve":
	case cmd.Name() == "invite": // which a host may do first
		warnf(cmd, "starting a new arena in %s", terminal.Line(dir))
	default:
		return nil, badInputf("%s holds no arena; give the --data or --db that its server has", terminal.Line(dir))
	}
	return store.OpenArena(cmd.Context(), dir)
}

// hostCommand completes a command that works on an arena's store.
func hostCommand(cmd *cobra.Command, work func(openedArena, []string) error) *cobra.Command {
	var f arenaFlags
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return f.use(cmd, func(a openedArena) error { return work(a, args) })
	}
	f.addTo(cmd)
	return cmd
}
