package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/session"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	maxSockets = 500 // each holds at most one live game
	maxLead    = 30  // ticks that the clock runs without a word from the page
	savePeriod = 10 * time.Second
)

// socket is one page's connection. One goroutine, in serve, owns its fields.
type socket struct {
	app    *App
	conn   *websocket.Conn
	page   *page
	ctx    context.Context
	stop   context.CancelCauseFunc
	pacer  pacer
	inbox  chan letter // it has room, so that listen reads on while work is done, and sees the page go
	outbox [][]byte    // written between pieces of work, so that a slow reader holds up no one else

	table  *table
	level  share // the table's
	dirty  bool  // the table has changed since it was saved
	paused bool
	speed  int
	lead   int // ticks since the page last spoke
	clock  *time.Ticker
	period time.Duration // of the clock; 0 while it stands

	errands  map[string]*errand // by name
	finished chan *errand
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
	if !a.admit() { // a browser tells its page why a connection was closed, but not why one was refused
		_ = conn.Close(websocket.StatusTryAgainLater, fmt.Sprintf("The server is full: it holds %d games at once.", a.maxSockets))
		return nil
	}
	defer a.leave()
	conn.SetReadLimit(maxMessage)
	s := a.newSocket(p)
	s.conn = conn
	err = guarded(s.serve)
	if errors.Is(err, errFault) {
		a.warn("playing "+p.game.Name, err)
	}
	s.stop(err)
	s.clock.Stop()
	s.leaveTable()
	go s.close() // the handshake may wait on a page that has gone
	return nil
}

func (a *App) newSocket(p *page) *socket {
	s := &socket{
		app: a, page: p, pacer: pacer{lane: a.costly, since: time.Now()}, clock: time.NewTicker(time.Hour),
		inbox: make(chan letter, 16), errands: map[string]*errand{}, finished: make(chan *errand),
	}
	s.ctx, s.stop = context.WithCancelCause(a.ctx)
	return s
}

func (s *socket) serve() (err error) {
	saves := time.NewTicker(savePeriod)
	defer saves.Stop()
	go s.listen()
	go s.ping()
	for err == nil {
		select {
		case <-s.ctx.Done():
			return nil
		case l, open := <-s.inbox:
			if !open {
				return nil
			}
			s.lead = 0
			s.handle(l)
		case e := <-s.finished:
			s.deliver(e)
		case <-s.clock.C:
			err = s.pacer.do(s.ctx, false, s.tick)
		case <-saves.C:
			s.save()
		}
		err = errors.Join(err, s.flush())
		s.setClock()
	}
	return err
}

// reply answers a message that has an id, and any that went wrong.
func (s *socket) reply(id int, result json.RawMessage, err error) {
	answer := struct {
		Type    string          `json:"type"`
		ID      int             `json:"id"`
		Result  json.RawMessage `json:"result"`
		Refusal game.Refusal    `json:"refusal,omitempty"`
		Error   string          `json:"error,omitempty"`
	}{Type: "reply", ID: id, Result: result}
	if err != nil {
		answer.Result, answer.Error = nil, err.Error()
		answer.Refusal, _ = errors.AsType[game.Refusal](err)
	} else if id == 0 {
		return
	}
	if errors.Is(err, session.ErrBusy) {
		answer.Refusal = "busy"
	}
	s.send(answer)
}

// handle takes one message. What the page got wrong is replied to, and changes nothing.
func (s *socket) handle(l letter) {
	defer l.held.release()
	kinds := []string{"seen", "start", "call", "cancel", "act", "hold", "pause", "speed", "undo", "redo", "resign"}
	var id int
	var kind string
	var wanted wish
	err := s.pacer.do(s.ctx, len(l.data) > lightInput, func() error {
		m := wire.Parse(l.data, "message")
		id, kind = m.Field("id").Or(0).Int(0, 1<<31-1), kinds[m.Field("type").OneOf(kinds...)]
		switch {
		case m.Err() != nil, kind == "seen":
		case kind == "start":
			wanted = readWish(m)
		case kind == "call":
			return s.call(id, m)
		case kind == "cancel":
			s.cancel(m.Field("name").Text(1, 100))
		case s.table == nil:
			return errors.New("no game has been started")
		default:
			return s.play(kind, m)
		}
		return m.Err()
	})
	if kind == "start" && err == nil {
		err = s.start(wanted) // it may wait at the gate, so not in the pacer's lane
	}
	if kind != "call" || err != nil { // deliver replies to a call
		s.reply(id, nil, err)
	}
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
