package sandbox

import (
	"os"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killGroup ends only the process itself: Windows keeps no groups that can be ended as one.
func killGroup(leader *os.Process) { _ = leader.Kill() }

func killMarked(string) {}
