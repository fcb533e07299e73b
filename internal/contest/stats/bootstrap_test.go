package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestNormalizedIntervalsCoverTheTruth(t *testing.T) {
	// Each gives one seed's scores, for an agent, the floor and the ceiling.
	for name, c := range map[string]struct {
		truth  float64
		scores func(r *rand.Rand) (agent, floor, ceiling float64)
	}{
		"noisy all round": {0.5, func(r *rand.Rand) (float64, float64, float64) {
			return 1500 + 400*r.NormFloat64(), 400 + 150*r.NormFloat64(), 2600 + 250*r.NormFloat64()
		}},
		"seeds differ in worth": {0.8, func(r *rand.Rand) (float64, float64, float64) {
			worth := 1 + 2*r.ExpFloat64()
			return worth * (0.8 + 0.3*r.NormFloat64()), 0, worth
		}},
		"solves half":     {0.5, func(r *rand.Rand) (float64, float64, float64) { return float64(980 * r.IntN(2)), 0, 980 }},
		"seldom solves":   {0.05, func(r *rand.Rand) (float64, float64, float64) { return float64(980 * (r.IntN(20) / 19)), 0, 980 }},
		"seldom stumbles": {0.9, func(r *rand.Rand) (float64, float64, float64) { return float64(980 * min(r.IntN(10), 1)), 0, 980 }},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const trials, seeds = 600, 20
			r, covered, width := rand.New(rand.NewPCG(1, 2)), 0.0, 0.0
			for range trials {
				var agent, floor, ceiling [seeds]float64
				for i := range seeds {
					agent[i], floor[i], ceiling[i] = c.scores(r)
				}
				e := Bootstrap(Normalize(agent[:], floor[:], ceiling[:]), 0, 1)
				width += (e.High - e.Low) / trials
				if e.Low <= c.truth && c.truth <= e.High {
					covered += 1.0 / trials
				}
			}
			t.Logf("covered %.3f, with a mean width of %.2f", covered, width)
			if covered < 0.93 || width > 0.45 {
				t.Error("want at least 0.93, allowing for the simulation's own noise, and no needless width")
			}
		})
	}
}

func TestEqualValuesGiveJeffreysIntervalAndNotAPoint(t *testing.T) {
	// The 97.5% points of Beta(1/2, n + 1/2).
	for n, want := range map[int]float64{3: 0.536, 20: 0.117, 100: 0.0247} {
		if e := Bootstrap(make([]float64, n), 0, 1); e.Value != 0 || e.Low != 0 || math.Abs(e.High/want-1) > 0.12 {
			t.Errorf("%d zeros: got %+v, want a top near %v", n, e, want)
		}
	}
}

func TestThereIsNoScaleUnlessTheCeilingIsAboveTheFloor(t *testing.T) {
	if got := Normalize([]float64{1, 2}, []float64{3, 5}, []float64{4, 4}); got != nil {
		t.Errorf("got %v", got)
	}
}

func TestAPoolHasTheMeanOfItsGroupsMeansAndOnlyTheirOwnSpread(t *testing.T) {
	for name, c := range map[string]struct {
		groups         [][]float64
		mean, variance float64 // the variance is the mean's
	}{
		"far apart, each constant": {[][]float64{{0, 0, 0}, {1, 1, 1}}, 0.5, 0},
		// The groups' means have variances of 2/2 and 12/4, and their mean a quarter of the sum.
		"of unequal sizes": {[][]float64{{0, 2}, {7, 7, 13, 13}}, 5.5, 1},
		"one value each":   {[][]float64{{0}, {1}}, 0.5, 0.25},
	} {
		pool := Pool(c.groups)
		mean, variance := stat.MeanVariance(pool, nil)
		variance /= float64(len(pool))
		if !(math.Abs(mean-c.mean) < 1e-9 && math.Abs(variance-c.variance) < 1e-9) {
			t.Errorf("%s: mean %v with variance %v, want %v and %v", name, mean, variance, c.mean, c.variance)
		}
	}
}

func TestUnscaledIntervalsCoverTheMeanOfEvenAFewScores(t *testing.T) {
	for _, n := range []int{2, 4, 20} {
		weights, held := NewWeights(uint64(n)), 0
		for range 300 {
			scores := make([]float64, n)
			for i := range scores {
				scores[i] = weights.Whole() + weights.Whole() + weights.Whole() // skewed, with mean 3
			}
			if e := Unscaled(scores); 0 <= e.Low && e.Low <= 3 && 3 <= e.High {
				held++
			}
		}
		t.Logf("%d scores: %d of 300", n, held)
		if held < 270 {
			t.Errorf("with %d scores the interval held the mean %d times in 300", n, held)
		}
	}
}
