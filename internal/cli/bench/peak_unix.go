//go:build unix

package bench

import (
	"os"
	"syscall"
)

// peakMemory is in a unit that depends on the system, so it is good only for ratios.
func peakMemory(ended *os.ProcessState) float64 {
	return float64(ended.SysUsage().(*syscall.Rusage).Maxrss)
}
