//go:build unix

package gate

import "syscall"

// connectionLimit leaves a quarter of the files that the process may open for all else.
func connectionLimit() int {
	var files syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files); err != nil {
		return maxConnections
	}
	return int(min(files.Cur/4*3, maxConnections))
}
