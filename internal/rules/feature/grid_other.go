//go:build !amd64

package feature

func fastLookup([]float32, []int8, *[64]float32, int) (done int)          { return 0 }
func fastStacks([]float32, []int16, []int16, float32, float32) (done int) { return 0 }

// Flags writes zeros, and at the end of them a feature for each of up to 64 bits, lowest first.
func Flags(dst []float32, set uint64, count int) { plainFlags(dst, set, count) }
