package web

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/playfield/playfield/internal/serve/gate"
)

const (
	maxMessage  = 1 << 20                // bytes
	messageRate = 200                    // a second, and twice as many in a burst
	messageUnit = 16 << 10               // bytes that count as one more message
	messageTime = 20 * time.Second       // for one to pass, either way
	tellTime    = 250 * time.Millisecond // for a page that gives way in mid-message to be told
	pingPeriod  = 30 * time.Second
)

// message has been read, and is yet to be handled.
type message struct {
	data  []byte
	share *gate.Share // of the gate's inputs
}

func (s *socket) close() {
	reason, ok := errors.AsType[websocket.CloseError](context.Cause(s.ctx))
	if !ok {
		reason = websocket.CloseError{Code: websocket.StatusGoingAway}
	}
	_ = s.conn.Close(reason.Code, reason.Reason)
	for m := range s.inbox {
		m.share.Release()
	}
}

// listen fills the inbox until the connection ends.
func (s *socket) listen() {
	defer close(s.inbox)
	limiter := rate.NewLimiter(messageRate, 2*messageRate)
	for s.ctx.Err() == nil {
		if err := s.receive(limiter); err != nil {
			s.stop(err)
		}
	}
}

// receive puts one message in the inbox, or gives the reason to close the connection.
func (s *socket) receive(limiter *rate.Limiter) error {
	gone := websocket.CloseError{Code: websocket.StatusGoingAway} // not the page's own code, which may be unfit to send
	busy := websocket.CloseError{
		Code: websocket.StatusTryAgainLater, Reason: "The server is busy with other large messages.",
	}
	// Ending a read's context drops the connection, so the page first has a moment to be told why.
	reading, drop := context.WithCancel(context.WithoutCancel(s.ctx))
	defer drop()
	_, reader, err := s.conn.Reader(reading)
	if err != nil {
		return gone
	}
	yield := func() {
		s.stop(busy)
		time.AfterFunc(tellTime, drop)
	}
	timeout := time.AfterFunc(messageTime, func() { s.stop(nil) })
	const limit = maxMessage + 1 // the connection's own is met first
	data, share, err := s.app.gate.Inputs.Read(s.ctx, gate.Input{Reader: reader, Size: -1, Limit: limit, Yield: yield})
	timeout.Stop()
	allowed := limiter.AllowN(time.Now(), 1+len(data)/messageUnit)
	if err == nil && allowed {
		select {
		case s.inbox <- message{data, share}:
			return nil
		case <-s.ctx.Done():
		}
	}
	share.Release()
	switch {
	case errors.Is(err, gate.ErrBusy):
		return busy
	case err == nil && !allowed:
		reason := fmt.Sprintf("More than %d messages a second.", messageRate)
		return websocket.CloseError{Code: websocket.StatusPolicyViolation, Reason: reason}
	}
	return gone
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
		if err := s.conn.Ping(ctx); err != nil {
			s.stop(nil)
		}
		cancel()
	}
}

func (s *socket) write(messages [][]byte) (err error) {
	if len(messages) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx), messageTime)
	defer cancel()
	// Ending a write's context drops the connection, so one under way has a moment to finish.
	defer context.AfterFunc(s.ctx, func() { time.AfterFunc(time.Second, cancel) })()
	for _, data := range messages {
		if err == nil {
			err = s.conn.Write(ctx, websocket.MessageText, data)
		}
	}
	return err
}
