//go:build !linux

package parallel

// PinToCore does something only on Linux.
func PinToCore(_, _ int) (release func()) { return func() {} }

// Thread holds a goroutine to a core only on Linux.
type Thread struct{}

// MoveTo does nothing.
func (*Thread) MoveTo(int) {}
