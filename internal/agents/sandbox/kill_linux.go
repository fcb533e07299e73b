package sandbox

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
)

// ownGroup also asks for SIGHUP if we die with no chance to clean up.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGHUP}
}

// killMarked ends the processes that left the group but still have the mark in their environment.
// It looks again after each find, since one may have forked meanwhile.
func killMarked(mark string) {
	for found, rounds := true, 0; found && rounds < 100; rounds++ {
		found = false
		entries, _ := os.ReadDir("/proc")
		for _, entry := range entries {
			pid, err := strconv.Atoi(entry.Name())
			if err != nil {
				continue
			}
			if environ, _ := os.ReadFile("/proc/" + entry.Name() + "/environ"); bytes.Contains(environ, []byte(mark)) {
				found = syscall.Kill(pid, syscall.SIGKILL) == nil || found
			}
		}
	}
}
