package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/wire"
)

const (
	maxSockets  = 500      // each holds at most one live game
	maxMessage  = 1 << 20  // bytes
	messageRate = 200      // a second, and twice as many in a burst
	messageUnit = 16 << 10 // bytes that count as one more message
	maxLead     = 30       // ticks that the clock runs without a word from the page
	writeTime   = 20 * time.Second
	savePeriod  = 10 * time.Second
	pingPeriod  = 30 * time.Second
	statusTaken = websocket.StatusCode(4000) // the game was opened elsewhere
)

// socket is one page's connection. One goroutine, in serve, owns its fields.
type socket struct {
	app  *App
	conn *websocket.Conn
	page *page
	ctx  context.Context
	stop context.CancelCauseFunc

	table  *table
	dirty  bool // the table has changed since it was saved
	paused bool
	speed  int
	lead   int // ticks since the page last spoke
	clock  *time.Ticker
	period time.Duration // of the clock; 0 while it stands

	calls    map[string]*work // by name
	finished chan *work
}

// serveSocket holds a page's connection until it closes.
func (a *App) serveSocket(w http.ResponseWriter, r *http.Request) error {
	p, err := pageNamed(r.PathValue("slug"))
	if err != nil {
		return failure{http.StatusNotFound, err}
	}
	// The guard has checked the origin, against the allowed hosts too.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil // it has answered
	}
	if !a.admit() {
		_ = conn.Close(websocket.StatusTryAgainLater, fmt.Sprintf("The server is full: it holds %d games at once.", a.maxSockets))
		return nil
	}
	defer a.leave()
	conn.SetReadLimit(maxMessage)
	s := &socket{app: a, conn: conn, page: p, calls: map[string]*work{}, finished: make(chan *work), clock: time.NewTicker(time.Hour)}
	s.ctx, s.stop = context.WithCancelCause(a.ctx)
	s.stop(guarded(s.serve))
	s.clock.Stop()
	s.leaveTable()
	go s.close() // the handshake may wait on a page that has gone
	return nil
}

func (s *socket) close() {
	reason, ok := errors.AsType[websocket.CloseError](context.Cause(s.ctx))
	if !ok {
		reason = websocket.CloseError{Code: websocket.StatusGoingAway}
	}
	_ = s.conn.Close(reason.Code, reason.Reason)
}

func (s *socket) serve() error {
	messages, saves := make(chan []byte, 16), time.NewTicker(savePeriod)
	defer saves.Stop()
	go s.listen(messages)
	go s.ping()
	for {
		var err error
		select {
		case <-s.ctx.Done():
			return nil
		case data := <-messages:
			s.lead = 0
			err = s.handle(data)
		case w := <-s.finished:
			err = s.deliver(w)
		case <-s.clock.C:
			err = s.tick()
		case <-saves.C:
			s.save()
		}
		if err != nil {
			return err
		}
		s.setClock()
	}
}

func (s *socket) listen(messages chan<- []byte) {
	limiter := rate.NewLimiter(messageRate, 2*messageRate)
	for {
		// Ending a read's context would drop the connection before the page is told why.
		_, data, err := s.conn.Read(context.WithoutCancel(s.ctx))
		if err != nil {
			s.stop(nil)
			return
		}
		if !limiter.AllowN(time.Now(), 1+len(data)/messageUnit) {
			s.stop(websocket.CloseError{Code: websocket.StatusPolicyViolation, Reason: fmt.Sprintf("More than %d messages a second.", messageRate)})
			return
		}
		select {
		case messages <- data:
		case <-s.ctx.Done():
			return
		}
	}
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

func (s *socket) send(message any) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(s.ctx, writeTime)
	defer cancel()
	return s.conn.Write(ctx, websocket.MessageText, data)
}

// reply answers a message that has an id, and any that went wrong.
func (s *socket) reply(id int, result any, err error) error {
	answer := struct {
		Type    string       `json:"type"`
		ID      int          `json:"id"`
		Result  any          `json:"result"`
		Refusal game.Refusal `json:"refusal,omitempty"`
		Error   string       `json:"error,omitempty"`
	}{Type: "reply", ID: id, Result: result}
	if err != nil {
		answer.Result, answer.Error = nil, err.Error()
		answer.Refusal, _ = errors.AsType[game.Refusal](err)
	} else if id == 0 {
		return nil
	}
	return s.send(answer)
}

// handle takes one message. Its error ends the connection; what the page got wrong is only replied to.
func (s *socket) handle(data []byte) error {
	m := wire.Parse(data, "message")
	id := m.Field("id").Or(0).Int(0, 1<<31-1)
	kinds := []string{"seen", "start", "call", "cancel", "act", "hold", "pause", "speed", "undo", "redo", "resign"}
	kind := kinds[m.Field("type").OneOf(kinds...)]
	err := m.Err()
	switch {
	case err != nil, kind == "seen":
	case kind == "start":
		err = s.start(m)
	case kind == "call":
		if err = s.call(id, m); err == nil {
			return nil // deliver replies
		}
	case kind == "cancel":
		s.cancel(m.Field("name").Text(1, 100))
	case s.table == nil:
		err = errors.New("no game has been started")
	default:
		err = s.play(kind, m)
	}
	return s.reply(id, nil, err)
}

func (s *socket) running() bool { return s.table != nil && !s.paused && s.table.wantsClock() }

// setClock runs the clock only while the page is listening, so that a dead connection costs a second of play at most.
func (s *socket) setClock() {
	var period time.Duration
	if s.running() && s.lead < maxLead {
		period = time.Second / time.Duration(s.table.page.Rate*s.speed)
	}
	if period == 0 {
		s.clock.Stop()
	} else if period != s.period {
		s.clock.Reset(period)
	}
	s.period = period
}

// guarded turns a fault in the program into an error, so that it ends one piece of work and not the server.
func guarded(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error, please report it: %v", fault)
		}
	}()
	return work()
}
