package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/serve/gate"
)

const (
	savePeriod = 10 * time.Second
	tickTime   = time.Second // within which a running clock ticks again
)

// socket joins one page's WebSocket to its session of live play, and is that session's host. One
// goroutine, in serve, owns its fields.
type socket struct {
	*gate.Pacer
	app     *App
	store   *store.Scores // the app's, for this page's client
	conn    *websocket.Conn
	session *live.Session
	ctx     context.Context
	stop    context.CancelCauseFunc

	inbox    chan message           // it has room, so that listen reads on while work is done, and sees the page go
	finished chan *live.Call        // calls that have run
	place    *gate.Share            // among the open pages
	levels   map[string]*gate.Share // by the id of a held game
	bot      *bot                   // whose process runs, if any does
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
	conn.SetReadLimit(maxMessage)
	client := gate.ClientOf(r.Context())
	s := &socket{
		Pacer: a.gate.NewPacer(), app: a, store: a.store.For(a.gate.Alias(client)), conn: conn,
		inbox: make(chan message, 16), finished: make(chan *live.Call), levels: map[string]*gate.Share{},
	}
	s.ctx, s.stop = context.WithCancelCause(gate.WithClient(a.ctx, client))
	s.session = live.NewSession(s, a.pages, g)
	// A browser tells its page why a connection was closed, but not why one was refused.
	leave, admitted := a.admit(s)
	if !admitted {
		s.stop(nil)
		reason := fmt.Sprintf("The server is full: it holds %d games at once.", a.gate.Pages.Limit)
		go conn.Close(websocket.StatusTryAgainLater, reason) // the handshake may wait on a page that has gone
		return nil
	}
	defer leave()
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
			continue // which is no use of the page
		}
		s.noteUse()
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

// use is what the page is doing, as the gate sees it.
func (s *socket) use() gate.Use {
	started, moves := s.session.AtStake()
	if !started {
		return gate.Use{Worth: gate.Idle}
	}
	use := gate.Use{Worth: gate.WorthOf(moves)}
	if s.session.Period() > 0 {
		use.Busy = tickTime
	}
	return use
}

func (s *socket) noteUse() {
	use := s.use()
	s.place.Use(use)
	for _, level := range s.levels {
		level.Use(use)
	}
	if use.Worth < gate.InUse { // its game is over
		s.stopBot()
	} else if s.bot != nil {
		s.bot.place.Use(use)
	}
}

// statusGaveWay closes the connection of a page whose room another needs. The page comes back only when its
// player asks, or else idle pages would push each other out for ever.
const statusGaveWay = websocket.StatusCode(4001)

func (s *socket) giveWay() {
	const reason = "The server is full, and another player needed this place."
	s.stop(websocket.CloseError{Code: statusGaveWay, Reason: reason})
}
