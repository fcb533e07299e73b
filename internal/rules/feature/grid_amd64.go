package feature

import "golang.org/x/sys/cpu"

// The fast paths take whole groups of cells from the front, and say how many cells that was.

func fastLookup(dst []float32, codes []int8, table *[64]float32, limit int) (done int) {
	if !cpu.X86.HasAVX2 || limit > 7 || len(codes) < 32 {
		return 0
	}
	lookup32(&dst[0], &codes[0], table, len(codes)/32)
	return len(codes) &^ 31
}

func fastStacks(dst []float32, kinds, counts []int16, kindUnit, countUnit float32) (done int) {
	if !cpu.X86.HasAVX2 || len(counts) < 8 {
		return 0
	}
	stacks8(&dst[0], &kinds[0], &counts[0], len(counts)/8, kindUnit, countUnit)
	return len(counts) &^ 7
}

// Flags writes zeros, and at the end of them a feature for each of up to 64 bits, lowest first.
func Flags(dst []float32, set uint64, count int) {
	if !cpu.X86.HasAVX2 || count < 8 || len(dst) < count+32 {
		plainFlags(dst, set, count)
		return
	}
	flags8(&dst[0], len(dst)-count, set, count)
}

//go:noescape
func flags8(dst *float32, zeros int, set uint64, count int)

//go:noescape
func lookup32(dst *float32, codes *int8, table *[64]float32, groups int)

//go:noescape
func stacks8(dst *float32, kinds, counts *int16, groups int, kindUnit, countUnit float32)
