package eval

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/stats"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/replay"
)

// Overall stands for a game in the figures that cover all games, each with the same weight.
const Overall = "overall"

// Results is results.json.
type Results struct {
	Results     []Result     `json:"results"`
	Overall     []Result     `json:"overall"`
	References  []Result     `json:"references"` // of random and best
	Comparisons []Comparison `json:"comparisons"`
	Suite       string       `json:"suite"`
	Seeds       []uint64     `json:"seeds"`
}

// Result is one agent on one game. It has no normalized score if best did no better than random.
type Result struct {
	Agent      string                  `json:"agent"`
	Game       string                  `json:"game"`
	Episodes   int                     `json:"episodes"`
	Mean       float64                 `json:"mean"`
	Normalized *float64                `json:"normalized"`
	Low        *float64                `json:"low"`
	High       *float64                `json:"high"`
	Forfeits   int                     `json:"forfeits"`
	Faults     map[match.FaultKind]int `json:"faults"`
	outcome.Usage

	episodes []*Episode
	bySeed   []float64 // scores, as a mean over the seats
	scaled   []float64 // by seed, from stats.Normalize
}

// Comparison is the normalized score of A less that of B, seed by seed.
type Comparison struct {
	A          string  `json:"a"`
	B          string  `json:"b"`
	Game       string  `json:"game"`
	Difference float64 `json:"difference"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	Verdict    string  `json:"verdict"`
}

// Figure words the normalized score and its interval.
func (r Result) Figure() string {
	if r.Normalized == nil {
		return "no scale"
	}
	return fmt.Sprintf("%.3f [%.3f, %.3f]", *r.Normalized, *r.Low, *r.High)
}

// Figure words the difference and its interval.
func (c Comparison) Figure() string {
	return fmt.Sprintf("%+.3f [%+.3f, %+.3f]", c.Difference, c.Low, c.High)
}

// Decided reports that one of the two is ahead.
func (c Comparison) Decided() bool { return c.Low > 0 || c.High < 0 }

// MeanWords is empty across games, whose scores are in different units.
func (r Result) MeanWords() string {
	if r.Game == Overall {
		return ""
	}
	return fmt.Sprintf("%.1f", r.Mean)
}

// FaultWords says how often each kind of fault came up.
func (r Result) FaultWords() string { return match.Tally(r.Faults, "%s ×%d") }

// Shown leaves out the overall figures where they would repeat those of the one game.
func (r Results) Shown() ([]Result, []Comparison) {
	if len(r.Results) > len(r.Overall) {
		return slices.Concat(r.Results, r.Overall), r.Comparisons
	}
	isOverall := func(c Comparison) bool { return c.Game == Overall }
	return r.Results, slices.DeleteFunc(slices.Clone(r.Comparisons), isOverall)
}

// Results scores a folder in which every episode has been played.
func (f *Folder) Results() Results {
	results := Results{Suite: f.Suite, Seeds: f.Seeds, Comparisons: []Comparison{}}
	byAgent := make([][]Result, len(f.Agents))
	for _, g := range f.Games {
		low, high := f.tally(floor, g.Name), f.tally(ceiling, g.Name)
		scale := func(r Result) Result { return r.scale(stats.Normalize(r.bySeed, low.bySeed, high.bySeed)) }
		results.References = append(results.References, scale(low), scale(high))
		var row []Result
		for i, a := range f.Agents {
			row = append(row, scale(f.tally(a.Name, g.Name)))
			byAgent[i] = append(byAgent[i], row[i])
		}
		results.Results = append(results.Results, row...)
		results.Comparisons = append(results.Comparisons, compare(row)...)
	}
	for _, perGame := range byAgent {
		results.Overall = append(results.Overall, combine(perGame))
	}
	results.Comparisons = append(results.Comparisons, compare(results.Overall)...)
	return results
}

func (f *Folder) tally(agentName, gameName string) Result {
	r := Result{Agent: agentName, Game: gameName}
	for _, e := range f.order {
		if e.Agent == agentName && e.Game == gameName {
			r.episodes = append(r.episodes, e)
		}
	}
	for seats := range slices.Chunk(r.episodes, f.seats[gameName]) {
		total := 0
		for _, e := range seats {
			total += e.Score()
		}
		r.bySeed = append(r.bySeed, float64(total)/float64(len(seats)))
	}
	r.Mean = report.Round(stat.Mean(r.bySeed, nil), 6)
	return r.count()
}

func (r Result) count() Result {
	r.Episodes, r.Faults = len(r.episodes), map[match.FaultKind]int{}
	for _, e := range r.episodes {
		r.Add(e.Usage)
		if e.End == replay.Forfeit {
			r.Forfeits++
		}
		for _, fault := range e.Faults {
			r.Faults[fault.Kind] += fault.Times
		}
	}
	return r
}

func (r Result) scale(scaled []float64) Result {
	r.scaled = scaled
	if scaled != nil {
		e := stats.Bootstrap(scaled, 0, 1)
		r.Normalized = new(report.Round(e.Value, 9))
		r.Low, r.High = new(report.Round(e.Low, 9)), new(report.Round(e.High, 9))
	}
	return r
}

// combine averages, seed by seed, the games that have a scale. Its mean is of the games' means.
func combine(perGame []Result) Result {
	r, scales := Result{Agent: perGame[0].Agent, Game: Overall}, 0.0
	sum := make([]float64, len(perGame[0].bySeed))
	for _, one := range perGame {
		r.episodes = append(r.episodes, one.episodes...)
		r.Mean += one.Mean / float64(len(perGame))
		if one.scaled != nil {
			floats.Add(sum, one.scaled)
			scales++
		}
	}
	r.Mean = report.Round(r.Mean, 6)
	if scales == 0 {
		return r.count()
	}
	floats.Scale(1/scales, sum)
	return r.count().scale(sum)
}

func compare(row []Result) (comparisons []Comparison) {
	for i, a := range row {
		for _, b := range row[i+1:] {
			if a.scaled == nil {
				return nil
			}
			e := stats.Bootstrap(floats.SubTo(make([]float64, len(a.scaled)), a.scaled, b.scaled), -1, 1)
			c := Comparison{
				A: a.Agent, B: b.Agent, Game: a.Game, Verdict: "not distinguishable",
				Difference: report.Round(e.Value, 9), Low: report.Round(e.Low, 9), High: report.Round(e.High, 9),
			}
			if c.Low > 0 {
				c.Verdict = a.Agent + " is ahead"
			} else if c.High < 0 {
				c.Verdict = b.Agent + " is ahead"
			}
			comparisons = append(comparisons, c)
		}
	}
	return comparisons
}
