package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/serve/gate"
)

const maxBody = 2 << 20 // bytes

// failure is an answer other than a step.
type failure struct {
	status int
	reason string // a stable code
	cause  error
}

func (f failure) Error() string { return f.cause.Error() }

// malformed makes an error a 400 with the given reason, unless the request was not at fault: work that timed out
// or was turned away is a 503, and a panic a 500.
func malformed(reason string, err error) error {
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		cause := fmt.Errorf("stopped after %v of work; try again, or ask for less", gate.WorkTime)
		return failure{http.StatusServiceUnavailable, "timed_out", cause}
	}
	if errors.Is(err, gate.ErrBusy) {
		return failure{http.StatusServiceUnavailable, "busy", err}
	}
	if errors.Is(err, gate.ErrFault) {
		return err
	}
	return failure{http.StatusBadRequest, reason, err}
}

// fail answers with an error, and gives the status.
func fail(w http.ResponseWriter, err error) int {
	f, ok := errors.AsType[failure](err)
	if !ok {
		f = failure{http.StatusInternalServerError, "internal_error", err}
	}
	if f.status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	_ = send(w, f.status, struct { // strings cannot fail to encode
		OK      bool   `json:"ok"`
		Reason  string `json:"reason"`
		Message string `json:"message"`
	}{false, f.reason, f.Error()})
	return f.status
}

// send writes a JSON answer. An error means that nothing was written.
func send(w http.ResponseWriter, status int, answer any) error {
	body, err := json.Marshal(answer)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // if the caller has gone there is no one to tell
	return nil
}

// readBody takes any content type, since curl -d and many clients send the wrong one.
func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		cause := fmt.Errorf("the body is over the limit of %d MiB", maxBody>>20)
		return nil, failure{http.StatusRequestEntityTooLarge, "too_large", cause}
	}
	if err == nil {
		body, err = files.DecodeText(body)
	}
	if err != nil {
		return nil, malformed("bad_request", fmt.Errorf("body: %w", err))
	}
	return body, nil
}
