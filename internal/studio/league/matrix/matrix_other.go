//go:build !amd64

package matrix

func addMul(m, a, b Matrix)     { plainAddMul(m, a, b) }
func gate(values, by []float32) { plainGate(values, by) }
