package eval

import (
	"context"
	"slices"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Publish writes the results as JSON, CSV and a page, and then the pages that it leads to.
func (f *Folder) Publish(ctx context.Context, results Results) error {
	if err := f.store.Tidy(); err != nil {
		return err
	}
	content := f.page(results)
	page, err := report.Page(reportTemplate, content)
	if err != nil {
		return err
	}
	if err := files.WriteAll(f.dir, f.resultFiles(results, page)); err != nil {
		return err
	}
	if err := f.Viewer.WritePages(ctx, f.dir, f.playedIDs()); err != nil {
		return err
	}
	return f.writeSubpages(ctx, content)
}

func (f *Folder) playedIDs() (ids []string) {
	for _, e := range played(f.order) {
		ids = append(ids, e.ID)
	}
	return ids
}

// resultFiles makes the files that state the results, by their names.
func (f *Folder) resultFiles(results Results, page []byte) map[string][]byte {
	contents := map[string][]byte{
		"results.json": wire.Indented(results), "report.html": page,
		"results.csv": resultsCSV(results), "comparisons.csv": comparisonsCSV(results),
		"episodes.csv": f.episodesCSV(), "faults.csv": f.faultsCSV(),
	}
	if f.Published {
		contents[report.Index] = page
	}
	return contents
}

func resultsCSV(results Results) []byte {
	rows := [][]any{{
		"agent", "game", "episodes", "mean", "normalized", "low", "high",
		"forfeits", "calls", "input_tokens", "output_tokens",
	}}
	for _, r := range slices.Concat(results.Results, results.Overall) {
		scale := make([]any, 3)
		if r.Normalized != nil {
			scale = []any{*r.Normalized, *r.Low, *r.High}
		}
		var mean any
		if !r.noMean {
			mean = r.Mean
		}
		counts := []any{r.Forfeits, r.Calls, r.InputTokens, r.OutputTokens}
		rows = append(rows, slices.Concat([]any{r.Agent, r.Game, r.Episodes, mean}, scale, counts))
	}
	return report.CSV(rows)
}

func comparisonsCSV(results Results) []byte {
	rows := [][]any{{"a", "b", "game", "difference", "low", "high", "verdict"}}
	for _, c := range results.Comparisons {
		rows = append(rows, []any{c.A, c.B, c.Game, c.Difference, c.Low, c.High, c.Verdict})
	}
	return report.CSV(rows)
}

func (f *Folder) episodesCSV() []byte {
	rows := [][]any{{
		"agent", "game", "seed", "seat", "score", "end", "actions",
		"calls", "input_tokens", "output_tokens", "replay",
	}}
	if f.suite.Tiered() {
		rows[0] = append(rows[0], "tier", "merit")
	}
	for _, e := range played(f.order) {
		row := []any{
			e.Agent, e.Game, e.Seed, e.Seat, e.Score(), e.End, e.Actions,
			e.Calls, e.InputTokens, e.OutputTokens, e.Replay(), e.Tier.Name, e.Worth(),
		}
		rows = append(rows, row[:len(rows[0])])
	}
	return report.CSV(rows)
}

func (f *Folder) faultsCSV() []byte {
	rows := [][]any{{"agent", "game", "seed", "seat", "kind", "times", "first_turn", "first_reason"}}
	for _, e := range played(f.order) {
		for _, fault := range e.Faults {
			rows = append(rows, []any{e.Agent, e.Game, e.Seed, e.Seat, fault.Kind, fault.Times, fault.Turn, fault.Reason})
		}
	}
	return report.CSV(rows)
}
