package eval

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/stats"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/replay"
)

// Results scores the episodes that have been played.
func (f *Folder) Results() Results {
	results := Results{Suite: f.Suite, Seeds: f.Seeds, Comparisons: []Comparison{}}
	byAgent := make([][]Result, len(f.Agents))
	for _, g := range f.Games {
		low, high := f.tally(Agent{}, floor, g.Name), f.tally(Agent{}, ceiling, g.Name)
		scale := func(r Result) Result { return f.scale(r, normalize(r.bySeed, low.bySeed, high.bySeed)) }
		results.References = append(results.References, scale(low), scale(high))
		var row []Result
		for i, a := range f.Agents {
			row = append(row, scale(f.tally(a, a.Name, g.Name)))
			byAgent[i] = append(byAgent[i], row[i])
		}
		results.Results = append(results.Results, row...)
		results.Comparisons = append(results.Comparisons, f.compare(row)...)
		results.Tiers = append(results.Tiers, f.tallyTiers(g.Name)...)
	}
	for i, perGame := range byAgent {
		results.Overall = append(results.Overall, f.combine(f.Agents[i], perGame))
	}
	results.Comparisons = append(results.Comparisons, f.compare(results.Overall)...)
	return results
}

func played(episodes []*Episode) []*Episode {
	return slices.DeleteFunc(slices.Clone(episodes), func(e *Episode) bool { return e.Record == nil })
}

func (f *Folder) tally(a Agent, agentName, gameName string) Result {
	p := pairing{agentName, gameName}
	planned := f.paired[p]
	r := Result{Agent: agentName, Game: gameName, episodes: played(planned), Usage: f.writing[p]}
	r.Missing = len(planned) - len(r.episodes)
	var scores []float64 // by seed
	for episodes := range slices.Chunk(planned, len(planned)/len(f.Seeds)) {
		score, worth := means(episodes)
		scores, r.bySeed = append(scores, score), append(r.bySeed, worth)
	}
	scores = known(scores)
	r.noMean = len(scores) == 0
	if !r.noMean {
		r.Mean = report.Round(stat.Mean(scores, nil), 6)
	}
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
	return r.priced(a)
}

// means are NaN unless every episode has been played.
func means(episodes []*Episode) (score, worth float64) {
	for _, e := range episodes {
		if e.Record == nil {
			return math.NaN(), math.NaN()
		}
		score, worth = score+float64(e.Score()), worth+e.Worth()
	}
	return score / float64(len(episodes)), worth / float64(len(episodes))
}

func known(values []float64) []float64 { return slices.DeleteFunc(slices.Clone(values), math.IsNaN) }

func (f *Folder) tallyTiers(gameName string) (results []TierResult) {
	for i := 0; f.suite.Tiered() && i < len(f.tiers[gameName]); i++ {
		tier := &f.tiers[gameName][i]
		for _, spec := range f.players() {
			episodes := played(f.paired[pairing{spec.Name, gameName}])
			episodes = slices.DeleteFunc(episodes, func(e *Episode) bool { return e.Tier != tier })
			if score, merit := means(episodes); len(episodes) > 0 {
				results = append(results, TierResult{
					spec.Name, gameName, tier.Name, len(episodes), report.Round(score, 6), report.Round(merit, 6),
				})
			}
		}
	}
	return results
}

func (r Result) priced(a Agent) Result {
	if price := a.model().Price; price != nil {
		r.Price = new(report.Round(price.Of(r.InputTokens, r.OutputTokens), 6))
	}
	return r
}

// normalize is [stats.Normalize] over the seeds that all three have finished, as the one game of a result.
func normalize(own, low, high []float64) [][]float64 {
	gaps := make([]float64, len(own)) // NaN where any of the three is, and otherwise 0
	for i := range gaps {
		gaps[i] = 0 * (own[i] + low[i] + high[i])
	}
	common := func(values []float64) []float64 { return known(floats.AddTo(make([]float64, len(gaps)), values, gaps)) }
	if len(known(gaps)) == 0 {
		return nil
	}
	values := stats.Normalize(common(own), common(low), common(high))
	if values == nil {
		return nil
	}
	for i, gap := range gaps {
		if gap == 0 {
			gaps[i], values = values[0], values[1:]
		}
	}
	return [][]float64{gaps}
}

// sample joins some games' values into one sample, whose mean is that of the games' means over seeds. It is nil if a
// game has no seed. It must stay linear in the values, since [Folder.compare] subtracts resamples of it.
func (f *Folder) sample(byGame [][]float64) []float64 {
	if len(byGame) == 0 {
		return nil
	}
	if !f.suite.Tiered() { // its overall figure is taken seed by seed, across the games
		sum := make([]float64, len(f.Seeds))
		for _, values := range byGame {
			floats.Add(sum, values)
		}
		floats.Scale(1/float64(len(byGame)), sum)
		byGame = [][]float64{sum}
	}
	groups := make([][]float64, len(byGame))
	for i, values := range byGame {
		groups[i] = known(values)
		if len(groups[i]) == 0 {
			return nil
		}
	}
	return stats.Pool(groups)
}

func (f *Folder) scale(r Result, scaled [][]float64) Result {
	if values := f.sample(scaled); values != nil {
		e := report.Rounded(stats.Bootstrap(values, 0, 1), 9)
		r.scaled, r.Normalized, r.Low, r.High = scaled, &e.Value, &e.Low, &e.High
	}
	return r
}

// combine averages the games that have a scale, unless one lacks it for being unfinished. Its mean is of the games'
// means.
func (f *Folder) combine(a Agent, perGame []Result) Result {
	r := Result{Agent: a.Name, Game: Overall, Faults: map[match.FaultKind]int{}}
	var scaled [][]float64
	whole := true
	for _, one := range perGame {
		r.episodes, scaled = append(r.episodes, one.episodes...), append(scaled, one.scaled...)
		r.Mean += one.Mean / float64(len(perGame))
		r.noMean = r.noMean || one.noMean
		r.Episodes, r.Missing, r.Forfeits = r.Episodes+one.Episodes, r.Missing+one.Missing, r.Forfeits+one.Forfeits
		r.Add(one.Usage)
		for kind, times := range one.Faults {
			r.Faults[kind] += times
		}
		whole = whole && (one.scaled != nil || one.Missing == 0)
	}
	r.Mean = report.Round(r.Mean, 6)
	if !whole {
		scaled = nil
	}
	return f.scale(r, scaled).priced(a)
}
