// Package heed is how long work asks whether to stop. WebAssembly has one thread and never interrupts a goroutine,
// so there no context can end, and no message arrive, unless the work gives way now and then.
package heed

import "context"

type key struct{}

// With gives a context under which [Err] first calls giveWay.
func With(ctx context.Context, giveWay func()) context.Context {
	return context.WithValue(ctx, key{}, giveWay)
}

// Err is ctx.Err(), for the loop of a search or a generator.
func Err(ctx context.Context) error {
	if giveWay, ok := ctx.Value(key{}).(func()); ok {
		giveWay()
	}
	return ctx.Err()
}
