// Package feature scales a game's numbers into the features that learners see.
package feature

import "math"

const oneBits = 0x3f800000 // of the float32 1

// Share is part over whole, up to 1.
func Share(part, whole int) float32 { return float32(min(part, whole)) / float32(whole) }

// Flag is 1 if set, and otherwise 0.
func Flag(set bool) float32 {
	var bits uint32
	if set { // which compiles to no branch, as a choice of floats would not
		bits = oneBits
	}
	return math.Float32frombits(bits)
}

// Clear zeroes many features. Where their number is a constant, the compiler's own way is slower.
//
//go:noinline
func Clear(dst []float32) { clear(dst) }
