package sandbox

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
)

// ownGroup puts a child in a process group of its own, and has it sent SIGHUP if we die with no chance to
// clean up.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGHUP}
}

// killMarked ends the processes that left the group but still have the marker in their environment.
// It looks again after each find, since one may have forked meanwhile.
func killMarked(marker string) {
	for found, rounds := true, 0; found && rounds < 100; rounds++ {
		found = false
		entries, _ := os.ReadDir("/proc")
		for _, entry := range entries {
			pid, err := strconv.Atoi(entry.Name())
			if err != nil {
				continue
			}
			environ, _ := os.ReadFile("/proc/" + entry.Name() + "/environ")
			if !bytes.Contains(environ, []byte(marker)) {
				continue
			}
			if err := syscall.Kill(pid, syscall.SIGKILL); err == nil {
				found = true
			}
		}
	}
}
