// Package rating fits Bradley-Terry strengths to all of a contest's games at once, on the Elo scale.
package rating

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"

	"github.com/playfield/playfield/internal/contest/stats"
)

const (
	average   = 1500
	perLogit  = 400 / math.Ln10 // 400 points are odds of ten to one
	resamples = 1000
)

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

func elo(strengths []float64) []float64 {
	ratings, mean := make([]float64, len(strengths)), stat.Mean(strengths, nil)
	for i, s := range strengths {
		ratings[i] = average + perLogit*(s-mean)
	}
	return ratings
}

// model is the weighted points of each pair. The player of fixed strength 0 is number -1.
type model struct {
	players int
	matches []Match // sorted, so that the order of play cannot bear even on rounding
	pairs   []Match
}

func newModel(players int, matches []Match) *model {
	m := &model{players: players}
	for _, match := range matches {
		if match.A > match.B {
			match = Match{match.B, match.A, match.PointsB, match.PointsA}
		}
		m.matches = append(m.matches, match)
	}
	slices.SortFunc(m.matches, func(x, y Match) int {
		return cmp.Or(x.A-y.A, x.B-y.B, cmp.Compare(x.PointsA, y.PointsA), cmp.Compare(x.PointsB, y.PointsB))
	})
	m.weigh(func() float64 { return 1 }, func() float64 { return 0.5 })
	return m
}

// weigh sums the matches into pairs. It calls whole for each match's weight, and half for each side's points
// in a player's draw against the player of fixed strength.
func (m *model) weigh(whole, half func() float64) {
	m.pairs = m.pairs[:0]
	for i := range m.players {
		m.pairs = append(m.pairs, Match{i, -1, half(), half()})
	}
	for _, match := range m.matches {
		if last := m.pairs[len(m.pairs)-1]; last.A != match.A || last.B != match.B {
			m.pairs = append(m.pairs, Match{A: match.A, B: match.B})
		}
		pair, weight := &m.pairs[len(m.pairs)-1], whole()
		pair.PointsA, pair.PointsB = pair.PointsA+weight*match.PointsA, pair.PointsB+weight*match.PointsB
	}
}

// fit maximises the likelihood, which is strictly concave.
func (m *model) fit(from []float64) []float64 {
	// The optimizer asks for the loss and the gradient at a point in two calls, and one pass gives both.
	var lastLoss float64
	lastAt, lastGradient := make([]float64, len(from)), make([]float64, len(from))
	fresh := false
	evaluate := func(strengths []float64) {
		if !fresh || !slices.Equal(strengths, lastAt) {
			lastLoss = m.loss(strengths, lastGradient)
			copy(lastAt, strengths)
			fresh = true
		}
	}
	problem := optimize.Problem{
		Func: func(strengths []float64) float64 { evaluate(strengths); return lastLoss },
		Grad: func(gradient, strengths []float64) { evaluate(strengths); copy(gradient, lastGradient) },
	}
	// The one error to expect is a line search that rounding stops at the optimum, and the best point is still given.
	result, _ := optimize.Minimize(problem, from, &optimize.Settings{GradientThreshold: 1e-5}, &optimize.LBFGS{})
	return result.X
}

// loss is the negative log-likelihood of some strengths, which are in logits. It also fills in the gradient.
func (m *model) loss(strengths, gradient []float64) (loss float64) {
	clear(gradient)
	for _, pair := range m.pairs {
		lead := strengths[pair.A]
		if pair.B >= 0 {
			lead -= strengths[pair.B]
		}
		// These are the weaker player's odds, at most 1, so that Exp cannot overflow.
		odds, games := math.Exp(-math.Abs(lead)), pair.PointsA+pair.PointsB
		chanceA, upsets := 1/(1+odds), pair.PointsB
		if lead < 0 {
			chanceA, upsets = 1-chanceA, pair.PointsA
		}
		loss += games*math.Log1p(odds) + upsets*math.Abs(lead)
		excess := games*chanceA - pair.PointsA
		gradient[pair.A] += excess
		if pair.B >= 0 {
			gradient[pair.B] -= excess
		}
	}
	return loss
}
