package matrix

import "golang.org/x/sys/cpu"

func addMul(m, a, b Matrix) {
	if !cpu.X86.HasAVX512F {
		plainAddMul(m, a, b)
		return
	}
	for c := 0; c < m.Cols; c += Wide {
		for r := 0; r < m.Rows; r += Tall {
			addTile(&m.Data[r*m.Down+c], &a.Data[r*a.Down], &b.Data[c], 4*m.Down, 4*a.Down, 4*a.Across, 4*b.Down, a.Cols)
		}
	}
}

func gate(values, by []float32) {
	if !cpu.X86.HasAVX512F || len(values)%16 != 0 {
		plainGate(values, by)
		return
	}
	gate16(&values[0], &by[0], len(values)/16)
}

// addTile adds to one tile of m. The strides are in bytes.
//
//go:noescape
func addTile(m, a, b *float32, mDown, aDown, aAcross, bDown, terms int)

//go:noescape
func gate16(values, by *float32, groups int)
