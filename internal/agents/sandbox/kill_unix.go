//go:build unix

package sandbox

import (
	"os"
	"syscall"
)

func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL)
	_ = leader.Kill() // in case it left its own group
}
