//go:build unix

package sandbox

import (
	"os"
	"syscall"
)

// blockingPipe is os.Pipe outside Go's poller. The kernel then hands a core straight from writer to
// reader, which takes a quarter off a game between light bots; but its reads have no deadline.
func blockingPipe() (r, w *os.File, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	var ends [2]int
	if err := syscall.Pipe(ends[:]); err != nil {
		return nil, nil, os.NewSyscallError("pipe", err)
	}
	syscall.CloseOnExec(ends[0])
	syscall.CloseOnExec(ends[1])
	return os.NewFile(uintptr(ends[0]), "|0"), os.NewFile(uintptr(ends[1]), "|1"), nil
}
