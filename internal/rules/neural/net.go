// Package neural plays by a small trained network. All of its arithmetic is in integers, so it plays alike on every
// machine.
package neural

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// The units of a network's numbers, and its largest size.
const (
	One      = 1 << 9  // 1.0, as an input or an output of a layer
	Whole    = 1 << 20 // 1.0, as a scale
	MaxWidth = 256     // of any layer. With it, no sum passes 32 bits.
)

// Layer is a matrix with no bias: a network is given a constant input instead.
type Layer struct {
	Inputs  int
	Scales  []uint16 // by output, what its weights are multiplied by. There is an even number.
	Weights []int8   // input by input, one for each output
}

// Encode writes layers as a file: for each, its numbers of inputs and outputs and its scales, all in 16 bits and
// little-endian, and then its weights.
func Encode(layers []Layer) (file []byte) {
	for _, l := range layers {
		for _, part := range []any{uint16(l.Inputs), uint16(len(l.Scales)), l.Scales, l.Weights} {
			file, _ = binary.Append(file, binary.LittleEndian, part)
		}
	}
	return file
}

// Decode reads what Encode wrote.
func Decode(file []byte) (layers []Layer, err error) {
	const header = 4
	for len(file) >= header {
		inputs, outputs := int(binary.LittleEndian.Uint16(file)), int(binary.LittleEndian.Uint16(file[2:]))
		fits := len(layers) == 0 || inputs == len(layers[len(layers)-1].Scales)
		if !fits || min(inputs, outputs) == 0 || max(inputs, outputs) > MaxWidth || outputs%2 != 0 {
			return nil, fmt.Errorf("not a network: layer %d has %d inputs and %d outputs", len(layers)+1, inputs, outputs)
		}
		if len(file) < header+(2+inputs)*outputs {
			break
		}
		l := Layer{inputs, make([]uint16, outputs), make([]int8, inputs*outputs)}
		file = file[header:]
		for i := range l.Scales {
			l.Scales[i], file = binary.LittleEndian.Uint16(file), file[2:]
		}
		for i := range l.Weights {
			l.Weights[i], file = int8(file[0]), file[1:]
		}
		layers = append(layers, l)
	}
	if len(file) > 0 || len(layers) == 0 {
		return nil, errors.New("not a whole network: the file ends early")
	}
	return layers, nil
}

// Net is layers with a rectifier between each and the next. It is safe for concurrent use.
type Net struct{ layers []paired }

// paired holds the weights for two outputs in each word, so that one multiplication serves both.
type paired struct {
	scales []uint16
	words  []int64
}

// NewNet prepares layers that Decode would accept.
func NewNet(layers []Layer) *Net {
	n := &Net{}
	for _, l := range layers {
		words := make([]int64, len(l.Weights)/2)
		for i := range words {
			words[i] = int64(l.Weights[2*i]) + int64(l.Weights[2*i+1])<<32
		}
		n.layers = append(n.layers, paired{l.Scales, words})
	}
	return n
}

// Run overwrites the inputs with the outputs, and returns those. The slice needs a capacity of MaxWidth.
func (n *Net) Run(values []int16) []int16 {
	for i := range n.layers {
		var least int64
		if i == len(n.layers)-1 {
			least = math.MinInt16
		}
		values = n.layers[i].run(values, least)
	}
	return values
}

func (l *paired) run(values []int16, least int64) []int16 {
	// Most of a rectifier's outputs are 0, so only the others are listed. Then come zeros, to fill a group of four.
	var live [MaxWidth + 3]struct{ value, at int32 }
	width, count := len(l.scales)/2, 0
	for i, v := range values {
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
	values = values[:2*width]
	for j, sum := range sums {
		low := int64(int32(sum))
		values[2*j] = int16(max(least, min(math.MaxInt16, low*int64(l.scales[2*j])/Whole)))
		values[2*j+1] = int16(max(least, min(math.MaxInt16, (sum-low)>>32*int64(l.scales[2*j+1])/Whole)))
	}
	return values
}
