package page

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestASearchGivesItsBestOnlyAfterAllItsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, test := range []struct {
			has, takes time.Duration
			want       error
		}{
			{10 * time.Millisecond, time.Millisecond, nil},
			{10 * time.Millisecond, 9 * time.Millisecond, context.DeadlineExceeded}, // as a solver that stops just short
			{SearchTime, time.Hour, nil},
		} {
			ctx, cancel := context.WithTimeout(t.Context(), test.has)
			err := Search(ctx, time.Hour, func(ctx context.Context) bool {
				select {
				case <-ctx.Done():
				case <-time.After(test.takes):
				}
				return test.takes == time.Millisecond
			})
			if !errors.Is(err, test.want) || ctx.Err() != nil {
				t.Errorf("%+v: got %v, and the gate's context has %v", test, err, ctx.Err())
			}
			cancel()
		}
	})
}
