//go:build unix && !linux

package sandbox

import "syscall"

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// killMarked needs /proc, so here a process that leaves its group gets away.
func killMarked(string) {}
