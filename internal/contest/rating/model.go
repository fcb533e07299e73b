package rating

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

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

// curvature is the matrix of the second derivatives of [model.loss].
func (m *model) curvature(strengths []float64) *mat.SymDense {
	c := mat.NewSymDense(m.players, nil)
	add := func(i, j int, x float64) { c.SetSym(i, j, c.At(i, j)+x) }
	for _, pair := range m.pairs {
		root := math.Cosh(pair.lead(strengths) / 2)
		variance := (pair.PointsA + pair.PointsB) / (4 * root * root)
		add(pair.A, pair.A, variance)
		if pair.B >= 0 {
			add(pair.B, pair.B, variance)
			add(pair.A, pair.B, -variance)
		}
	}
	return c
}

// lead is A's strength less B's.
func (pair Match) lead(strengths []float64) float64 {
	if pair.B < 0 {
		return strengths[pair.A]
	}
	return strengths[pair.A] - strengths[pair.B]
}

// loss is the negative log-likelihood of some strengths, which are in logits. It also fills in the gradient.
func (m *model) loss(strengths, gradient []float64) (loss float64) {
	clear(gradient)
	for _, pair := range m.pairs {
		lead := pair.lead(strengths)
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
