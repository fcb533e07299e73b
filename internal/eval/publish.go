package eval

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/report"
	"github.com/playfield/playfield/internal/stats"
	"github.com/playfield/playfield/internal/wire"
)

//go:embed report.html
var reportTemplate string

// Publish writes the results as JSON, CSV and a page.
func (f *Folder) Publish(results Results) error {
	page, err := report.Page(reportTemplate, f.page(results))
	if err != nil {
		return err
	}
	return files.WriteAll(f.dir, map[string][]byte{
		"results.json": wire.Indented(results), "report.html": page,
		"results.csv": resultsCSV(results), "comparisons.csv": comparisonsCSV(results),
		"episodes.csv": f.episodesCSV(), "faults.csv": f.faultsCSV(),
	})
}

func resultsCSV(results Results) []byte {
	rows := [][]any{{"agent", "game", "episodes", "mean", "normalized", "low", "high", "forfeits", "calls", "input_tokens", "output_tokens"}}
	for _, r := range slices.Concat(results.Results, results.Overall) {
		scale := make([]any, 3)
		if r.Normalized != nil {
			scale = []any{*r.Normalized, *r.Low, *r.High}
		}
		rows = append(rows, slices.Concat([]any{r.Agent, r.Game, r.Episodes, r.Mean}, scale, []any{r.Forfeits, r.Calls, r.InputTokens, r.OutputTokens}))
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
	rows := [][]any{{"agent", "game", "seed", "seat", "score", "end", "actions", "calls", "input_tokens", "output_tokens", "replay"}}
	for _, e := range f.order {
		rows = append(rows, []any{e.Agent, e.Game, e.Seed, e.Seat, e.Score, e.End, e.Actions, e.Calls, e.InputTokens, e.OutputTokens, e.Replay()})
	}
	return report.CSV(rows)
}

func (f *Folder) faultsCSV() []byte {
	rows := [][]any{{"agent", "game", "seed", "seat", "kind", "times", "first_turn", "first_reason"}}
	for _, e := range f.order {
		for _, fault := range e.Faults {
			rows = append(rows, []any{e.Agent, e.Game, e.Seed, e.Seat, fault.Kind, fault.Times, fault.Turn, fault.Reason})
		}
	}
	return report.CSV(rows)
}

// section is the page's part on one game, or on all.
type section struct {
	Game
	Plot        report.Plot
	Results     []Result
	Comparisons []Comparison
}

// Anchor is where the page lists the result's games.
func (r Result) Anchor() string {
	if r.Game == Overall {
		return "games-" + files.Name(r.Agent)
	}
	return "games-" + files.Name(r.Agent) + "-" + r.Game
}

// Played lists the result's games.
func (r Result) Played() []*Episode { return r.episodes }

func (f *Folder) page(results Results) any {
	all := slices.Clone(results.Results)
	for _, r := range results.References {
		if !slices.ContainsFunc(f.Agents, func(a Agent) bool { return a.Name == r.Agent }) {
			all = append(all, r)
		}
	}
	var sections []section
	for _, g := range append([]Game{{Name: Overall}}, f.Games...) {
		s := section{Game: g}
		s.Results = slices.DeleteFunc(slices.Concat(all, results.Overall), func(r Result) bool { return r.Game != g.Name })
		s.Comparisons = slices.DeleteFunc(slices.Clone(results.Comparisons), func(c Comparison) bool { return c.Game != g.Name })
		s.Plot = plot(s.Results, len(f.Agents))
		sections = append(sections, s)
	}
	type games struct {
		Name, Anchor string
		Results      []Result
	}
	var byAgent []games
	for _, spec := range f.players() {
		own := slices.DeleteFunc(slices.Clone(all), func(r Result) bool { return r.Agent != spec.Name })
		byAgent = append(byAgent, games{spec.Name, Result{Agent: spec.Name, Game: Overall}.Anchor(), own})
	}
	return map[string]any{"Plan": f.Plan, "Sections": sections, "ByAgent": byAgent}
}

// plot shows the agents, then the references, and under each of a game's rows its episodes.
func plot(results []Result, agents int) report.Plot {
	var rows []report.Row
	mean := func(name string) float64 {
		return results[slices.IndexFunc(results, func(r Result) bool { return r.Agent == name })].Mean
	}
	for i, r := range results {
		if r.Normalized == nil {
			continue
		}
		row := report.Row{
			Label: r.Agent, Link: "#" + r.Anchor(), Figure: r.Figure(), Muted: i >= agents,
			Estimate: stats.Estimate{Value: *r.Normalized, Low: *r.Low, High: *r.High},
		}
		for j := 0; r.Game != Overall && j < len(r.episodes); j++ {
			e := r.episodes[j]
			row.Dots = append(row.Dots, report.Dot{
				Value: (float64(e.Score) - mean(floor)) / (mean(ceiling) - mean(floor)),
				Title: fmt.Sprintf("seed %d: %d", e.Seed, e.Score), Link: e.Replay(),
			})
		}
		rows = append(rows, row)
	}
	return report.NewPlot(rows)
}
