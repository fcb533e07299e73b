// Package live is a game as a person plays it: a table, a clock and frames. A [Session] takes a page's
// messages and the clock's ticks, and gives messages. It has no socket, database, timer or goroutine
// of its own, but leaves those to its [Host], and so it runs in a browser as well as in a server.
package live

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	// MaxLead is how many ticks the clock runs with no word from the page, so that a dead connection
	// costs a second of play at most.
	MaxLead = 30
	// LightInput is the most bytes of JSON that are quick to parse. Work on more is heavy.
	LightInput = 128 << 10
)

// Session is one open page, which plays one game at a time. It is not safe for concurrent use.
type Session struct {
	host  Host
	page  *page.Page // of the newest rules
	pages page.Finder

	game   *liveGame // nil until one is started
	paused bool
	speed  int
	lead   int              // ticks since the page last spoke
	calls  map[string]*Call // under way, by name
	outbox [][]byte
}

// NewSession serves the page of a game.
func NewSession(host Host, pages page.Finder, g game.Game) *Session {
	return &Session{host: host, page: pages(g), pages: pages, calls: map[string]*Call{}}
}

// Messages takes the messages for the page, each a JSON object, in the order that they must be sent.
func (s *Session) Messages() [][]byte {
	messages := s.outbox
	s.outbox = nil
	return messages
}

func (s *Session) send(message any) { s.outbox = append(s.outbox, wire.Marshal(message)) }

// Receive takes one message from the page. What the page got wrong is replied to, and changes nothing.
// Calls that the message begins end with the context.
func (s *Session) Receive(ctx context.Context, data []byte) {
	kinds := []string{
		"seen", "start", "call", "cancel", "act", "hold", "pause", "speed", "undo", "redo", "retrace", "resign",
	}
	var id int
	var kind string
	var asked request
	s.lead = 0
	err := s.host.Pace(ctx, len(data) > LightInput, func() error {
		m := wire.Parse(data, "message")
		id, kind = m.Field("id").Or(0).Int(0, 1<<31-1), kinds[m.Field("type").OneOf(kinds...)]
		switch {
		case m.Err() != nil, kind == "seen":
		case kind == "start":
			asked = readRequest(m)
		case kind == "call":
			return s.call(ctx, id, m)
		case kind == "cancel":
			s.cancel(m.Field("name").Text(1, 100))
		case s.game == nil:
			return errors.New("no game has been started")
		default:
			return s.play(kind, m)
		}
		return m.Err()
	})
	if kind == "start" && err == nil {
		err = s.start(ctx, asked) // outside Pace, since it may wait for Work
	}
	if kind != "call" || err != nil { // Deliver replies to a call
		s.reply(id, nil, err)
	}
}

// reply answers a message that has an id, and any that went wrong.
func (s *Session) reply(id int, result json.RawMessage, err error) {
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
	var busy interface{ Busy() }
	if errors.As(err, &busy) {
		answer.Refusal = "busy"
	}
	s.send(answer)
}

// ticking reports that a game is in play, and is neither paused nor waiting for a move.
func (s *Session) ticking() bool { return s.game != nil && !s.paused && s.game.wantsClock() }

// Period is how often [Session.Tick] should now be called, or 0 while the clock stands. Any other
// method may change it.
func (s *Session) Period() time.Duration {
	if !s.ticking() || s.lead >= MaxLead {
		return 0
	}
	return time.Second / time.Duration(s.game.rate*s.speed)
}

// Tick lets one period pass. After an error the session cannot go on.
func (s *Session) Tick(ctx context.Context) error {
	if s.Period() == 0 {
		return nil
	}
	return s.host.Pace(ctx, false, func() error {
		if err := s.game.tick(); err != nil {
			return err
		}
		s.lead++
		s.game.unsaved = true
		s.show("tick")
		return nil
	})
}

// Save stores the game in play, if it has changed. The host calls it as often as it likes.
func (s *Session) Save() {
	if s.game == nil || !s.game.unsaved {
		return
	}
	s.game.unsaved = false
	moves := s.game.movesAtStake()
	if s.game.Practice {
		moves = 0 // no list leads back to it
	}
	if err := s.host.Save(s.game.id, s.game.save(), moves); err != nil {
		s.host.Warn("saving a game in play", err)
	}
}

// AtStake says whether a game has been started, and how many moves have been made in it unless it is over.
func (s *Session) AtStake() (started bool, moves int) {
	if s.game == nil {
		return false, 0
	}
	return true, s.game.movesAtStake()
}

// AgainstBot reports that the game in play has one of the host's [Bots] in it.
func (s *Session) AgainstBot() bool { return s.game != nil && s.game.againstBot() }

// Leave saves the game in play, and gives it up.
func (s *Session) Leave() {
	if s.game != nil {
		s.cancelHints()
		if s.game.table.Run.Steps > 0 {
			s.game.unsaved = true // the storage may have dropped it while it was held
		}
		s.Save()
		s.host.Release(s.game.id)
		s.game = nil
	}
}
