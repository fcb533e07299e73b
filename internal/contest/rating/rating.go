// Package rating fits Bradley-Terry strengths to all of a contest's games at once, on the Elo scale.
package rating

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/playfield/playfield/internal/contest/stats"
)

// The scale.
const (
	Average  = 1500            // of the ratings that are fitted together
	perLogit = 400 / math.Ln10 // 400 points are odds of ten to one
)

const resamples = 1000

// Match is the points of two players, numbered from 0, over games that are not independent, such as the two
// played on one seed. The bootstrap resamples whole matches. A draw is half a point to each.
type Match struct {
	A, B             int
	PointsA, PointsB float64
}

// Fit gives each player's rating; they average 1500. Everyone is also given one draw against a
// player of fixed strength, which keeps the rating of an unbeaten one finite.
func Fit(players int, matches []Match) []float64 {
	return elo(newModel(players, matches).fit(make([]float64, players)))
}

// Rate gives each rating an interval, from a Bayesian bootstrap over the matches.
func Rate(players int, matches []Match, seed uint64) []stats.Estimate {
	m, weights := newModel(players, matches), stats.NewWeights(seed)
	strengths := m.fit(make([]float64, players))
	resampled := make([][]float64, players)
	for range resamples {
		m.weigh(weights.Whole, weights.Half)
		for i, r := range elo(m.fit(strengths)) {
			resampled[i] = append(resampled[i], r)
		}
	}
	estimates := make([]stats.Estimate, players)
	for i, r := range elo(strengths) {
		estimates[i] = stats.Around(r, resampled[i])
	}
	return estimates
}

// Approximate is [Rate] for a table that must be made again and again. The ratings are the same. An interval comes from
// the curvature of the likelihood, which takes one fit in place of a thousand, and takes all games to be independent.
func Approximate(players int, matches []Match) []stats.Estimate {
	m := newModel(players, matches)
	strengths := m.fit(make([]float64, players))
	var factors mat.Cholesky
	var covariance mat.SymDense
	factors.Factorize(m.curvature(strengths)) // each player's draw makes it positive definite
	_ = factors.InverseTo(&covariance)        // an error is only a warning of rounding
	// A rating is a strength less the mean of all, so the uncertainty of that mean drops out.
	withMean := make([]float64, players)
	for i := range withMean {
		withMean[i] = stat.Mean(mat.Row(nil, i, &covariance), nil)
	}
	ofMean, deviations := stat.Mean(withMean, nil), distuv.UnitNormal.Quantile((1+stats.Confidence)/2)
	estimates := make([]stats.Estimate, players)
	for i, r := range elo(strengths) {
		margin := deviations * perLogit * math.Sqrt(max(0, covariance.At(i, i)-2*withMean[i]+ofMean))
		estimates[i] = stats.Estimate{Value: r, Low: r - margin, High: r + margin}
	}
	return estimates
}

// Chance is the share of the points that a player who leads by so much is expected to take.
func Chance(lead float64) float64 { return 1 / (1 + math.Exp(-lead/perLogit)) }

// Performance is a first guess at a rating, from a player's points and those of opponents with a known mean rating.
// As in [Fit], one draw is added.
func Performance(opponents, points, against float64) float64 {
	return opponents + perLogit*math.Log((points+0.5)/(against+0.5))
}

func elo(strengths []float64) []float64 {
	ratings, mean := make([]float64, len(strengths)), stat.Mean(strengths, nil)
	for i, s := range strengths {
		ratings[i] = Average + perLogit*(s-mean)
	}
	return ratings
}
