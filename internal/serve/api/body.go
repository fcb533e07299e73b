package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/playfield/playfield/game"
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

// fail answers with an error.
func fail(w http.ResponseWriter, err error) {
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

// gameHandler answers a request about the game that its path names.
type gameHandler func(w http.ResponseWriter, r *http.Request, g game.Game, body []byte) error

// withBody takes any content type, since curl -d and many clients send the wrong one.
func (s *server) withBody(h gameHandler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		g, err := s.gameOf(r)
		if err != nil {
			return err
		}
		return s.readText(w, r, func(body []byte) error { return h(w, r, g, body) })
	}
}

// readText is [server.readBody] for JSON.
func (s *server) readText(w http.ResponseWriter, r *http.Request, use func(body []byte) error) error {
	return s.readBody(w, r, maxBody, func(body []byte) error {
		text, err := files.DecodeText(body)
		if err != nil {
			return malformed("bad_request", fmt.Errorf("body: %w", err))
		}
		return use(text)
	})
}

// readBody holds a body's share of the server's memory while it is used. The limit is a whole number of MiB.
func (s *server) readBody(w http.ResponseWriter, r *http.Request, limit int, use func(body []byte) error) error {
	body, share, err := s.gate.ReadBody(w, r, limit)
	defer share.Release()
	switch {
	case errors.Is(err, gate.ErrTooLarge):
		return tooLarge(limit)
	case err != nil:
		return malformed("bad_request", fmt.Errorf("body: %w", err))
	}
	return use(body)
}

func tooLarge(limit int) error {
	cause := fmt.Errorf("the body is over the limit of %d MiB", limit>>20)
	return failure{http.StatusRequestEntityTooLarge, "too_large", cause}
}
