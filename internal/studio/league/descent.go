package league

import (
	"math"

	"github.com/playfield/playfield/internal/studio/league/matrix"
)

const (
	momentum = 0.9
	decay    = 0.02 // of the hidden weights, for each unit of the learning rate
	headRate = 0.1  // the last layer's learning rate, as a share of the others'
)

// descent improves a network by its gradients. The hidden layers take Muon's steps (Jordan and others, 2024), which are
// as long in every direction. The last takes Adam's.
type descent struct {
	*net
	errors     []matrix.Matrix // of a chunk, the loss's gradient at each of net.values
	transposed []matrix.Matrix // the weights
	gradients  []matrix.Matrix
	means      []matrix.Matrix // of the gradients
	squares    []float32       // the mean square of each of the last layer's gradients
}

func newDescent(n *net) *descent {
	d := &descent{net: n, squares: make([]float32, len(n.weights[len(n.weights)-1].Data))}
	for _, v := range n.values {
		d.errors = append(d.errors, matrix.New(v.Rows, v.Cols))
	}
	for i, w := range n.weights {
		d.gradients, d.means = append(d.gradients, matrix.New(w.Rows, w.Cols)), append(d.means, matrix.New(w.Rows, w.Cols))
		d.transposed = append(d.transposed, matrix.New(w.Cols, w.Rows))
		d.transposed[i].Set(w.T())
	}
	return d
}

// back adds to the gradients those of the chunk that was just run, whose last errors the caller has set.
func (d *descent) back() {
	for i := len(d.weights) - 1; i >= 0; i-- {
		d.gradients[i].AddMul(d.values[i].T(), d.errors[i+1])
		if i > 0 {
			d.errors[i].Mul(d.errors[i+1], d.transposed[i])
			d.errors[i].Gate(d.values[i])
		}
	}
}

// step moves the weights against the gradients, and clears those.
func (d *descent) step(rate float32) {
	for i, w := range d.weights {
		gradient, mean := d.gradients[i], d.means[i].Data
		for j, g := range gradient.Data {
			mean[j] = momentum*mean[j] + (1-momentum)*g
		}
		if i == len(d.weights)-1 {
			for j, g := range gradient.Data {
				d.squares[j] = 0.99*d.squares[j] + 0.01*g*g
				w.Data[j] -= headRate * rate * mean[j] / float32(math.Sqrt(float64(d.squares[j]))+1e-8)
			}
		} else {
			for j, g := range gradient.Data {
				gradient.Data[j] = momentum*mean[j] + (1-momentum)*g
			}
			for j, x := range orthogonal(gradient).Data {
				w.Data[j] -= rate * (x + decay*w.Data[j])
			}
		}
		clear(gradient.Data)
		d.transposed[i].Set(w.T())
	}
}

// orthogonal brings a matrix's singular values near 1, by five steps of Newton and Schulz. It spoils x.
func orthogonal(x matrix.Matrix) matrix.Matrix {
	var norm float32
	for _, v := range x.Data {
		norm += v * v
	}
	norm = float32(math.Sqrt(float64(norm))) + 1e-12
	for i := range x.Data {
		x.Data[i] /= norm
	}
	gram, factor, next := matrix.New(x.Cols, x.Cols), matrix.New(x.Cols, x.Cols), matrix.New(x.Rows, x.Cols)
	for range 5 {
		gram.Mul(x.T(), x)
		factor.Mul(gram, gram)
		for i, g := range gram.Data {
			factor.Data[i] = 2.0315*factor.Data[i] - 4.775*g
		}
		for i := range factor.Rows {
			factor.Row(i)[i] += 3.4445
		}
		next.Mul(x, factor)
		x, next = next, x
	}
	return x
}
