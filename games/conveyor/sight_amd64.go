package conveyor

import "golang.org/x/sys/cpu"

func sightLines(lines, color []uint64, blocking uint64, far bool) uint64 {
	whole := len(lines) &^ 3
	if !cpu.X86.HasAVX2 || whole == 0 {
		return plainSightLines(lines, color, blocking, far)
	}
	return sightFours(&lines[0], &color[0], whole, blocking, far) |
		plainSightLines(lines[whole:], color[whole:], blocking, far)<<whole
}

//go:noescape
func sightFours(lines, color *uint64, count int, blocking uint64, far bool) uint64
