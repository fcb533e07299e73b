package feature

import "math"

// A grid is most of what a learner's step costs, so on amd64 these use AVX2, with the same results to the bit.

// Lookup writes a feature for each code: the entry of the table at its low six bits.
// The codes must be from -1 to limit - 1.
func Lookup(dst []float32, codes []int8, table *[64]float32, limit int) {
	done := fastLookup(dst[:len(codes)], codes, table, limit)
	plainLookup(dst[done:], codes[done:], table)
}

func plainLookup(dst []float32, codes []int8, table *[64]float32) {
	for len(codes) >= 4 && len(dst) >= 4 {
		dst[0], dst[1], dst[2], dst[3] = table[codes[0]&63], table[codes[1]&63], table[codes[2]&63], table[codes[3]&63]
		dst, codes = dst[4:], codes[4:]
	}
	for i, code := range codes {
		dst[i] = table[code&63]
	}
}

// Stacks writes two features for each cell: its kind plus 1, and its count, each times a unit. Both are 0 where the
// count is, which is never negative.
func Stacks(dst []float32, kinds, counts []int16, kindUnit, countUnit float32) {
	done := fastStacks(dst[:2*len(counts)], kinds[:len(counts)], counts, kindUnit, countUnit)
	plainStacks(dst[2*done:], kinds[done:], counts[done:], kindUnit, countUnit)
}

func plainStacks(dst []float32, kinds, counts []int16, kindUnit, countUnit float32) {
	for cell, count := range counts {
		kind := (kinds[cell] + 1) & (-count >> 15)
		dst[2*cell], dst[2*cell+1] = float32(kind)*kindUnit, float32(count)*countUnit
	}
}

func plainFlags(dst []float32, set uint64, count int) {
	clear(dst)
	flags := dst[len(dst)-count:]
	for i := range flags {
		flags[i] = math.Float32frombits(-uint32(set>>i&1) & oneBits)
	}
}
