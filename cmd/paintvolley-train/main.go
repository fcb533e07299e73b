// Command paintvolley-train trains the networks of PaintVolley's best, and others with which to test it.
// docs/paintvolley-best.md says how.
package main

import (
	"context"
	"os"
	"os/signal"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := command().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}
