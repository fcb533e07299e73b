package llm

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/sethvargo/go-retry"
)

const (
	longestBackOff    = time.Minute
	longestRetryAfter = 15 * time.Minute // if the provider asks for more, give up: the run can be resumed later
)

// setback is a failed try.
type setback struct {
	reason   string        // for the user, without any key
	final    bool          // trying this question again would not help
	unusable bool          // nor would any other question to the model
	wait     time.Duration // the least wait that the provider asks for; 0 or less for none
}

// setbackOf words the error of a try that was allowed timeout, and decides whether to try again.
func setbackOf(err error, timeout time.Duration) *setback {
	if f, ok := errors.AsType[*failure](err); ok {
		s := &setback{reason: f.Error(), final: f.unusable() || !f.temporary(), unusable: f.unusable(), wait: f.wait}
		if !s.final && f.wait > longestRetryAfter {
			s.final = true
			s.reason += fmt.Sprintf(" (it asks for a wait of %v)", f.wait.Round(time.Second))
		}
		return s
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return &setback{reason: fmt.Sprintf("a reply past the limit of %d MiB", maxReply>>20), final: true}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return &setback{reason: fmt.Sprintf("no reply in %v", timeout)}
	}
	return &setback{reason: Redact(err.Error())}
}

// backOff is the [retry.Backoff] for one question.
type backOff struct {
	steps   retry.Backoff // doubles up to longestBackOff, and stops when the tries are spent
	atLeast time.Duration // the latest setback's wait
}

func newBackOff(limits Limits) *backOff {
	steps := retry.NewExponential(max(limits.BackOff, time.Nanosecond)) // it panics on 0
	steps = retry.WithCappedDuration(longestBackOff, steps)
	return &backOff{steps: retry.WithMaxRetries(uint64(max(limits.Tries-1, 0)), steps)}
}

// Next picks a wait between half a step and a whole one, so that games that failed together do not all try again
// together. None of retry's own jitters has that range.
func (b *backOff) Next() (wait time.Duration, stop bool) {
	step, stop := b.steps.Next()
	return max(b.atLeast, step/2+rand.N(step/2+1)), stop
}
