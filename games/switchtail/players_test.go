package switchtail

import (
	"fmt"
	"math"
	"testing"

	"github.com/playfield/playfield/internal/contest/stats"
)

func scores(t *testing.T, rank int, player string, games int) *stats.Sample {
	var sample stats.Sample
	for seed := uint64(1); seed <= uint64(games); seed++ {
		s := begin(t, seed, fmt.Sprintf(`{"rank": %d}`, rank))
		finish(t, s, seed, player, func() {})
		sample.Add(float64(s.Score(0)))
	}
	return &sample
}

// `playfield switchtail balance` measures the same on more seeds.
func TestPlayersKeepTheirMarginsAndTheirPars(t *testing.T) {
	for _, c := range []struct {
		rank   int
		margin float64
	}{{1, 1.5}, {5, 1.25}} {
		random, greedy, best := scores(t, c.rank, "random", 50), scores(t, c.rank, "greedy", 30), scores(t, c.rank, "best", 6)
		if greedy.Mean() < 1150 || best.Mean() < c.margin*greedy.Mean() {
			t.Errorf("rank %d: greedy averages %.0f and best %.0f", c.rank, greedy.Mean(), best.Mean())
		}
		p := pars[c.rank-1]
		for i, sample := range []*stats.Sample{random, greedy, best} {
			low, high := sample.Interval()
			if par := []int{p.random, p.greedy, p.best}[i]; math.Abs(sample.Mean()-float64(par)) > high-low {
				t.Errorf("rank %d: a par of %d is far from the measured %.0f to %.0f", c.rank, par, low, high)
			}
		}
	}
}

// BenchmarkBest times whole games.
func BenchmarkBest(b *testing.B) {
	for _, options := range []string{`{"rank":1}`, `{"rank":5}`} {
		b.Run(options, func(b *testing.B) {
			for seed := uint64(1); b.Loop(); seed++ {
				finish(b, begin(b, seed, options), seed, "best", func() {})
			}
		})
	}
}
