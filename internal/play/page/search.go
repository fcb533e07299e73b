package page

import (
	"context"
	"errors"
	"time"
)

// Times that a page's work may take.
const (
	// SearchTime is for a solver that a person waits on.
	SearchTime = 4 * time.Second
	// BestTime is for all of best's moves in a game that it plays to be watched. It leaves a server time
	// for the last move, and to make the frames.
	BestTime = 3 * time.Second

	searchMargin = 500 * time.Millisecond // by which a search ends before its context would
)

// Search runs, within a call, a solver that gives the best that it has when its context ends. If the
// call's context leaves no real time, as in a server's brief try, only a settled answer will do, and
// any other is [context.DeadlineExceeded].
func Search(ctx context.Context, limit time.Duration, solve func(context.Context) (settled bool)) error {
	if deadline, ok := ctx.Deadline(); ok {
		limit = min(limit, time.Until(deadline)-searchMargin)
	}
	if limit <= 0 {
		settled := solve(ctx)
		if settled {
			return nil
		}
		return context.DeadlineExceeded
	}
	own, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	solve(own)
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	return nil
}
