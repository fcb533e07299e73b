package parallel

import (
	"context"
	"errors"
	"testing"
)

func TestResultsComeInOrderThoughTheFirstIsLast(t *testing.T) {
	othersDone, next := make(chan struct{}), 0
	err := Ordered(t.Context(), 1000, 3, func(_ context.Context, _, job int) (int, error) {
		switch job {
		case 0:
			<-othersDone
		case 100:
			close(othersDone)
		}
		return job * job, nil
	}, func(job, square int) error {
		if job != next || square != job*job {
			t.Errorf("took job %d with %d, want job %d", job, square, next)
		}
		next++
		return nil
	})
	if err != nil || next != 1000 {
		t.Errorf("took %d, with %v", next, err)
	}
}

func TestTheFirstErrorStopsTheRest(t *testing.T) {
	failed := errors.New("failed")
	for _, inTake := range []bool{false, true} {
		err := Ordered(t.Context(), 1<<30, 2, func(ctx context.Context, _, job int) (int, error) {
			switch {
			case job > 5:
				<-ctx.Done()
			case job == 5 && !inTake:
				return 0, failed
			}
			return job, nil
		}, func(job, _ int) error {
			if job == 5 {
				return failed
			}
			return nil
		})
		if !errors.Is(err, failed) {
			t.Errorf("got %v", err)
		}
	}
}
