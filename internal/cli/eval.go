package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/eval"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
)

// agentsFolder holds the copies of an evaluation's programs.
const agentsFolder = "agents"

type evalFlags struct {
	runFlags
	agentFlags
	agents, games, sets         []string
	suite, seeds, manifest      string
	secret, concurrency, rounds int
	sandbox                     bool

	named    []agent.Spec // by --agent or the manifest
	heldBack error        // why some of the folder's models are left out
}

func evalCommand() *cobra.Command {
	f := evalFlags{concurrency: 4, rounds: 3}
	cmd := &cobra.Command{
		Use:   "eval --agent AGENT... --out DIR",
		Short: "Score agents on the same seeds, beside random and best",
		Long: `Scores agents on the same seeds, on a scale from random (0) to best (1). Run again with the same
--out, it goes on where it stopped, and takes in any agents, games or seeds that you add.

` + agentHelp + `
  code:MODEL             a model that writes a Python bot for each game, which is then scored, confined
  planner                a search that is held to a model's allowance`,
		Example: `  playfield eval --suite quick --agent llm:my-model --agent greedy --out results --dry-run
  playfield eval --agent cmd:./my-agent --games wispbind --seeds 1-20 --out results`,
		Args: arguments(0, 0, "no arguments, and each agent after its own --agent"),
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.agents, "agent", nil, "an `AGENT` to score")
	flags.StringVar(&f.suite, "suite", "classic",
		"the `SUITE`: quick (at most 300 calls for a model), standard (3,000) or classic (whole games)")
	countFlag(cmd, &f.rounds, "rounds", 1, eval.MaxRounds, "replies in which a code:MODEL writes each bot")
	flags.StringSliceVar(&f.games, "games", nil, "the games, as `A,B` (default: all of the suite's)")
	flags.StringVar(&f.seeds, "seeds", "1-100",
		"seeds and ranges of them, such as `1-20,99`; quick has 1-2, standard 1-20 and classic")
	countFlag(cmd, &f.secret, "secret-seeds", 1, eval.MaxSeeds,
		"draw this many fresh seeds, and publish them with the results")
	flags.StringArrayVar(&f.sets, "set", nil, "an option, as `GAME.KEY=VALUE`")
	flags.StringVar(&f.manifest, "manifest", "", "run the agents, games, seeds and settings of a manifest `FILE`")
	flags.BoolVar(&f.sandbox, "sandbox", false, sandboxUsage)
	countFlag(cmd, &f.concurrency, "concurrency", 1, 1000, "episodes at once for models")
	f.addRunFlags(cmd, "say the most that it can take in calls, tokens and money, and do nothing")
	f.addAgentFlags(cmd)
	cmd.MarkFlagsOneRequired("agent", "manifest")
	cmd.MarkFlagsMutuallyExclusive("seeds", "secret-seeds")
	setByManifest := []string{
		"agent", "suite", "rounds", "games", "seeds", "secret-seeds", "set",
		"move-time", "temperature", "prompt", "reply-tokens", "reasks", "history", "calls",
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
	if err != nil {
		return nil, badInput(err)
	}
	f.heldBack = errors.Join(folder.HoldBack(f.models, f.named, f.db != "")...)
	return folder, nil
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
	confined := (f.sandbox || folder.HasCoder()) && f.db == ""
	machine, err := newMachine(cmd, filepath.Join(f.out, agentsFolder), confined, f.limits, f.models)
	if err != nil {
		return err
	}
	machine.Trusting = !f.sandbox
	unlock, err := files.Lock(f.out)
	if err != nil {
		return err
	}
	defer unlock()
	if err := files.Sweep(f.out, agentsFolder); err != nil {
		return err
	}
	folder, err = f.open(cmd, ask)
	if err != nil {
		return err
	}
	left, err := f.play(cmd, folder, machine)
	if err != nil {
		return err
	}
	return errors.Join(publishEval(cmd, folder, f.out, f.json), left, f.heldBack)
}

// play gives left if providers failed some episodes, so that the rest can still be scored, and stop for anything worse.
func (f *evalFlags) play(cmd *cobra.Command, folder *eval.Folder, machine task.Machine) (left, stop error) {
	enter := entryMaker(machine, f.sandbox || f.db != "")
	tasks, err := folder.Missing(enter)
	if err != nil {
		return nil, badInputUnlessStoring(err)
	}
	local := task.Local{Machine: machine, Jobs: f.jobs, Concurrency: f.concurrency, Journal: folder.Journal}
	runner, release, err := f.runner(cmd, local, folder.Run, f.limits.Tokens)
	if err != nil {
		return nil, err
	}
	defer release()
	if err := folder.SavePlan(); err != nil {
		return nil, err
	}
	tell := func(format string, args ...any) { warnf(cmd, format, args...) }
	written, unwritten := folder.WriteBots(cmd.Context(), machine, runner, tell)
	err = errors.Join(unwritten, playEpisodes(cmd, folder, runner, append(tasks, written...)))
	if err == nil {
		return nil, nil
	}
	err = fmt.Errorf("%w\nStopped with %s left, none of them scored. Run the command again to go on",
		err, counted(folder.Unplayed(), "episode"))
	_, providers := errors.AsType[*llm.Error](err)
	if !providers || errors.Is(err, llm.ErrTokenCap) || cmd.Context().Err() != nil || !folder.HasScores() {
		return nil, err
	}
	return err, nil
}

// playEpisodes tells of the first fault of each kind by each agent.
func playEpisodes(cmd *cobra.Command, folder *eval.Folder, runner task.Runner, tasks []task.Task) error {
	told := map[string]bool{}
	warnf(cmd, "%s to play, of %d", counted(len(tasks), "episode"), folder.Planned())
	bar := progress(cmd, max(len(tasks), 1), "episodes")
	err := runner.Run(cmd.Context(), tasks, func(o outcome.Outcome) error {
		for _, fault := range o.Faults {
			if name := o.Seats[fault.Seat].Name; !told[name+"\x00"+string(fault.Kind)] {
				told[name+"\x00"+string(fault.Kind)] = true
				_ = bar.Clear()
				warnf(cmd, "%s, %s, %s", terminal.Line(name), o.Game, fault.Describe("turn"))
			}
		}
		return errors.Join(folder.Keep(cmd.Context(), o), bar.Add(1))
	})
	_ = bar.Clear()
	return err
}
