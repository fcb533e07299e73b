package eval

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/playfield/playfield/internal/contest/report"
)

//go:embed first_report.html
var firstTemplate string

// firstResult is a result as the first release's page takes it.
type firstResult struct {
	Result
	Played []*Episode
}

// firstPage makes report.html as the first release did, so that its folders verify. It must not change.
func (f *Folder) firstPage(results Results) ([]byte, error) {
	all := slices.Clone(results.Results)
	for _, r := range results.References {
		if !slices.ContainsFunc(f.Agents, func(a Agent) bool { return a.Name == r.Agent }) {
			all = append(all, r)
		}
	}
	shown := f.Games
	if len(shown) > 1 {
		shown = append([]Game{{Name: Overall}}, shown...)
	}
	var sections []section
	for _, g := range shown {
		s := section{Game: g}
		s.Results = slices.DeleteFunc(slices.Concat(all, results.Overall), func(r Result) bool { return r.Game != g.Name })
		elsewhere := func(c Comparison) bool { return c.Game != g.Name }
		s.Comparisons = slices.DeleteFunc(slices.Clone(results.Comparisons), elsewhere)
		s.Plot = firstPlot(s.Results, len(f.Agents))
		sections = append(sections, s)
	}
	var byAgent []map[string]any
	for _, spec := range f.players() {
		var own []firstResult
		for _, r := range all {
			if r.Agent == spec.Name {
				own = append(own, firstResult{r, r.episodes})
			}
		}
		anchor := Result{Agent: spec.Name, Game: Overall}.Anchor()
		byAgent = append(byAgent, map[string]any{"Name": spec.Name, "Anchor": anchor, "Results": own})
	}
	return report.FirstPage(firstTemplate, map[string]any{
		"Plan": f.Plan, "Sections": sections, "ByAgent": byAgent,
		"HasModel": slices.ContainsFunc(all, func(r Result) bool { return r.Calls > 0 }),
	})
}

func firstPlot(results []Result, agents int) report.Plot {
	mean := func(name string) float64 {
		return results[slices.IndexFunc(results, func(r Result) bool { return r.Agent == name })].Mean
	}
	var rows []report.Row
	for i, r := range results {
		row := rowOf(r)
		if row.Blank {
			continue
		}
		row.Muted = i >= agents
		for j := 0; r.Game != Overall && j < len(r.episodes); j++ {
			e := r.episodes[j]
			row.Dots = append(row.Dots, report.Dot{
				Value: (float64(e.Score()) - mean(floor)) / (mean(ceiling) - mean(floor)),
				Title: fmt.Sprintf("seed %d: %d", e.Seed, e.Score()), Link: e.Replay(),
			})
		}
		rows = append(rows, row)
	}
	return report.NewPlot(rows, 0, 1)
}
