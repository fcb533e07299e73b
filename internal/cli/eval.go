package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/eval"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
)

type evalFlags struct {
	runFlags
	agentFlags
	agents, games, sets []string
	seeds, manifest     string
	secret, concurrency int
	sandbox             bool
}

func evalCommand() *cobra.Command {
	f := evalFlags{concurrency: 4}
	cmd := &cobra.Command{
		Use:   "eval --agent AGENT... --out DIR",
		Short: "Score agents on the same seeds, beside random and best",
		Long: `Scores agents on the same seeds, on a scale from random (0) to best (1). Run again with the same
--out, it goes on where it stopped, and takes in any agents, games or seeds that you add.

` + agentHelp,
		Example: `  playfield eval --agent greedy --games wispbind --seeds 1-20 --out results
  playfield eval --agent small=llm:my-small-model --agent cmd:./my-agent --out results --dry-run`,
		Args: arguments(0, 0, "no arguments, and each agent after its own --agent"),
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.agents, "agent", nil, "an `AGENT` to score")
	flags.StringSliceVar(&f.games, "games", nil, "the games, as `A,B` (default: all of the suite's)")
	flags.StringVar(&f.seeds, "seeds", "1-100", "seeds and ranges of them, such as `1-20,99`")
	countFlag(cmd, &f.secret, "secret-seeds", 1, eval.MaxSeeds,
		"draw this many fresh seeds, and publish them with the results")
	flags.StringArrayVar(&f.sets, "set", nil, "an option, as `GAME.KEY=VALUE`")
	flags.StringVar(&f.manifest, "manifest", "", "run the agents, games, seeds and settings of a manifest `FILE`")
	flags.BoolVar(&f.sandbox, "sandbox", false, sandboxUsage)
	countFlag(cmd, &f.concurrency, "concurrency", 1, 1000, "episodes at once for models")
	f.addRunFlags(cmd, "say what it would take in episodes and calls, and do nothing")
	f.addAgentFlags(cmd)
	cmd.MarkFlagsOneRequired("agent", "manifest")
	cmd.MarkFlagsMutuallyExclusive("seeds", "secret-seeds")
	setByManifest := []string{
		"agent", "games", "seeds", "secret-seeds", "set",
		"move-time", "temperature", "prompt", "reply-tokens", "reasks", "history",
	}
	for _, name := range setByManifest {
		cmd.MarkFlagsMutuallyExclusive("manifest", name)
	}
	return cmd
}

// open reads the folder, and writes nothing.
func (f *evalFlags) open(cmd *cobra.Command, ask request) (*eval.Folder, error) {
	plan, err := f.plan(ask)
	if err != nil {
		return nil, badInput(err)
	}
	folder, err := eval.Open(cmd.Context(), f.out, plan)
	return folder, badInput(err)
}

func (f *evalFlags) run(cmd *cobra.Command) error {
	ask, err := f.readRequest(cmd)
	if err != nil {
		return badInput(err)
	}
	// The folder is read twice: now, so that a mistake in the flags creates nothing, and again once it is locked.
	folder, err := f.open(cmd, ask)
	if err != nil {
		return err
	}
	if f.dryRun {
		return f.printCost(cmd, folder)
	}
	machine, err := newMachine(cmd, filepath.Join(f.out, "agents"), f.sandbox && f.db == "", f.limits, f.models)
	if err != nil {
		return err
	}
	unlock, err := files.Lock(f.out)
	if err != nil {
		return err
	}
	defer unlock()
	folder, err = f.open(cmd, ask)
	if err != nil {
		return err
	}
	if err := f.play(cmd, folder, machine); err != nil {
		return err
	}
	return publishEval(cmd, folder, f.out, f.json)
}

func (f *evalFlags) play(cmd *cobra.Command, folder *eval.Folder, machine task.Machine) error {
	tasks, err := folder.Missing(entryMaker(machine, f.sandbox || f.db != ""))
	if err != nil {
		return badInputUnlessStoring(err)
	}
	local := task.Local{Machine: machine, Jobs: f.jobs, Concurrency: f.concurrency, Journal: folder.Journal}
	runner, release, err := f.runner(cmd, local, folder.Run, f.limits.Tokens)
	if err != nil {
		return err
	}
	defer release()
	if err := folder.SavePlan(); err != nil {
		return err
	}
	left, told := len(tasks), map[string]bool{}
	warnf(cmd, "%s to play, of %d", counted(left, "episode"), folder.Planned())
	bar := progress(cmd, max(left, 1), "episodes")
	err = runner.Run(cmd.Context(), tasks, func(o outcome.Outcome) error {
		for _, fault := range o.Faults {
			if name := o.Seats[fault.Seat].Name; !told[name+"\x00"+string(fault.Kind)] {
				told[name+"\x00"+string(fault.Kind)] = true
				_ = bar.Clear()
				warnf(cmd, "%s, %s, %s", terminal.Line(name), o.Game, fault.Describe("turn"))
			}
		}
		left--
		return errors.Join(folder.Keep(cmd.Context(), o), bar.Add(1))
	})
	_ = bar.Clear()
	if err != nil {
		return fmt.Errorf("%w\nStopped with %s left, none of them scored. Run the command again to go on",
			err, counted(left, "episode"))
	}
	return nil
}

func (f *evalFlags) printCost(cmd *cobra.Command, folder *eval.Folder) error {
	tasks, err := folder.Missing(entryMaker(task.Machine{}, false))
	if err != nil {
		return badInput(err)
	}
	cost, err := folder.Estimate(cmd.Context(), tasks)
	if err != nil {
		return err
	}
	if f.json {
		return printJSON(cmd, cost)
	}
	return printf(cmd, "%s to play, of %d with those of random and best; %d are a model's.\n"+
		"That is about %d calls and %d input tokens, if a model takes as many moves as greedy and is never asked again.\n",
		counted(cost.Episodes, "episode"), folder.Planned(), cost.ModelEpisodes, cost.Calls, cost.InputTokens)
}
