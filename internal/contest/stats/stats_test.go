package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func sampleOf(xs ...float64) *Sample {
	var s Sample
	for _, x := range xs {
		s.Add(x)
	}
	return &s
}

// The margins use the tabulated t: 12.7062 for one degree of freedom and 2.7764 for four.
func TestInterval(t *testing.T) {
	for _, c := range []struct {
		xs           []float64
		mean, margin float64
	}{
		{[]float64{0, 2}, 1, 12.7062},
		{[]float64{1, 2, 3, 4, 5}, 3, 2.7764 * math.Sqrt(0.5)},
		{[]float64{1e10 + 1, 1e10 + 2, 1e10 + 3, 1e10 + 4, 1e10 + 5}, 1e10 + 3, 2.7764 * math.Sqrt(0.5)},
		{[]float64{7, 7, 7}, 7, 0},
	} {
		s := sampleOf(c.xs...)
		low, high := s.Interval()
		if !(s.Mean() == c.mean && math.Abs(c.mean-c.margin-low) < 1e-4 && math.Abs(c.mean+c.margin-high) < 1e-4) {
			t.Errorf("%v: got %v in %v to %v, want %v ± %v", c.xs, s.Mean(), low, high, c.mean, c.margin)
		}
	}
}

func TestOneMeasurementBoundsNothing(t *testing.T) {
	for _, s := range []*Sample{sampleOf(), sampleOf(5)} {
		if low, high := s.Interval(); !math.IsInf(low, -1) || !math.IsInf(high, 1) {
			t.Errorf("%+v: got %v to %v", s, low, high)
		}
	}
}

func TestIntervalsHoldTheTrueMeanAsOftenAsTheyClaim(t *testing.T) {
	const trials = 5000
	rng, held := rand.New(rand.NewPCG(1, 2)), 0
	for range trials {
		if low, high := sampleOf(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()).Interval(); low <= 0 && 0 <= high {
			held++
		}
	}
	if share := float64(held) / trials; math.Abs(share-Confidence) > 0.01 {
		t.Errorf("the intervals held the mean in %v of the trials", share)
	}
}
