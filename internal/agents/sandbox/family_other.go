//go:build !linux

package sandbox

import "os"

// family needs Linux's /proc. Without one, a program is timed by the wall clock.
type family struct{ meter }

func newFamily(int, string, *os.File) *family { return nil }

func (*family) search()          {}
func (*family) overweight() bool { return false }
func (*family) close()           {}
func systemCallFilter() []byte   { return nil }
