package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/eval"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/tournament"
)

func reportCommand() *cobra.Command {
	var asJSON bool
	var out string
	cmd := &cobra.Command{
		Use:   "report DIR... [--out DIR]",
		Short: "Print the results of an evaluation or a tournament and write its report again, or merge evaluations",
		Long: `Works out the results from the games that a folder holds, prints them, and writes its report, JSON and
CSV files again. It plays nothing and needs no agent, so it works on a folder from any machine or earlier release.

With --out, it merges evaluations of the same suite into a new folder, and leaves them as they are.`,
		Example: "  playfield report results\n  playfield report mine yours --out both",
		Args:    arguments(1, -1, "one DIR, or several and --out"),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch dir := filepath.Clean(args[0]); {
			case out != "":
				return mergeEvals(cmd, args, filepath.Clean(out), asJSON)
			case len(args) > 1 || cmd.Flags().Changed("out"):
				return badInputf("to merge folders, give --out and a new folder")
			case isTournament(dir):
				return reportTournament(cmd, dir, asJSON)
			default:
				return reportEval(cmd, dir, asJSON)
			}
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().StringVar(&out, "out", "", "merge the evaluations into this new `DIR`")
	return cmd
}

func isTournament(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, store.TournamentFile))
	return err == nil
}

// openEval reads an evaluation's folder, and writes nothing.
func openEval(cmd *cobra.Command, dir string) (*eval.Folder, error) {
	plan, found, err := eval.StoredPlan(dir)
	if err == nil && !found {
		err = fmt.Errorf("%s is not the folder of an evaluation or a tournament", terminal.Line(dir))
	}
	if err != nil {
		return nil, badInput(err)
	}
	folder, err := eval.Open(cmd.Context(), dir, plan)
	if err != nil {
		return nil, badInputf("%s: %w", terminal.Line(dir), err)
	}
	return folder, nil
}

func reportEval(cmd *cobra.Command, dir string, asJSON bool) error {
	folder, err := openEval(cmd, dir)
	if err != nil {
		return err
	}
	unlock, err := files.Lock(dir)
	if err != nil {
		return err
	}
	defer unlock()
	if n := folder.Unplayed(); n > 0 && !folder.Merged && !folder.Published {
		return fmt.Errorf("%s has %s left to play; run its eval again to go on", terminal.Line(dir), counted(n, "episode"))
	}
	return publishEval(cmd, folder, dir, asJSON)
}

func reportTournament(cmd *cobra.Command, dir string, asJSON bool) error {
	plan, err := tournament.StoredPlan(cmd.Context(), dir)
	if err == nil && plan == nil {
		return fmt.Errorf("%s holds no finished tournament; run it again to go on", terminal.Line(dir))
	} else if err == nil {
		err = plan.Check()
	}
	if err != nil {
		return badInput(err)
	}
	unlock, err := files.Lock(dir)
	if err != nil {
		return err
	}
	defer unlock()
	t, err := tournament.Open(cmd.Context(), dir, *plan)
	if err != nil {
		return err
	}
	defer t.Close()
	if err := t.Recall(cmd.Context()); err != nil {
		return fmt.Errorf("%s: %w", terminal.Line(dir), err)
	}
	return publishTournament(cmd, t, dir, asJSON)
}

func publishEval(cmd *cobra.Command, folder *eval.Folder, dir string, asJSON bool) error {
	results := folder.Results()
	if err := folder.Publish(cmd.Context(), results); err != nil {
		return err
	}
	if asJSON {
		return printJSON(cmd, results)
	}
	shown, comparisons := results.Shown()
	rows := [][]any{{"game", "agent", "episodes", "mean", "normalized [95% interval]", "forfeits", "faults"}}
	for _, r := range shown {
		rows = append(rows, []any{r.Game, r.Agent, r.Episodes, r.MeanWords(), r.Figure(), r.Forfeits, r.FaultWords()})
	}
	text := boardText(folder.Board(results)) + "\n" + columns(rows)
	if len(comparisons) > 0 {
		rows = nil
		for _, c := range comparisons {
			rows = append(rows, []any{c.Game, c.A + " minus " + c.B, c.Figure(), c.Verdict})
		}
		text += "\n" + columns(rows)
	}
	if slices.ContainsFunc(comparisons, func(c eval.Comparison) bool { return !c.Decided() }) {
		text += "More seeds narrow an interval, and only the new ones are played.\n"
	}
	return printf(cmd, "%s\nSuite %s. See the report and the games with: %s\n",
		text, terminal.Line(results.Suite), onFolder("view", dir))
}

func boardText(board eval.Board) string {
	rows := [][]any{{"rank", "agent", "score [95% interval]"}}
	for _, s := range board.Standings {
		rows = append(rows, []any{s.RankWords(), s.Agent, s.Figure(), s.Note})
	}
	lines := []string{columns(rows), terminal.Line(board.Verdict)}
	for _, advice := range board.Advice {
		lines = append(lines, terminal.Line(advice))
	}
	return strings.Join(lines, "\n") + "\nScores are normalized: 0 is random and 1 is best, on the same seeds.\n"
}

func publishTournament(cmd *cobra.Command, t *tournament.Tournament, dir string, asJSON bool) error {
	results := t.Results()
	if err := t.Publish(cmd.Context(), results); err != nil {
		return err
	}
	if asJSON {
		return printJSON(cmd, results)
	}
	return printf(cmd, "%s\n%s. See the report and the games with: %s\n",
		columns(standingRows(results, t.Solo())), counted(results.Games, "game"), onFolder("view", dir))
}

func standingRows(results tournament.Results, solo bool) [][]any {
	rows := [][]any{{"rank", "name", "rating", "95% interval", "won", "drawn", "lost", "games with faults"}}
	if solo {
		rows[0] = []any{"rank", "name", "mean", "95% interval", "games", "forfeits", "games with faults"}
	}
	for _, s := range results.Standings {
		if solo {
			mean, interval := fmt.Sprintf("%.1f", *s.Mean), fmt.Sprintf("%.1f to %.1f", s.Low, s.High)
			rows = append(rows, []any{s.Rank, s.Name, mean, interval, s.Games, s.Forfeits, s.FaultWords()})
			continue
		}
		rating, interval := fmt.Sprintf("%.0f", *s.Rating), fmt.Sprintf("%.0f to %.0f", s.Low, s.High)
		rows = append(rows, []any{s.Rank, s.Name, rating, interval, s.Wins, s.Draws, s.Losses, s.FaultWords()})
	}
	return rows
}
