package live_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/play/page"
)

// host is the least that live play needs: a map, and no socket, database, timer or goroutine.
type host struct {
	t     *testing.T
	saves map[string][]byte
	kept  []live.Finished
	calls []*live.Call // begun, and yet to run
	busy  error        // that Work gives, if not nil
}

func newHost(t *testing.T) *host { return &host{t: t, saves: map[string][]byte{}} }

func (h *host) Warn(doing string, err error)   { h.t.Errorf("%s: %v", doing, err) }
func (*host) Hold(string)                      {}
func (*host) Reserve(string, int) error        { return nil }
func (*host) Release(string)                   {}
func (h *host) Load(id string) ([]byte, error) { return h.saves[id], nil }

func (h *host) Save(id string, data []byte, _ int) error {
	h.saves[id] = data
	return nil
}

func (h *host) Keep(f live.Finished) (string, bool, error) {
	h.kept = append(h.kept, f)
	return fmt.Sprint(len(h.kept)), true, nil
}

func (*host) Best(string, int, json.RawMessage) (*live.Listing, error) { return nil, nil }

func (h *host) Work(ctx context.Context, _ live.Kind, _ bool, job func(context.Context) error) error {
	if h.busy != nil {
		return h.busy
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return job(ctx)
}

func (*host) Pace(_ context.Context, _ bool, piece func() error) error { return piece() }

func (h *host) Begin(c *live.Call) error {
	h.calls = append(h.calls, c)
	return nil
}

// client is a session, and what its page has been told.
type client struct {
	*live.Session
	host *host

	id, variant string
	errors      []string
	refusal     string // of the last error
	frame       struct {
		View   json.RawMessage
		Scores []int
		Status struct {
			Assisted, CanUndo bool
			Result            struct{ NewBest bool }
		}
	}
	last game.State // that a frame was drawn of
}

func (h *host) open(pages page.Finder, g game.Game) *client {
	c := &client{host: h}
	c.Session = live.NewSession(h, func(g game.Game) *page.Page {
		p := pages(g)
		plain := *p
		p.View = func(m page.Moment) any {
			c.last = m.State.Clone(nil)
			return plain.FrameOf(m).View
		}
		return p
	}, g)
	return c
}

func (c *client) send(fields string, args ...any) {
	c.receive("{" + fmt.Sprintf(fields, args...) + "}")
}

// receive hands over a message, and runs any call that it begins.
func (c *client) receive(message string) {
	c.Receive(c.host.t.Context(), []byte(message))
	for _, call := range c.host.calls {
		call.Run(c.host)
		c.Deliver(call)
	}
	c.host.calls = nil
	c.read()
}

func (c *client) tick(n int) {
	for range n {
		if err := c.Tick(c.host.t.Context()); err != nil {
			c.host.t.Fatal("the clock: ", err)
		}
		c.read()
	}
}

func (c *client) read() {
	for _, data := range c.Messages() {
		var m struct {
			Type, Variant, Error, Refusal string
			ID                            any
		}
		err := json.Unmarshal(data, &m)
		switch {
		case m.Type == "game":
			c.id, c.variant = m.ID.(string), m.Variant
		case m.Type == "frame":
			c.frame.Status.Assisted, c.frame.Status.CanUndo = false, false
			err = json.Unmarshal(data, &c.frame)
		case m.Error != "":
			c.errors, c.refusal = append(c.errors, m.Error), m.Refusal
		}
		if err != nil {
			c.host.t.Fatal(err)
		}
	}
}
