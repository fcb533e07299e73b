package web

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/playfield/playfield/internal/play/session"
)

const (
	searchMargin = 500 * time.Millisecond // by which a search ends before the gate would stop it
	lightInput   = 128 << 10              // bytes that can be parsed within the gate's brief try
)

var (
	errFault    = errors.New("internal error, please report it")
	errTimedOut = fmt.Errorf("stopped after %v of work; ask for less, or use the command line, which has no such limit", session.WorkTime)
)

// work does a job for a page at the process's gate, on the terms of [session.Work]: the job must
// heed its context, and be safe to run twice.
func work[T any](ctx context.Context, job func(context.Context) (T, error)) (result T, err error) {
	err = session.Work(ctx, func(ctx context.Context) error {
		return guarded(func() (err error) {
			result, err = job(ctx)
			return err
		})
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = errTimedOut
	}
	return result, err
}

// heavyIf has a job with a long stretch that cannot be stopped forgo the gate's brief try, where it
// would hold up light work.
func heavyIf[T any](heavy bool, job func(context.Context) (T, error)) func(context.Context) (T, error) {
	return func(ctx context.Context) (none T, err error) {
		if heavy {
			heavy = false
			return none, context.DeadlineExceeded
		}
		return job(ctx)
	}
}

// search runs, within a job, a solver that gives the best that it has when its context ends. In the
// gate's brief try that will do only if the solver has settled the matter.
func search(ctx context.Context, limit time.Duration, solve func(context.Context) (settled bool)) error {
	if deadline, ok := ctx.Deadline(); ok {
		limit = min(limit, time.Until(deadline)-searchMargin)
	}
	if limit <= 0 {
		if solve(ctx) {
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

// guarded turns a fault in the program into an error, so that it ends one piece of work and not the server.
func guarded(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%w: %v", errFault, fault)
		}
	}()
	return work()
}

// turnedAway reports that work failed for want of room or time, and through no fault in what it was given.
func turnedAway(err error) bool {
	return errors.Is(err, session.ErrBusy) || errors.Is(err, errTimedOut)
}
