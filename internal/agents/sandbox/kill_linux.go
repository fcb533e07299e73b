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
	strangers := map[int]bool{}
	for found, rounds := true, 0; found && rounds < 100; rounds++ {
		found = false
		for _, pid := range marked(marker, strangers) {
			if err := syscall.Kill(pid, syscall.SIGKILL); err == nil {
				found = true
			}
		}
	}
}

// marked lists the processes with the marker in their environment. It passes over strangers, and adds to them.
func marked(marker string, strangers map[int]bool) (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil || strangers[pid] {
			continue
		}
		environ, _ := os.ReadFile("/proc/" + entry.Name() + "/environ")
		if bytes.Contains(environ, []byte(marker)) {
			pids = append(pids, pid)
		} else if len(environ) > 0 { // it is empty for a moment while a process starts a program
			strangers[pid] = true
		}
	}
	return pids
}
