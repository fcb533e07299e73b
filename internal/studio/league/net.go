package league

import (
	"math"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/neural"
	"github.com/playfield/playfield/internal/studio/league/matrix"
)

const (
	actions = 6
	outputs = 8   // of a stored network: a logit for each action, the value of the position, and a spare
	chunk   = 128 // positions that go through a network together, few enough to stay in the cache
)

// net is a [neural.Net] in floats, as training needs it. Its layers are padded with zeros to whole tiles.
type net struct {
	inputs  int
	weights []matrix.Matrix // by layer, with a row for each input
	values  []matrix.Matrix // of a chunk: its inputs, and then each layer's outputs
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }

// emptyNet takes the widths of the hidden layers, each a multiple of matrix.Wide.
func emptyNet(inputs int, hidden []int) *net {
	n := &net{inputs: inputs, values: []matrix.Matrix{matrix.New(chunk, roundUp(inputs, matrix.Tall))}}
	for i, width := range append(slices.Clone(hidden), matrix.Wide) {
		n.weights = append(n.weights, matrix.New(n.values[i].Cols, width))
		n.values = append(n.values, matrix.New(chunk, width))
	}
	return n
}

// freshNet has random weights that keep the size of what passes through. Its last layer is all 0.
func freshNet(inputs int, hidden []int, rng *game.Rand) *net {
	n := emptyNet(inputs, hidden)
	for _, w := range n.weights[:len(hidden)] {
		for i := range w.Data {
			w.Data[i] = float32((2*rng.Float64() - 1) * math.Sqrt(6/float64(w.Rows)))
		}
	}
	return n
}

// netOf takes at least as many inputs as the layers have. It ignores any more, until it learns otherwise.
func netOf(layers []neural.Layer, inputs int) *net {
	var hidden []int
	for _, l := range layers[:len(layers)-1] {
		hidden = append(hidden, roundUp(len(l.Scales), matrix.Wide))
	}
	n := emptyNet(inputs, hidden)
	for i, l := range layers {
		for at, weight := range l.Weights {
			in, out := at/len(l.Scales), at%len(l.Scales)
			n.weights[i].Row(in)[out] = float32(weight) * float32(l.Scales[out]) / neural.Whole
		}
	}
	return n
}

// rounded gives each output a scale at which its largest weight just fits in a byte.
func (n *net) rounded() (layers []neural.Layer) {
	inputs := n.inputs
	for i, w := range n.weights {
		width := w.Cols
		if i == len(n.weights)-1 {
			width = outputs
		}
		l := neural.Layer{Inputs: inputs, Scales: make([]uint16, width), Weights: make([]int8, inputs*width)}
		for out := range width {
			var largest float64
			for in := range inputs {
				largest = max(largest, math.Abs(float64(w.Row(in)[out])))
			}
			scale := min(math.MaxUint16, math.Floor(largest*neural.Whole/math.MaxInt8)+1)
			l.Scales[out] = uint16(scale)
			for in := range inputs {
				weight := math.Round(float64(w.Row(in)[out]) * neural.Whole / scale)
				l.Weights[in*width+out] = int8(max(-math.MaxInt8, min(math.MaxInt8, weight)))
			}
		}
		layers, inputs = append(layers, l), width
	}
	return layers
}

// put sets one row of the chunk.
func (n *net) put(row int, inputs []int16) {
	to := n.values[0].Row(row)[:len(inputs)]
	for i, x := range inputs {
		to[i] = float32(x) * (1.0 / neural.One)
	}
}

// run takes the chunk's first rows through the layers, and returns the last one's outputs.
func (n *net) run(rows int) matrix.Matrix {
	rows = roundUp(rows, matrix.Tall)
	for i, w := range n.weights {
		out := n.values[i+1].Top(rows)
		out.Mul(n.values[i].Top(rows), w)
		if i < len(n.weights)-1 {
			out.Gate(out)
		}
	}
	return n.values[len(n.weights)]
}

// chances turns a row of outputs into each action's probability, and its logarithm.
func chances(row []float32) (p, log [actions]float32) {
	top, total := slices.Max(row[:actions]), float32(0)
	for a := range p {
		p[a] = float32(math.Exp(float64(row[a] - top)))
		total += p[a]
	}
	shift := top + float32(math.Log(float64(total)))
	for a := range p {
		p[a], log[a] = p[a]/total, row[a]-shift
	}
	return p, log
}
