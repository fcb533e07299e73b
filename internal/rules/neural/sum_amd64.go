package neural

import "golang.org/x/sys/cpu"

const block = 32 // outputs that are summed together

// blocked holds a block of outputs after another. Within one, it goes by pairs of inputs, then by output.
type blocked struct {
	pairs   int
	weights []int16
}

func quickest(l Layer) summer {
	if !cpu.X86.HasAVX2 {
		return plain(l)
	}
	outputs, pairs := len(l.Scales), (l.Inputs+1)/2
	weights := make([]int16, (outputs+block-1)/block*pairs*2*block)
	for i, weight := range l.Weights {
		in, out := i/outputs, i%outputs
		weights[((out/block*pairs+in/2)*block+out%block)*2+in%2] = int16(weight)
	}
	return &blocked{pairs, weights}
}

func (l *blocked) sum(inputs []int16) (sums [MaxWidth]int32) {
	inputs = inputs[:2*l.pairs] // one that is added has no weight
	for out := 0; out*2*l.pairs < len(l.weights); out += block {
		sumBlock(&sums[out], &inputs[0], &l.weights[out*2*l.pairs], l.pairs)
	}
	return sums
}

//go:noescape
func sumBlock(sums *int32, inputs, weights *int16, pairs int)
