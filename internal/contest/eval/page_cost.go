package eval

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/contest/report"
)

// costPlot is the models' scores against what they cost. It is empty if no model has a score.
type costPlot struct {
	Scatters []report.Scatter
	Notes    []string
}

// costPlot goes by price only if every model on it has one, since an unknown price would pass for a low one.
func (f *Folder) costPlot(board Board) (plot costPlot) {
	var models []Standing
	var unpriced, unscored, estimated []string
	for _, s := range board.Standings {
		switch {
		case s.Calls == 0:
		case s.Normalized == nil:
			unscored = append(unscored, s.Agent)
		case s.Price == nil:
			models, unpriced = append(models, s), append(unpriced, s.Agent)
		default:
			models = append(models, s)
		}
	}
	var points []report.Point
	for _, s := range models {
		row := rowOf(s.Result)
		point := report.Point{
			Label: s.Agent, Link: row.Link, Estimate: row.Estimate,
			Figure: row.Figure + "; " + s.CostWords(), Cost: float64(s.InputTokens + s.OutputTokens),
		}
		if len(unpriced) == 0 {
			point.Cost = *s.Price
		}
		// A model that has played less would look cheaper. A coder's bots play for nothing.
		plays := slices.ContainsFunc(f.Agents, func(a Agent) bool { return a.Name == s.Agent && a.Kind == agent.Model })
		if plays && s.Missing > 0 {
			point.Cost *= float64(s.Episodes+s.Missing) / float64(s.Episodes)
			point.Hollow, estimated = true, append(estimated, s.Agent)
		}
		points = append(points, point)
	}
	note := func(format string, names []string) {
		if len(names) > 0 {
			plot.Notes = append(plot.Notes, fmt.Sprintf(format, listed(names)))
		}
	}
	title := "price of the run"
	if len(unpriced) > 0 {
		title = "tokens, in and out"
	} else {
		plot.Notes = append(plot.Notes, "Prices are in the currency of the models file.")
	}
	note("Cost is in tokens, since no price is known for %s.", unpriced)
	note("A hollow point is unfinished (%s), and its cost so far is scaled up to the whole run.", estimated)
	note("Left out, with no score yet: %s.", unscored)
	plot.Scatters = report.NewScatters(title, points)
	return plot
}
