package local

import (
	"context"
	"time"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/live"
)

// savePeriod is how much of a running game a closed tab may lose. A worker ends with its page, and has no time to save.
const savePeriod = 500 * time.Millisecond

// Line is the way to one page's session of live play.
type Line interface {
	Send(message []byte)
	// Hold tells the browser's other tabs that a game is played here, and Release that it no longer is.
	Hold(id string)
	Release(id string)
	Warn(doing string, err error)
}

// host is a [live.Host] with one session.
type host struct {
	shelf
	Line
	ctx      context.Context
	finished chan *live.Call
}

func (host) Reserve(string, int) error { return nil }

func (host) Work(ctx context.Context, _ live.Kind, _ bool, job func(context.Context) error) error {
	return work(ctx, job)
}

func (host) Pace(_ context.Context, _ bool, piece func() error) error { return piece() }

func (h host) Begin(call *live.Call) error {
	go func() {
		call.Run(h)
		select {
		case h.finished <- call:
		case <-h.ctx.Done():
		}
	}()
	return nil
}

// Play runs a session of a game's page, until its inbox is closed. If the context ends, as it must when another tab
// takes the game, it stops without saving, since the other tab's game may have moved on.
func (a *App) Play(ctx context.Context, name string, inbox <-chan []byte, line Line) error {
	g, err := games.Named(name)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	h := host{a.shelf, line, ctx, make(chan *live.Call)}
	session := live.NewSession(h, a.pages, g)
	var due, saveDue time.Time // of the next tick, and of the next save while the clock runs
	for err == nil {
		var tick <-chan time.Time
		if session.Period() > 0 {
			tick = time.After(time.Until(due))
		}
		stood := tick == nil
		select {
		case <-ctx.Done():
			return nil
		case message, open := <-inbox:
			if !open {
				session.Save()
				return nil
			}
			session.Receive(ctx, message)
		case call := <-h.finished:
			session.Deliver(call)
		case <-tick:
			err = session.Tick(ctx)
			due = later(due.Add(session.Period()), time.Now().Add(time.Millisecond)) // so that the browser gets a turn
		}
		if stood {
			due = time.Now().Add(session.Period())
		}
		// Saving comes first, so that what the page shows while the clock stands is never lost.
		if began := time.Now(); ctx.Err() == nil && (stood || session.Period() == 0 || began.After(saveDue)) {
			session.Save()
			saveDue = began.Add(max(savePeriod, 30*time.Since(began))) // a long game is slow to save
		}
		for _, message := range session.Messages() {
			line.Send(message)
		}
	}
	return err
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
