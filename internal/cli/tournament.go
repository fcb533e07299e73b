package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/contest/tournament"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

// entriesFolder holds the copies of a tournament's programs.
const entriesFolder = "entries"

// soloThinkTime is 15 ms a move in the longest game of one seat, which is Wispbind's 20,000 moves.
const soloThinkTime = 5 * time.Minute

type tournamentFlags struct {
	runFlags
	agentFlags
	tournament.Terms
	concurrency int
	sets        []string
	free        bool
	zipNames    bundle.CodePage
}

func tournamentCommand() *cobra.Command {
	f := tournamentFlags{Terms: tournament.Terms{Seed: 1, GamesPerPair: 4, GamesEach: 20}, concurrency: 4}
	cmd := &cobra.Command{
		Use:   "tournament GAME BOT... --out DIR",
		Short: "Rank bots and models at a game, confined",
		Long: `Ranks bots. In a game of two seats they play each other, and in a game of one they all play the same seeds.
A BOT is a Python file, a folder with main.py or a run file, a zip, a folder of any of these, cmd:COMMAND,
llm:MODEL or a built-in player, and may be named as NAME=BOT. Run again with the same --out, it plays only
the games that are missing.`,
		Example: `  playfield tournament paintvolley submissions --out results
  playfield tournament conveyor submissions best --games 50 --out results
  playfield tournament paintvolley alice.zip bob/main.py greedy --games-per-pair 20 --out results
  playfield tournament paintvolley llm:small llm:large greedy --models models.toml --calls 20 --out results`,
		Args:              arguments(2, -1, "a GAME and at least one BOT"),
		ValidArgsFunction: completeGameThenFiles,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0], args[1:]) },
	}
	flags := cmd.Flags()
	seedFlag(cmd, &f.Seed, "fixes the games and the intervals; bots are never shown it")
	countFlag(cmd, &f.GamesEach, "games", 1, 100_000, "in a game of one seat, the seeds that each bot plays")
	countFlag(cmd, &f.GamesPerPair, "games-per-pair", 2, 100_000,
		"games for each two bots: half as many seeds, each from both seats")
	countFlag(cmd, &f.SwissRounds, "swiss", 1, bundle.MaxEntries,
		"play this many Swiss rounds in place of a round robin")
	flags.StringArrayVar(&f.sets, "set", nil, "an option of the game, as `KEY=VALUE`")
	flags.BoolVar(&f.free, "no-sandbox", false, "do not confine the bots")
	countFlag(cmd, &f.concurrency, "concurrency", 1, 1000, "games at once for models")
	flags.Var(&f.zipNames, "zip-names", "the code page of names in a zip that are not UTF-8 (default: IBM437)")
	f.addAgentFlags(cmd)
	f.settings.ThinkTime = 30 * time.Second
	timeFlag(cmd, &f.settings.ThinkTime, "think-time",
		"how long all of a bot's moves in one game may take; in a game of one seat, 5m unless given")
	f.addRunFlags(cmd, "list the entries and how each did in its trial, bound the models' calls, and play no more")
	return cmd
}

// completeGameThenFiles offers the games as a command's first argument, and files after it.
func completeGameThenFiles(
	cmd *cobra.Command, args []string, typed string,
) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return completeGame(cmd, args, typed)
}

// readTerms fills in the game, its versions, its options and the settings. It also checks the folder, and writes
// nothing to it.
func (f *tournamentFlags) readTerms(cmd *cobra.Command, name string) error {
	g, err := games.Named(name)
	if err != nil {
		return err
	}
	options, err := readOptions(cmd, f.sets)
	if err != nil {
		return err
	}
	_, f.Settings, err = f.readAgents(cmd, nil, false)
	if err != nil {
		return err
	}
	f.Game, f.Version, f.Options, f.Confined = g.Name, task.Newest(g), wire.Canonical(wire.Marshal(options)), !f.free
	stored, err := tournament.StoredPlan(cmd.Context(), f.out)
	if err != nil {
		return err
	}
	if stored != nil && stored.Published {
		return refusePublished(f.out)
	}
	if stored != nil && stored.IsLadder() {
		return fmt.Errorf("%s is an arena's table, and takes no more games; choose another --out", terminal.Line(f.out))
	}
	// A folder keeps the versions that it was played under, so that its finished games still count.
	if stored != nil && stored.Game == f.Game {
		if pinned, err := stored.Version.Game(f.Game); err == nil {
			g, f.Version = pinned, stored.Version
		} else {
			warnf(cmd, "the folder was played under %v, and this release has %v; "+
				"the games that this bears on are played again", stored.Version, f.Version)
		}
	}
	t, err := table.Open(cmd.Context(), g, game.Setup{Options: f.Options})
	if err == nil {
		err = f.fitSeats(cmd, t.Seats())
	}
	if err == nil {
		_, err = agent.SamplePrompt(f.Settings, g, &t.Run)
	}
	return err
}

// fitSeats keeps those of the terms that suit a number of seats, and refuses a flag that does not.
func (f *tournamentFlags) fitSeats(cmd *cobra.Command, seats int) error {
	given := cmd.Flags().Changed
	switch {
	case seats > 2:
		return fmt.Errorf("a tournament needs a game with 1 or 2 seats, and with these options %s has %d; "+
			"eval scores agents on any game", f.Game, seats)
	case seats == 2 && given("games"):
		return fmt.Errorf("--games is for a game of one seat, and %s has two; give --games-per-pair", f.Game)
	case seats == 2:
		f.GamesEach = 0
		return nil
	}
	for _, flag := range []string{"games-per-pair", "swiss"} {
		if given(flag) {
			return fmt.Errorf("--%s is for a game of two seats, and %s has one; give --games", flag, f.Game)
		}
	}
	f.GamesPerPair = 0
	if !given("think-time") {
		f.Settings.ThinkTime = soloThinkTime
	}
	return nil
}

func (f *tournamentFlags) gather(cmd *cobra.Command, bundles bundle.Folder, bots []string) (tournament.Plan, error) {
	bundles.ZipNames = f.zipNames
	gathered, err := bundles.Gather(bots)
	for _, note := range gathered.Notes {
		warnf(cmd, "%s", terminal.Line(note))
	}
	plan := tournament.Plan{Terms: f.Terms, Submissions: gathered}
	if err == nil {
		err = cmp.Or(plan.Check(), plan.CheckPlayers())
	}
	for i := 0; err == nil && i < len(plan.Entries); i++ {
		spec := &plan.Entries[i].Spec
		err = checkSeated(*spec, f.Settings)
		if err == nil {
			err = f.findModel(spec, f.asksHere())
		}
	}
	return plan, badInputUnlessStoring(err)
}

// asksHere reports that this process is the one to ask any models.
func (f *tournamentFlags) asksHere() bool { return f.db == "" && !f.dryRun }

func (f *tournamentFlags) run(cmd *cobra.Command, name string, bots []string) error {
	if err := f.readTerms(cmd, name); err != nil {
		return badInput(err)
	}
	machine, err := newMachine(cmd, filepath.Join(f.out, entriesFolder), false, f.limits, f.models)
	if err != nil {
		return err
	}
	_, absent := os.Stat(f.out)
	unlock, err := files.Lock(f.out)
	if err != nil {
		return err
	}
	defer unlock()
	if err := files.Sweep(f.out, entriesFolder); err != nil {
		return err
	}
	plan, err := f.gather(cmd, machine.Bundles, bots)
	if err == nil && f.Confined && slices.ContainsFunc(plan.Entries, bundle.Submission.IsProgram) {
		machine.Jail, err = newJail(cmd)
	}
	if err != nil {
		if held, _ := os.ReadDir(f.out); absent != nil && len(held) == 1 {
			_ = os.RemoveAll(f.out) // it was made only to hold the lock
		}
		return err
	}
	t, err := tournament.Open(cmd.Context(), f.out, plan)
	if err != nil {
		return err
	}
	defer t.Close()
	if f.asksHere() {
		err = t.KeepAddresses(f.models)
	}
	if errors.Is(err, tournament.ErrOtherAddress) {
		return badInput(err)
	}
	if err != nil {
		return err
	}
	local := task.Local{Machine: machine, Jobs: f.jobs, Concurrency: f.concurrency, Journal: t.Journal}
	if err := f.play(cmd, t, local); err != nil || f.dryRun {
		return err
	}
	return publishTournament(cmd, t, f.out, f.json)
}

func (f *tournamentFlags) play(cmd *cobra.Command, t *tournament.Tournament, local task.Local) error {
	runner, release, err := f.runner(cmd, local, t.Run(), f.limits.Tokens)
	if err != nil {
		return err
	}
	defer release()
	if len(t.Entries) == 1 {
		warnf(cmd, "1 entry; first it plays a trial")
	} else {
		warnf(cmd, "%d entries; first each plays a trial", len(t.Entries))
	}
	trials, err := t.Trial(cmd.Context(), local)
	if err != nil {
		return err
	}
	for _, trial := range trials {
		for _, fault := range trial.Faults {
			warnf(cmd, "%q in its trial, %s", trial.Name, fault.Describe(t.TurnWord()))
		}
	}
	forecast, err := t.Forecast(cmd.Context())
	if err != nil {
		return err
	}
	cores := min(f.jobs, parallel.Cores())
	warnf(cmd, "%s, %d of them to play: about %v on %s", counted(forecast.Games, "game"), forecast.Missing,
		(forecast.Time / time.Duration(cores)).Round(time.Second), counted(cores, "core"))
	if forecast.MaxCalls > 0 {
		warnf(cmd, "models make at most %s, whose time comes on top; --calls sets an allowance for each game",
			counted(forecast.MaxCalls, "call"))
	}
	if f.dryRun {
		return f.printTrials(cmd, trials, forecast)
	}
	bar := progress(cmd, max(forecast.Missing, 1), "games")
	err = t.Play(cmd.Context(), runner, func() { _ = bar.Add(1) }) // a Swiss forecast may be a little short
	_ = bar.Clear()
	if err != nil {
		return fmt.Errorf("%w\nThe games that finished are kept. Run the command again to go on", err)
	}
	return nil
}

func (f *tournamentFlags) printTrials(
	cmd *cobra.Command, trials []tournament.Trial, forecast tournament.Forecast,
) error {
	if f.json {
		return printJSON(cmd, map[string]any{
			"games": forecast.Games, "toPlay": forecast.Missing, "maxCalls": forecast.MaxCalls, "trials": trials,
		})
	}
	rows := [][]any{{"name", "trial against greedy", "first fault", "from"}}
	if f.Solo() {
		rows[0][1] = "score in its trial"
	}
	for _, trial := range trials {
		var fault any = ""
		if len(trial.Faults) > 0 {
			fault = trial.Faults[0].Kind
		}
		score := "none for a model"
		switch len(trial.Scores) {
		case 1:
			score = fmt.Sprint(trial.Scores[0])
		case 2:
			score = fmt.Sprintf("%d to %d", trial.Scores[0], trial.Scores[1])
		}
		rows = append(rows, []any{trial.Name, score, fault, trial.From})
	}
	return printf(cmd, "%s", columns(rows))
}
