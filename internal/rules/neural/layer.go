// Package neural plays by a small trained network. All of its arithmetic is in integers, so it plays alike on every
// machine.
package neural

import (
	"encoding/binary"
	"errors"
	"fmt"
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
