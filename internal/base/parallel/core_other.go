//go:build !linux

package parallel

// PinToCore does something only on Linux.
func PinToCore(_, _ int) (release func()) { return func() {} }
