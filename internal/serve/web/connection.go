package web

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/playfield/playfield/internal/play/session"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	maxMessage  = 1 << 20          // bytes
	messageRate = 200              // a second, and twice as many in a burst
	messageUnit = 16 << 10         // bytes that count as one more message
	messageTime = 20 * time.Second // for one to pass, either way
	pingPeriod  = 30 * time.Second
)

// letter is a message that has been read and is yet to be handled.
type letter struct {
	data []byte
	held share
}

func (s *socket) close() {
	reason, ok := errors.AsType[websocket.CloseError](context.Cause(s.ctx))
	if !ok {
		reason = websocket.CloseError{Code: websocket.StatusGoingAway}
	}
	_ = s.conn.Close(reason.Code, reason.Reason)
	for l := range s.inbox {
		l.held.release()
	}
}

func (s *socket) listen() {
	defer close(s.inbox)
	limiter := rate.NewLimiter(messageRate, 2*messageRate)
	for s.ctx.Err() == nil {
		l, err := s.receive()
		switch {
		case errors.Is(err, session.ErrBusy):
			err = websocket.CloseError{Code: websocket.StatusTryAgainLater, Reason: "The server is busy with other large messages."}
		case err != nil:
			err = websocket.CloseError{Code: websocket.StatusGoingAway} // and not the page's own code, which may be unfit to send
		case !limiter.AllowN(time.Now(), 1+len(l.data)/messageUnit):
			err = websocket.CloseError{Code: websocket.StatusPolicyViolation, Reason: fmt.Sprintf("More than %d messages a second.", messageRate)}
		}
		if err == nil {
			select {
			case s.inbox <- l:
				continue
			case <-s.ctx.Done():
			}
		}
		l.held.release()
		s.stop(err)
	}
}

func (s *socket) receive() (l letter, err error) {
	// Ending a read's context would drop the connection before the page is told why.
	_, message, err := s.conn.Reader(context.WithoutCancel(s.ctx))
	if err != nil {
		return l, err
	}
	defer time.AfterFunc(messageTime, func() { s.stop(nil) }).Stop()
	l.held.quota = &s.app.inputs
	l.data, err = l.held.read(message, maxMessage+1) // the connection's own limit comes first, and tells the page
	return l, err
}

// ping frees the place of a page that vanished without closing.
func (s *socket) ping() {
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-time.After(pingPeriod):
		}
		ctx, cancel := context.WithTimeout(s.ctx, pingPeriod)
		if s.conn.Ping(ctx) != nil {
			s.stop(nil)
		}
		cancel()
	}
}

func (s *socket) send(message any) { s.outbox = append(s.outbox, wire.Marshal(message)) }

func (s *socket) flush() (err error) {
	if len(s.outbox) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx), messageTime)
	defer cancel()
	// Ending a write's context drops the connection, so one under way has a moment to finish.
	defer context.AfterFunc(s.ctx, func() { time.AfterFunc(time.Second, cancel) })()
	for _, data := range s.outbox {
		if err == nil {
			err = s.conn.Write(ctx, websocket.MessageText, data)
		}
	}
	s.outbox = nil
	return err
}
