package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/serve/gate"
)

const savePeriod = 10 * time.Second

// socket joins one page's WebSocket to its session of live play, and is that session's host. One
// goroutine, in serve, owns its fields.
type socket struct {
	*gate.Pacer
	app     *App
	conn    *websocket.Conn
	session *live.Session
	ctx     context.Context
	stop    context.CancelCauseFunc

	inbox    chan message           // it has room, so that listen reads on while work is done, and sees the page go
	finished chan *live.Call        // calls that have run
	levels   map[string]*gate.Share // by the id of a held game
}

// serveSocket holds a page's connection until it closes.
func (a *App) serveSocket(w http.ResponseWriter, r *http.Request) error {
	g, err := games.Named(r.PathValue("slug"))
	if err != nil {
		return failure{http.StatusNotFound, err}
	}
	// The guard has checked the origin, against the allowed hosts too.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil // it has answered
	}
	// A browser tells its page why a connection was closed, but not why one was refused.
	leave, admitted := a.admit()
	if !admitted {
		reason := fmt.Sprintf("The server is full: it holds %d games at once.", a.gate.Pages.Limit)
		_ = conn.Close(websocket.StatusTryAgainLater, reason)
		return nil
	}
	defer leave()
	conn.SetReadLimit(maxMessage)
	s := &socket{
		Pacer: a.gate.NewPacer(), app: a, conn: conn,
		inbox: make(chan message, 16), finished: make(chan *live.Call), levels: map[string]*gate.Share{},
	}
	s.ctx, s.stop = context.WithCancelCause(a.ctx)
	s.session = live.NewSession(s, a.pages, g)
	err = gate.Guard(s.serve)
	if errors.Is(err, gate.ErrFault) {
		a.warn("playing "+g.Name, err)
	}
	s.stop(err)
	s.session.Leave()
	go s.close() // the handshake may wait on a page that has gone
	return nil
}

// serve hands the session its messages and its time. It writes only between pieces of work, so that a
// slow reader never holds a lane of the gate.
func (s *socket) serve() (err error) {
	saves, clock := time.NewTicker(savePeriod), time.NewTicker(time.Hour)
	defer saves.Stop()
	defer clock.Stop()
	go s.listen()
	go s.ping()
	for period := time.Duration(0); err == nil; {
		select {
		case <-s.ctx.Done():
			return nil
		case m, open := <-s.inbox:
			if !open {
				return nil
			}
			s.handle(m)
		case call := <-s.finished:
			s.session.Deliver(call)
		case <-clock.C:
			err = s.session.Tick(s.ctx)
		case <-saves.C:
			s.session.Save()
		}
		err = errors.Join(err, s.write(s.session.Messages()))
		wanted := s.session.Period()
		if wanted == 0 {
			clock.Stop()
		} else if wanted != period {
			clock.Reset(wanted)
		}
		period = wanted
	}
	return err
}

func (s *socket) handle(m message) {
	defer m.share.Release()
	s.session.Receive(s.ctx, m.data)
}
