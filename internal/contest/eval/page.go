package eval

import (
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/stats"
	"github.com/playfield/playfield/internal/play/match"
)

// What keeps the page small, however large the folder.
const (
	maxShown    = 2400 // episodes, as links and as dots, shared evenly among the results
	maxAllPairs = 6    // agents; with more, only neighbours in rank are set against each other
)

var (
	//go:embed report.html
	reportSource string
	//go:embed episodes.html
	episodesSource string

	reportTemplate = reportSource + episodesSource
)

// page is what report.html shows.
type page struct {
	Plan
	SuiteName   string
	Tiered      bool
	Board       Board
	Ranking     report.Plot
	Comparisons []Comparison // over all games
	Cost        costPlot
	Sections    []section
	Players     []player // the agents, then the references
}

// section is the page's part on one game.
type section struct {
	Game
	Plot        report.Plot
	Results     []Result
	Comparisons []Comparison
	Tiers       tierTable
}

// player is the page's part on one agent's episodes.
type player struct {
	Name, Anchor string
	Games        []listing
}

// Anchor is where the page lists the result's games.
func (r Result) Anchor() string {
	if r.Game == Overall {
		return "games-" + files.Name(r.Agent)
	}
	return "games-" + files.Name(r.Agent) + "-" + r.Game
}

// Examples shows each kind of fault in the result's games.
func (r Result) Examples() (examples []match.Example) {
	for _, e := range r.episodes {
		for _, fault := range e.Faults {
			examples = match.AddExample(examples, fault, e.Link())
		}
	}
	return examples
}

// AllPairs reports that the page sets every agent against every other.
func (p page) AllPairs() bool { return len(p.Agents) <= maxAllPairs }

func (f *Folder) page(results Results) page {
	p := page{Plan: f.Plan, SuiteName: f.suite.Name, Tiered: f.suite.Tiered(), Board: f.Board(results)}
	p.Ranking, p.Cost = ranking(p.Board), f.costPlot(p.Board)
	p.Comparisons = p.pairs(ranked(results.Overall), matchupsIn(results.Comparisons, Overall))
	all := map[pairing]Result{}
	for _, r := range slices.Concat(results.References, results.Results) {
		all[pairing{r.Agent, r.Game}] = r
	}
	players, share := f.players(), max(1, maxShown/len(all))
	for _, spec := range players {
		p.Players = append(p.Players, player{Name: spec.Name, Anchor: Result{Agent: spec.Name, Game: Overall}.Anchor()})
	}
	for _, g := range f.Games {
		s := section{Game: g}
		for i, spec := range players {
			r := all[pairing{spec.Name, g.Name}]
			s.Results, p.Players[i].Games = append(s.Results, r), append(p.Players[i].Games, f.listing(spec, r, share))
		}
		agents := ranked(s.Results[:len(f.Agents)])
		copy(s.Results, agents)
		s.Comparisons = p.pairs(agents, matchupsIn(results.Comparisons, g.Name))
		s.Tiers = f.tierTable(g.Name, s.Results, results.Tiers)
		var rows []report.Row
		for i, r := range s.Results {
			row := rowOf(r)
			row.Muted = i >= len(agents)
			row.Dots = dots(r, all[pairing{floor, g.Name}], all[pairing{ceiling, g.Name}], share)
			rows = append(rows, row)
		}
		s.Plot = report.NewPlot(rows, 0, 1)
		p.Sections = append(p.Sections, s)
	}
	return p
}

// pairs picks the comparisons to show of some ranked agents, each with the higher first.
func (p page) pairs(order []Result, versus matchups) (shown []Comparison) {
	for i, a := range order {
		for j, b := range order[i+1:] {
			if c, found := versus.of(a.Agent, b.Agent); found && (j == 0 || p.AllPairs()) {
				shown = append(shown, c)
			}
		}
	}
	return shown
}

func rowOf(r Result) report.Row {
	row := report.Row{Label: r.Agent, Link: "#" + r.Anchor(), Figure: r.Figure(), Blank: r.Normalized == nil}
	if !row.Blank {
		row.Estimate = stats.Estimate{Value: *r.Normalized, Low: *r.Low, High: *r.High}
	}
	return row
}

func ranking(board Board) report.Plot {
	var rows []report.Row
	for _, s := range board.Standings {
		row := rowOf(s.Result)
		if s.Rank > 0 {
			row.Label = fmt.Sprintf("%d. %s", s.Rank, s.Agent)
		}
		row.Note = s.Note
		rows = append(rows, row)
	}
	return report.NewPlot(rows, 0, 1)
}

// dots puts a result's first episodes on its own scale: that of low and high on the seeds that it was scored on.
func dots(r, low, high Result, most int) (dots []report.Dot) {
	if r.Normalized == nil {
		return nil
	}
	var base, span, seeds float64
	for i, x := range r.scaled[0] {
		if !math.IsNaN(x) {
			base, span, seeds = base+low.bySeed[i], span+high.bySeed[i]-low.bySeed[i], seeds+1
		}
	}
	for _, e := range r.episodes[:min(most, len(r.episodes))] {
		title := strings.TrimSpace(fmt.Sprintf("%s seed %d: %d", e.Tier.Name, e.Seed, e.Score()))
		dots = append(dots, report.Dot{Value: (e.Worth()*seeds - base) / span, Title: title, Link: e.Link()})
	}
	return dots
}
