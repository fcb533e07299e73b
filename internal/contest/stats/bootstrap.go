package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/playfield/playfield/game"
)

const resamples = 2000

// Estimate is a value and its interval at [Confidence].
type Estimate struct{ Value, Low, High float64 }

// Weights draws the weights of a Bayesian bootstrap, the same ones on every run.
type Weights struct{ rng *rand.Rand }

// NewWeights starts from a seed.
func NewWeights(seed uint64) Weights { return Weights{rand.New(new(game.NewRand(seed, "bootstrap")))} }

// Whole is the weight of one observation: exponential, with mean 1.
func (w Weights) Whole() float64 { return w.rng.ExpFloat64() }

// Half is the weight of half an observation: gamma, with shape and mean 1/2.
func (w Weights) Half() float64 {
	x := w.rng.NormFloat64()
	return x * x / 2
}

// Around gives a value a percentile interval: the central [Confidence] share of its resamples, widened if
// need be to hold the value. It sorts the resamples in place.
func Around(value float64, resampled []float64) Estimate {
	slices.Sort(resampled)
	quantile := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, resampled, nil) }
	return Estimate{value, min(value, quantile((1-Confidence)/2)), max(value, quantile((1+Confidence)/2))}
}

// Bootstrap estimates the mean of values that mostly lie between lo and hi. It panics if there are none.
//
// A plain bootstrap of equal values gives a point, however few they are. So half an observation is
// added at each end of the range, standing for what has not been seen yet. For values that are all
// at one end, that is Jeffreys' interval for a proportion. A bootstrap of few values is also too sure
// of their spread, so they are first moved apart by as much as Student's t is wider than the normal.
func Bootstrap(values []float64, lo, hi float64) Estimate {
	return Resample(values).Estimate(values, lo, hi)
}

// Unscaled estimates the mean of scores that have no known range. A [Bootstrap] within their own allows for skew, but
// of few scores is too sure, so the interval takes in Student's too. It goes below 0 only if a score does.
func Unscaled(scores []float64) Estimate {
	e := Bootstrap(scores, slices.Min(scores), slices.Max(scores))
	if len(scores) < 2 {
		return e
	}
	var sample Sample
	for _, x := range scores {
		sample.Add(x)
	}
	low, high := sample.Interval()
	if slices.Min(scores) >= 0 {
		low = max(low, 0)
	}
	return Estimate{e.Value, min(e.Low, low), max(e.High, high)}
}

// Resamples are the costly part of a [Bootstrap]. Samples of one size get the same weights, so the resamples of a
// difference follow from those of its two sides.
type Resamples []resample

type resample struct {
	atLo, atHi float64 // the weights of the two half observations
	weight     float64 // of all the values
	sum        float64 // of the values, each times its weight
}

// Resample draws 2,000 weights for each value.
func Resample(values []float64) Resamples {
	weights, all := NewWeights(0), make(Resamples, resamples)
	for i := range all {
		r := resample{atLo: weights.Half(), atHi: weights.Half()}
		for _, x := range values {
			w := weights.Whole()
			r.weight, r.sum = r.weight+w, r.sum+w*x
		}
		all[i] = r
	}
	return all
}

// Minus gives the resamples of one sample less another of the same size, value by value.
func (rs Resamples) Minus(other Resamples) Resamples {
	rs = slices.Clone(rs)
	for i := range rs {
		rs[i].sum -= other[i].sum
	}
	return rs
}

// Estimate is the [Bootstrap] of the values that these are the resamples of.
func (rs Resamples) Estimate(values []float64, lo, hi float64) Estimate {
	lo, hi = min(lo, slices.Min(values)), max(hi, slices.Max(values))
	mean, stretch := stat.Mean(values, nil), 1.0
	if n := float64(len(values)); n > 1 {
		const p = (1 + Confidence) / 2
		t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(p)
		stretch = t / distuv.UnitNormal.Quantile(p) * math.Sqrt((n+1)/(n-1))
	}
	means := make([]float64, len(rs))
	for i, r := range rs {
		sum := r.atLo*lo + r.atHi*hi + r.weight*mean + stretch*(r.sum-r.weight*mean)
		means[i] = max(lo, min(hi, sum/(r.atLo+r.atHi+r.weight)))
	}
	return Around(mean, means)
}

// Normalize puts an agent's scores on the scale where a floor player averages 0 and a ceiling player
// 1, all three having played the same seeds. The values average to exactly that ratio of means, and
// vary as it does to first order, the players' own luck included. It is nil unless the ceiling player's
// mean is above the floor player's.
func Normalize(scores, floor, ceiling []float64) []float64 {
	base := stat.Mean(floor, nil)
	span := stat.Mean(ceiling, nil) - base
	if span <= 0 {
		return nil
	}
	ratio, values := (stat.Mean(scores, nil)-base)/span, make([]float64, len(scores))
	for i := range values {
		values[i] = ratio + (scores[i]-floor[i]-ratio*(ceiling[i]-floor[i]))/span
	}
	return values
}

// Pool joins groups that were sampled apart into one sample for [Bootstrap]. Its mean is that of the groups' means,
// and it varies as that does: the groups are fixed, so how far apart they lie is no part of its spread. That cannot
// be told from a group of one value, which is left as far from the mean as it is.
func Pool(groups [][]float64) (values []float64) {
	if len(groups) == 1 {
		return groups[0]
	}
	var mean, total float64
	for _, group := range groups {
		mean += stat.Mean(group, nil) / float64(len(groups))
		total += float64(len(group))
	}
	for _, group := range groups {
		n, centre := float64(len(group)), stat.Mean(group, nil)
		weight := total / n / float64(len(groups)) * math.Sqrt(n/(n-1)*(total-1)/total)
		if n == 1 {
			centre, weight = mean, total/float64(len(groups))
		}
		for _, x := range group {
			values = append(values, float64(weight*(x-centre)))
		}
	}
	floats.AddConst(mean-stat.Mean(values, nil), values)
	return values
}
