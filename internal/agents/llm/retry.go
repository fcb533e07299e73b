package llm

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"github.com/sethvargo/go-retry"
)

const (
	longestBackOff    = time.Minute
	longestRetryAfter = 15 * time.Minute // if the provider asks for more, give up: the run can be resumed later
)

// setback is a failed try.
type setback struct {
	reason string        // for the user, without the key
	final  bool          // trying again would not help
	wait   time.Duration // the least wait that the provider asks for; 0 or less for none
}

// setbackOf words the error of a try that was allowed timeout, and decides whether to try again.
func setbackOf(err error, timeout time.Duration) *setback {
	if failure, ok := errors.AsType[*statusError](err); ok {
		wait := retryAfter(failure.retryAfter)
		return &setback{reason: failure.Error(), final: !temporary(failure.status) || wait > longestRetryAfter, wait: wait}
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return &setback{reason: fmt.Sprintf("a reply past the limit of %d MiB", maxReply>>20), final: true}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return &setback{reason: fmt.Sprintf("no reply in %v", timeout)}
	}
	return &setback{reason: Redact(err.Error())}
}

// temporary says whether a request that failed with this HTTP status may succeed if it is sent again. The status
// alone decides, since a proxy's error page is not in the API's form.
func temporary(status int) bool {
	switch status {
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return true
	}
	return status >= http.StatusInternalServerError
}

// retryAfter reads a Retry-After header, which holds seconds or a date. It gives at most 0 for anything else.
func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second)) // capped so that it cannot overflow
	}
	date, _ := http.ParseTime(header)
	return time.Until(date)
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
