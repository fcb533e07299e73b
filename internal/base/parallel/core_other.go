//go:build !linux

package parallel

// KeepToCore does something only on Linux.
func KeepToCore(_, _ int) (release func()) { return func() {} }
