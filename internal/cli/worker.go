package cli

import (
	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/queue"
	"github.com/playfield/playfield/internal/contest/task"
)

func workerCommand() *cobra.Command {
	var db string
	var free bool
	var provider providerFlags
	var jobs int
	cmd := &cobra.Command{
		Use:   "worker --db URL",
		Short: "Play games that tournament, eval and an arena have queued in a shared Postgres",
		Long: `Plays queued games until interrupted, and prints a line for each. It fetches the bots that it needs
and confines them. A model's endpoint and key are this process's own, and never enter the database.`,
		Example: "  playfield worker --db postgres://playfield@db.example.com/contests",
		Args:    arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := provider.readModels(cmd); err != nil {
				return badInput(err)
			}
			q, err := connect(cmd, db)
			if err != nil {
				return err
			}
			defer q.Close()
			machine, clean, err := temporaryMachine(cmd, !free, provider.limits, provider.models)
			if err != nil {
				return err
			}
			defer clean()
			w := queue.Worker{Queue: q, Machine: machine, Jobs: min(jobs, parallel.Cores()), Played: func(t task.Task) {
				_ = printf(cmd, "played %s\n", terminal.Line(t.ID)) // a closed log is no reason to stop
			}}
			warnf(cmd, "waiting for games, to play %d at once", w.Jobs)
			return w.Work(cmd.Context())
		},
	}
	cmd.Flags().StringVar(&db, "db", "", "the Postgres `URL`")
	cmd.Flags().BoolVar(&free, "no-sandbox", false, "do not confine bots and programs")
	jobsFlag(cmd, &jobs)
	provider.addProviderFlags(cmd)
	_ = cmd.MarkFlagRequired("db") // it is defined above
	return cmd
}
