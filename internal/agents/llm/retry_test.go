package llm

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"time"
)

func TestWaitsDoubleUpToAMinuteWithJitter(t *testing.T) {
	firsts := map[time.Duration]bool{}
	for range 100 {
		waits := newBackOff(Limits{Tries: 1000, BackOff: time.Second})
		for n, step := 1, time.Second; n < 1000; n, step = n+1, min(2*step, time.Minute) {
			wait, stop := waits.Next()
			if stop || wait < step/2 || wait > step {
				t.Fatalf("wait %d is %v, stop %v; want %v to %v", n, wait, stop, step/2, step)
			}
			if n == 1 {
				firsts[wait] = true
			}
		}
		if _, stop := waits.Next(); !stop {
			t.Fatal("it goes on after the last try")
		}
	}
	if len(firsts) < 50 {
		t.Errorf("100 first waits took only %d values", len(firsts))
	}
}

func TestCancellingEndsAWaitWithTheContextsError(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusServiceUnavailable)
		time.AfterFunc(50*time.Millisecond, func() { cancel(errors.New("interrupted")) })
	})
	_, err := Open(Limits{Tries: 2, Timeout: time.Minute, BackOff: time.Minute}, nil).Ask(ctx, Question{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
