//go:build unix

package batch

import "golang.org/x/sys/unix"

// Map sizes an inherited file and maps it for as long as the process lives.
func Map(descriptor, size int) ([]byte, error) {
	if err := unix.Ftruncate(descriptor, int64(size)); err != nil {
		return nil, err
	}
	return unix.Mmap(descriptor, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
}
