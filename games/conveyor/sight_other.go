//go:build !amd64

package conveyor

func sightLines(lines, color []uint64, blocking uint64, far bool) uint64 {
	return plainSightLines(lines, color, blocking, far)
}
