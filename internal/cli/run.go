package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/queue"
	"github.com/playfield/playfield/internal/contest/task"
)

// runFlags are those of the commands that play many games into a folder.
type runFlags struct {
	out, db      string
	jobs         int
	json, dryRun bool
}

func (f *runFlags) addRunFlags(cmd *cobra.Command, dryRunUsage string) {
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "the `DIR` for the results")
	flags.StringVar(&f.db, "db", "", "leave the playing to workers on this Postgres `URL`")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	flags.BoolVar(&f.dryRun, "dry-run", false, dryRunUsage)
	jobsFlag(cmd, &f.jobs)
	_ = cmd.MarkFlagRequired("out") // it is defined above
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if f.out == "" {
			return errors.New("--out: want the name of a folder")
		}
		return nil
	}
}

// runner gives what plays the tasks: this machine, or with --db the shared queue. The caller must call release.
func (f *runFlags) runner(
	cmd *cobra.Command, local task.Local, run string, tokens int64,
) (runner task.Runner, release func(), err error) {
	if f.db == "" {
		return local, func() {}, nil
	}
	q, err := connect(cmd, f.db)
	if err != nil {
		return nil, nil, err
	}
	return queue.Runner{Queue: q, Name: run, Bundles: local.Bundles, Tokens: tokens}, q.Close, nil
}

func jobsFlag(cmd *cobra.Command, jobs *int) {
	*jobs = parallel.Cores()
	countFlag(cmd, jobs, "jobs", 1, 1<<16, "games at once, and never more than there are cores")
}

func connect(cmd *cobra.Command, url string) (*queue.Queue, error) {
	q, err := queue.Connect(cmd.Context(), url, func(format string, args ...any) { warnf(cmd, format, args...) })
	if errors.Is(err, queue.ErrAddress) {
		return nil, badInput(fmt.Errorf("--db: %w", err))
	}
	return q, err
}

// onFolder writes a playfield command with a folder as its argument, quoted so that it can be pasted into a shell.
func onFolder(command, dir string) string {
	if dir[0] == '-' {
		dir = "./" + dir
	}
	return "playfield " + command + " " + terminal.Word(dir)
}
