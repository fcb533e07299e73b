package eval

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/stats"
	"github.com/playfield/playfield/internal/play/match"
)

//go:embed report.html
var reportTemplate string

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

// Examples shows each kind of fault in the result's games.
func (r Result) Examples() (examples []match.Example) {
	for _, e := range r.episodes {
		for _, fault := range e.Faults {
			examples = match.AddExample(examples, fault, e.Replay())
		}
	}
	return examples
}

func (f *Folder) page(results Results) any {
	all := slices.Clone(results.Results)
	for _, r := range results.References {
		if !slices.ContainsFunc(f.Agents, func(a Agent) bool { return a.Name == r.Agent }) {
			all = append(all, r)
		}
	}
	var sections []section
	shown := f.Games
	if len(shown) > 1 {
		shown = append([]Game{{Name: Overall}}, shown...)
	}
	for _, g := range shown {
		s := section{Game: g}
		s.Results = slices.Concat(all, results.Overall)
		s.Results = slices.DeleteFunc(s.Results, func(r Result) bool { return r.Game != g.Name })
		s.Comparisons = slices.Clone(results.Comparisons)
		s.Comparisons = slices.DeleteFunc(s.Comparisons, func(c Comparison) bool { return c.Game != g.Name })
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
	hasModel := slices.ContainsFunc(all, func(r Result) bool { return r.Calls > 0 })
	return map[string]any{"Plan": f.Plan, "Sections": sections, "ByAgent": byAgent, "HasModel": hasModel}
}

// plot shows the agents, then the references, and under each of a game's rows its episodes.
func plot(results []Result, agents int) report.Plot {
	var rows []report.Row
	mean := func(name string) float64 {
		return meanOfKnown(results[slices.IndexFunc(results, func(r Result) bool { return r.Agent == name })].bySeed)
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
				Value: (e.Worth() - mean(floor)) / (mean(ceiling) - mean(floor)),
				Title: fmt.Sprintf("seed %d: %d", e.Seed, e.Score()), Link: e.Replay(),
			})
		}
		rows = append(rows, row)
	}
	return report.NewPlot(rows, 0, 1)
}
