package conveyor

import (
	"context"

	"github.com/playfield/playfield/internal/wire"
)

// failer is what a test and a property have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

func mustNew(t failer, config Config) *Sort {
	t.Helper()
	s, err := New(config)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return s
}

func jsonOf(value any) string { return string(wire.Marshal(value)) }
