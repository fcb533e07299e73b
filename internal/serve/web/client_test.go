package web

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/serve/gate"
)

// host is the app on a loopback port.
type host struct {
	*App
	url    string
	header http.Header // of each request
}

// from is the host as another client reaches it.
func (h host) from(address string) host {
	h.header = http.Header{"X-Forwarded-For": {address}}
	return h
}

func newHost(t testing.TB, hosts ...string) host {
	t.Helper()
	return newHostIn(t, t.TempDir(), hosts...)
}

func newHostIn(t testing.TB, dataDir string, hosts ...string) host {
	t.Helper()
	scores, err := store.OpenScores(t.Context(), dataDir, pages.Of)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = scores.Close() })
	teapot := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTeapot) })
	return serveApp(t, New(Config{Store: scores, Gate: gate.New(), API: teapot, MCP: teapot, Hosts: hosts, Log: log.New(t.Output(), "", 0)}))
}

func serveApp(t testing.TB, app *App) host {
	app.gate.Proxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")} // so that a test can be several clients
	server := httptest.NewUnstartedServer(app)
	server.Listener = app.Attach(server.Config, server.Listener)
	server.Start()
	t.Cleanup(func() {
		server.Close()
		app.Close()
	})
	return host{App: app, url: server.URL}
}

// score is what every release has listed of a finished game, but for its words.
type score struct {
	ID, Game string
	Seed     uint64
	Score    int
	Assisted bool
	At       time.Time
}

// answer is anything that the server sends.
type answer struct {
	Type, Cause, Error, Refusal string
	ID, View, Result            json.RawMessage
	Scores                      []int
	Best                        *score
	Status                      struct {
		Fresh, CanUndo, Assisted bool
		Result                   *struct{ Replay string }
	}
}

// client speaks as a page does.
type client struct {
	t     testing.TB
	conn  *websocket.Conn
	game  string // its id
	frame answer // the last
	asked int
}

func (h host) dial(t testing.TB, name string) *client {
	t.Helper()
	options := &websocket.DialOptions{HTTPHeader: h.header}
	conn, _, err := websocket.Dial(t.Context(), h.url+"/app/socket/"+name, options) //nolint:bodyclose // Dial does
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	return &client{t: t, conn: conn}
}

func (c *client) tell(fields string) {
	_ = c.conn.Write(c.t.Context(), websocket.MessageText, []byte("{"+fields+"}")) // the next read fails if this did
}

func (c *client) read() (m answer, err error) {
	ctx, cancel := context.WithTimeout(c.t.Context(), time.Minute)
	defer cancel()
	_, data, err := c.conn.Read(ctx)
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	switch m.Type {
	case "game":
		err = json.Unmarshal(m.ID, &c.game)
	case "frame":
		c.frame = m
	case "status":
		c.frame.Status = m.Status
	}
	return m, err
}

func (c *client) until(found func(answer) bool) answer {
	c.t.Helper()
	for {
		m, err := c.read()
		if err != nil {
			c.t.Fatal(err)
		}
		if found(m) {
			return m
		}
	}
}

// ask gives the reply to a message.
func (c *client) ask(fields string) answer {
	c.t.Helper()
	c.asked++
	c.tell(fmt.Sprintf(`"id": %d, %s`, c.asked, fields))
	return c.until(func(m answer) bool { return m.Type == "reply" && string(m.ID) == fmt.Sprint(c.asked) })
}

// do asks for something that must go well.
func (c *client) do(fields string) {
	c.t.Helper()
	if m := c.ask(fields); m.Error != "" {
		c.t.Fatalf("%s: %s", fields, m.Error)
	}
}

// closedWith reads to the end of the connection.
func (c *client) closedWith() websocket.StatusCode {
	for {
		if _, err := c.read(); err != nil {
			return websocket.CloseStatus(err)
		}
	}
}

// tweaked is a host on which a game's page has been changed.
func tweaked(t *testing.T, change func(*page.Page)) host {
	h := newHost(t)
	h.pages = func(g game.Game) *page.Page {
		p := pages.Of(g)
		change(p)
		return p
	}
	return h
}
