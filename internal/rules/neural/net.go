package neural

import "math"

// Net is layers with a rectifier between each and the next. It is safe for concurrent use.
type Net struct{ layers []prepared }

type prepared struct {
	scales  []uint16
	weights summer
}

// summer holds a layer's weights in the order that suits a kind of processor.
type summer interface {
	// sum gives each output's inputs times their weights. The inputs have a capacity of MaxWidth.
	sum(inputs []int16) [MaxWidth]int32
}

// NewNet prepares layers that Decode would accept.
func NewNet(layers []Layer) *Net { return newNet(layers, quickest) }

func newNet(layers []Layer, prepare func(Layer) summer) *Net {
	n := &Net{}
	for _, l := range layers {
		n.layers = append(n.layers, prepared{l.Scales, prepare(l)})
	}
	return n
}

// Run overwrites the inputs with the outputs, and returns those. The slice needs a capacity of MaxWidth.
func (n *Net) Run(values []int16) []int16 {
	for i, l := range n.layers {
		var least int64
		if i == len(n.layers)-1 {
			least = math.MinInt16
		}
		sums := l.weights.sum(values)
		values = values[:len(l.scales)]
		for j, scale := range l.scales {
			values[j] = int16(max(least, min(math.MaxInt16, int64(sums[j])*int64(scale)/Whole)))
		}
	}
	return values
}

// paired holds the weights for two outputs in each word, so that one multiplication serves both.
type paired struct {
	width int // in words
	words []int64
}

func plain(l Layer) summer {
	words := make([]int64, len(l.Weights)/2)
	for i := range words {
		words[i] = int64(l.Weights[2*i]) + int64(l.Weights[2*i+1])<<32
	}
	return &paired{len(l.Scales) / 2, words}
}

func (l *paired) sum(inputs []int16) (apart [MaxWidth]int32) {
	// Most of a rectifier's outputs are 0, so only the others are listed. Then come zeros, to fill a group of four.
	var live [MaxWidth + 3]struct{ value, at int32 }
	width, count := l.width, 0
	for i, v := range inputs {
		live[count].value, live[count].at = int32(v), int32(i*width)
		if v != 0 {
			count++
		}
	}
	var room [MaxWidth / 2]int64
	sums := room[:width]
	for i := 0; i < count; i += 4 {
		a, b, c, d := int64(live[i].value), int64(live[i+1].value), int64(live[i+2].value), int64(live[i+3].value)
		wa, wb := l.words[live[i].at:][:width], l.words[live[i+1].at:][:width]
		wc, wd := l.words[live[i+2].at:][:width], l.words[live[i+3].at:][:width]
		for j := range sums {
			sums[j] += a*wa[j] + b*wb[j] + c*wc[j] + d*wd[j]
		}
	}
	for j, sum := range sums {
		apart[2*j], apart[2*j+1] = int32(sum), int32((sum-int64(int32(sum)))>>32)
	}
	return apart
}
