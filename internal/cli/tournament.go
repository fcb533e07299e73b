package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agent"
	"github.com/playfield/playfield/internal/bundle"
	"github.com/playfield/playfield/internal/episode"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/llm"
	"github.com/playfield/playfield/internal/parallel"
	"github.com/playfield/playfield/internal/queue"
	"github.com/playfield/playfield/internal/terminal"
	"github.com/playfield/playfield/internal/tournament"
	"github.com/playfield/playfield/internal/wire"
)

const maxEntries = 1000

type tournamentFlags struct {
	tournament.Terms
	sets               []string
	out, db            string
	jobs               int
	json, free, dryRun bool
}

func tournamentCommand() *cobra.Command {
	f := tournamentFlags{jobs: parallel.Cores()}
	f.Seed, f.GamesPerPair, f.Settings.ThinkTime = 1, 4, 30*time.Second
	cmd := &cobra.Command{
		Use:   "tournament GAME BOT... --out DIR",
		Short: "Rank bots by playing them against each other, confined",
		Long: `Ranks bots in a game for two. A BOT is a Python file, a folder with main.py, a zip, a folder of any of
these, cmd:COMMAND or a built-in player, and may be named as NAME=BOT. Run again with the same --out, it
plays only the games that are missing.`,
		Example: `  playfield tournament paintvolley submissions --out results
  playfield tournament paintvolley alice.zip bob/main.py greedy --games-per-pair 20 --out results`,
		Args: arguments(2, -1, "a GAME and at least one BOT"),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return completeGame(cmd, args, typed)
		},
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0], args[1:]) },
	}
	flags := cmd.Flags()
	seedFlag(cmd, &f.Seed, "fixes the games and the intervals; bots are never shown it")
	countFlag(cmd, &f.GamesPerPair, "games-per-pair", 2, 100_000, "games for each two bots: half as many seeds, each from both seats")
	countFlag(cmd, &f.SwissRounds, "swiss", 1, maxEntries, "play this many Swiss rounds in place of a round robin")
	flags.StringArrayVar(&f.sets, "set", nil, "an option of the game, as `KEY=VALUE`")
	flags.StringVar(&f.out, "out", "", "the `DIR` for the results")
	flags.StringVar(&f.db, "db", "", "leave the playing to workers on this Postgres `URL`")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	flags.BoolVar(&f.free, "no-sandbox", false, "do not confine the bots")
	flags.BoolVar(&f.dryRun, "dry-run", false, "stop after the trials and the forecast")
	moveTimeFlag(cmd, &f.Settings.MoveTime)
	timeFlag(cmd, &f.Settings.ThinkTime, "think-time", "how long all of a bot's moves in one game may take")
	jobsFlag(cmd, &f.jobs)
	_ = cmd.MarkFlagRequired("out") // it is defined above
	return cmd
}

func (f *tournamentFlags) readTerms(cmd *cobra.Command, name string) error {
	g, err := games.Named(name)
	if err != nil {
		return err
	}
	options, err := readOptions(cmd, f.sets)
	if err != nil {
		return err
	}
	f.Game, f.Options, f.Confined = g.Name, wire.Canonical(wire.Marshal(options)), !f.free
	state, err := g.Start(cmd.Context(), game.Setup{Options: f.Options})
	switch {
	case err != nil:
		return err
	case state.Shape().Seats != 2:
		return fmt.Errorf("a tournament needs a game with 2 seats, such as paintvolley, and this has %d; eval scores agents on any game", state.Shape().Seats)
	case f.GamesPerPair%2 != 0:
		return fmt.Errorf("--games-per-pair: found %d, want an even number, since each seed is played from both seats", f.GamesPerPair)
	}
	_, noDatabase := os.Stat(filepath.Join(f.out, tournament.Database))
	if _, err := os.Stat(filepath.Join(f.out, "results.json")); err == nil && noDatabase != nil {
		return fmt.Errorf("%s holds results that are not a tournament's; choose another folder", f.out)
	}
	return nil
}

func gather(cmd *cobra.Command, shelf bundle.Shelf, bots []string) (bundle.Gathering, error) {
	gathered, err := shelf.Gather(bots)
	for _, note := range gathered.Notes {
		warnf(cmd, "%s", terminal.Line(note))
	}
	switch n := len(gathered.Entries); {
	case err != nil:
	case n < 2 || n > maxEntries:
		err = fmt.Errorf("found %s, want 2 to %d", counted(n, "bot"), maxEntries)
	case slices.ContainsFunc(gathered.Entries, func(e bundle.Entry) bool { return e.Kind == agent.Model }):
		err = errors.New("a model cannot keep to a tournament's clock; score it with eval")
	}
	return gathered, blame(err)
}

func (f *tournamentFlags) run(cmd *cobra.Command, name string, bots []string) error {
	if err := f.readTerms(cmd, name); err != nil {
		return badInput(err)
	}
	venue, err := newVenue(cmd, filepath.Join(f.out, "entries"), false, llm.Limits{})
	if err != nil {
		return err
	}
	gathered, err := gather(cmd, venue.Shelf, bots)
	if err == nil && f.Confined && slices.ContainsFunc(gathered.Entries, func(e bundle.Entry) bool { return e.IsProgram() }) {
		venue.Jail, err = newJail(cmd)
	}
	if err != nil {
		return err
	}
	unlock, err := files.Lock(f.out)
	if err != nil {
		return err
	}
	defer unlock()
	t, err := tournament.Open(cmd.Context(), f.out, f.Terms, gathered)
	if err != nil {
		return err
	}
	defer t.Close()
	if err := f.play(cmd, t, venue); err != nil || f.dryRun {
		return err
	}
	results := t.Results()
	if err := t.Publish(cmd.Context(), results); err != nil {
		return err
	}
	if f.json {
		return printJSON(cmd, results)
	}
	return f.printStandings(cmd, results)
}

func (f *tournamentFlags) play(cmd *cobra.Command, t *tournament.Tournament, venue episode.Venue) error {
	local, cores := episode.Local{Venue: venue, Jobs: f.jobs}, min(f.jobs, parallel.Cores())
	var runner episode.Runner = local
	if f.db != "" {
		q, err := connect(cmd, f.db)
		if err != nil {
			return err
		}
		defer q.Close()
		runner = queue.Runner{Queue: q, Name: t.Run(), Shelf: venue.Shelf}
	}
	faults, err := t.Trial(cmd.Context(), local)
	if err != nil {
		return err
	}
	for _, fault := range faults {
		warnf(cmd, "%s", fault)
	}
	forecast, err := t.Forecast(cmd.Context())
	if err != nil {
		return err
	}
	warnf(cmd, "%s, %d of them to play: about %v on %s", counted(forecast.Games, "game"), forecast.Missing,
		(forecast.Time / time.Duration(cores)).Round(time.Second), counted(cores, "core"))
	if f.dryRun {
		return nil
	}
	bar := progress(cmd, max(forecast.Missing, 1), "games")
	err = t.Play(cmd.Context(), runner, func() { _ = bar.Add(1) }) // a Swiss forecast may be a little short
	if _ = bar.Clear(); err != nil {
		return fmt.Errorf("%w\nThe games that finished are kept. Run the command again to go on", err)
	}
	return nil
}

func (f *tournamentFlags) printStandings(cmd *cobra.Command, results tournament.Results) error {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "rank\tname\trating\t95% interval\twon\tdrawn\tlost\tgames with faults")
	for _, s := range results.Standings {
		fmt.Fprintf(table, "%d\t%s\t%.0f\t%.0f to %.0f\t%d\t%d\t%d\t%s\n", s.Rank, terminal.Line(s.Name), s.Rating, s.Low, s.High, s.Wins, s.Draws, s.Losses, s.FaultWords())
	}
	_ = table.Flush() // a builder cannot fail
	return printf(cmd, "%s\n%s. See the report and the games with: playfield view %s\n", &text, counted(results.Games, "game"), terminal.Line(f.out))
}
