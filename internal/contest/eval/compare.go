package eval

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/playfield/playfield/internal/base/cache"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/stats"
)

// keptResamples is how many sets are kept for one game, at 64 kB each.
const keptResamples = 10 * maxAgents

// compare takes each pair on the seeds that both have finished. An agent is resampled once for each set of seeds that
// it shares with others, and not once for each rival, so in a finished folder a pair costs no resampling.
func (f *Folder) compare(row []Result) (comparisons []Comparison) {
	kept := cache.New[stats.Resamples](keptResamples, math.MaxInt)
	resample := func(r Result, differences [][]float64, gaps string) stats.Resamples {
		if found, ok := kept.Get(gaps + r.Agent); ok {
			return found
		}
		return kept.GetOrPut(gaps+r.Agent, stats.Resample(f.sample(withGaps(r.scaled, differences))), 0)
	}
	for i, a := range row {
		for _, b := range row[i+1:] {
			var differences [][]float64
			for g := 0; len(a.scaled) == len(b.scaled) && g < len(a.scaled); g++ {
				differences = append(differences, floats.SubTo(make([]float64, len(f.Seeds)), a.scaled[g], b.scaled[g]))
			}
			values := f.sample(differences)
			if values == nil {
				continue
			}
			gaps := gapsIn(differences)
			resamples := resample(a, differences, gaps).Minus(resample(b, differences, gaps))
			comparisons = append(comparisons, newComparison(a, b, report.Rounded(resamples.Estimate(values, -1, 1), 9)))
		}
	}
	return comparisons
}

// gapsIn is a hash of where some games' values are NaN.
func gapsIn(byGame [][]float64) string {
	var marks []byte
	for _, values := range byGame {
		for _, x := range values {
			mark := byte(0)
			if math.IsNaN(x) {
				mark = 1
			}
			marks = append(marks, mark)
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256(marks))
}

// withGaps copies some games' values, with NaN wherever the pattern has it.
func withGaps(byGame, pattern [][]float64) (copied [][]float64) {
	for g, values := range byGame {
		copied = append(copied, slices.Clone(values))
		floats.AddScaled(copied[g], 0, pattern[g])
	}
	return copied
}

func newComparison(a, b Result, e stats.Estimate) Comparison {
	c := Comparison{
		A: a.Agent, B: b.Agent, Game: a.Game, Verdict: "not distinguishable",
		Difference: e.Value, Low: e.Low, High: e.High,
	}
	if c.Low > 0 {
		c.Verdict = a.Agent + " is ahead"
	} else if c.High < 0 {
		c.Verdict = b.Agent + " is ahead"
	}
	return c
}

// matchups is the comparisons of one game, by their two agents in either order.
type matchups map[[2]string]Comparison

func matchupsIn(comparisons []Comparison, gameName string) matchups {
	m := matchups{}
	for _, c := range comparisons {
		if c.Game == gameName {
			m[[2]string{c.A, c.B}] = c
			c.A, c.B, c.Difference, c.Low, c.High = c.B, c.A, 0-c.Difference, 0-c.High, 0-c.Low // never -0
			m[[2]string{c.A, c.B}] = c
		}
	}
	return m
}

// of gives a less b, unless they have finished no seed in common.
func (m matchups) of(a, b string) (c Comparison, found bool) {
	c, found = m[[2]string{a, b}]
	return c, found
}
