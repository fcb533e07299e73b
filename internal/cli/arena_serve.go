package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/contest/arena"
	"github.com/playfield/playfield/internal/play/token"
	"github.com/playfield/playfield/internal/serve/api"
	"github.com/playfield/playfield/internal/serve/gate"
	"github.com/playfield/playfield/internal/serve/web"
)

// arenaFolder is the part of a data folder that one server holds. It has only copies of what is in the database.
const arenaFolder = "arena"

type arenaServeFlags struct {
	serverFlags
	kept      arenaFlags
	ladder    arena.Ladder
	thinkTime time.Duration
}

func arenaServeCommand() *cobra.Command {
	f := arenaServeFlags{ladder: arena.Ladder{Games: arena.DefaultGames}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve an arena, and play its games",
		Long: `Serves the arena's page and routes, and plays its games, until interrupted. The first line of output holds
the URL. Every bot is confined, so it needs Linux, bubblewrap and Python.

The arena is kept in the data folder, or with --db in Postgres, where 'playfield worker' adds machines.`,
		Example: `  playfield arena serve --data class
  playfield arena serve --data /var/lib/arena --host arena.example.org --proxy 127.0.0.1`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.addTo(cmd)
	f.kept.addTo(cmd)
	jobsFlag(cmd, &f.ladder.Jobs)
	cmd.Flag("jobs").Usage = "cores for games"
	countFlag(cmd, &f.ladder.Games, "games", 10, 2000, "a bot plays on until so many of its games count")
	timeFlag(cmd, &f.thinkTime, "think-time", fmt.Sprintf(
		"for all of a bot's moves in one game; it is fixed at the first start (default: %v)", arena.DefaultThinkTime))
	return cmd
}

func (f *arenaServeFlags) run(cmd *cobra.Command) error {
	load, err := f.newGate()
	if err != nil {
		return err
	}
	dir, err := f.kept.data.dir()
	if err != nil {
		return err
	}
	f.ladder.Machine.Jail, err = newJail(cmd)
	if err == nil {
		err = agent.FindPython()
	}
	if err != nil {
		return fmt.Errorf("an arena runs strangers' code, always confined, and cannot here: %w", err)
	}
	own := filepath.Join(dir, arenaFolder)
	f.ladder.Machine.Bundles, err = bundle.NewFolder(filepath.Join(own, "bots"))
	if err != nil {
		return err
	}
	return f.kept.use(cmd, func(a openedArena) error {
		if err := os.MkdirAll(own, 0o700); err != nil { // the bots' code is no other user's to read
			return err
		}
		unlock, err := files.Lock(own)
		if err != nil {
			return err
		}
		defer unlock()
		if err := a.Prepare(cmd.Context(), f.thinkTime); err != nil {
			return err
		}
		return f.serve(cmd, a, load)
	})
}

func (f *arenaServeFlags) serve(cmd *cobra.Command, a openedArena, load *gate.Gate) error {
	ladder := &f.ladder
	ladder.Arena, ladder.Workers, ladder.Warn = a.Arena, a.queue, logger(cmd).Printf
	ladder.Jobs = min(ladder.Jobs, parallel.Cores())
	var playing sync.WaitGroup
	defer playing.Wait()
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	return f.serveApp(cmd, f.kept.data, load, func(config *web.Config, key token.Key) {
		config.Arena, config.API = ladder, api.NewArena(key, load, a.Arena, config.Log)
	}, func(string) { playing.Go(func() { ladder.Run(ctx) }) })
}
