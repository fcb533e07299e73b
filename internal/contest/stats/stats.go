// Package stats says how far a measured mean can be trusted.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Confidence is the share of repeated measurements whose interval would hold the true mean.
const Confidence = 0.95

// Sample gathers independent measurements in constant space, by Welford's method, which keeps its
// precision when they are large and close together. The zero value is empty.
type Sample struct {
	n       int
	mean    float64
	squares float64 // of the distances from the mean, summed
}

// Add takes in one measurement.
func (s *Sample) Add(x float64) {
	s.n++
	step := x - s.mean
	s.mean += step / float64(s.n)
	s.squares += float64(step * (x - s.mean)) // never fused, so that every machine agrees
}

// Mean is 0 for an empty sample.
func (s *Sample) Mean() float64 { return s.mean }

// Interval bounds the true mean by Student's t. With fewer than two measurements nothing bounds
// it, and the ends are infinite.
func (s *Sample) Interval() (low, high float64) {
	if s.n < 2 {
		return math.Inf(-1), math.Inf(1)
	}
	n := float64(s.n)
	t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile((1 + Confidence) / 2)
	margin := float64(t * math.Sqrt(s.squares/(n-1)/n))
	return s.mean - margin, s.mean + margin
}
