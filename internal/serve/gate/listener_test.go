package gate

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/base/testenv"
)

const largeAnswer = 32 << 20 // more than a system buffers

// serveBehind answers once a request's body has come, and gives a way to send some text on a new connection.
func serveBehind(t *testing.T, g *Gate) (dial func(text string) net.Conn) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		if r.URL.Path == "/large" {
			_, _ = w.Write(make([]byte, largeAnswer))
		}
	}))
	server.Listener = g.Attach(server.Config, server.Listener)
	server.Start()
	t.Cleanup(server.Close)
	return func(text string) net.Conn {
		conn, err := net.Dial("tcp", server.Listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		_ = conn.SetDeadline(time.Now().Add(time.Minute))
		_, _ = io.WriteString(conn, text) // it may have given way already
		return conn
	}
}

func mustAnswer(t *testing.T, conn net.Conn, text string) {
	t.Helper()
	_, _ = io.WriteString(conn, text) // reading fails if this did
	answer, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil || answer.StatusCode != http.StatusOK {
		t.Fatalf("got %v, %v", answer, err)
	}
	_ = answer.Body.Close()
}

func mustBeClosed(t *testing.T, conn net.Conn) {
	t.Helper()
	if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("it is still open")
	}
}

const (
	get      = "GET / HTTP/1.1\r\nHost: a\r\n\r\n"
	halfPost = "POST / HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n"
)

// begin sends all of a request but its body, and waits until the handler has it.
func begin(t *testing.T, conn net.Conn) net.Conn {
	t.Helper()
	_, _ = io.WriteString(conn, halfPost)
	if _, err := io.ReadFull(conn, make([]byte, len("HTTP/1.1 100 Continue\r\n\r\n"))); err != nil {
		t.Fatal(err)
	}
	return conn
}

func TestIdleConnectionsGiveWay(t *testing.T) {
	for name, idle := range map[string]func(net.Conn){
		"silent":     func(net.Conn) {},
		"kept alive": func(conn net.Conn) { mustAnswer(t, conn, get) },
		"unfinished": func(conn net.Conn) { _, _ = io.WriteString(conn, "GET / HT") },
	} {
		g := New()
		g.Connections.Limit = 20
		dial := serveBehind(t, g)
		atWork, first := begin(t, dial("")), dial("")
		idle(first)
		for range 3 * g.Connections.Limit {
			idle(dial(""))
		}
		mustAnswer(t, dial(""), get)
		mustAnswer(t, atWork, "x")
		mustBeClosed(t, first)
		if used := g.Connections.Used(); used != g.Connections.Limit {
			t.Errorf("%s: %d connections are counted", name, used)
		}
	}
}

func TestStalledRequestsGiveWay(t *testing.T) {
	g := New()
	g.Connections.Limit = 20
	dial := serveBehind(t, g)
	first := begin(t, dial(""))
	for range g.Connections.Limit {
		begin(t, dial(""))
	}
	mustAnswer(t, dial(""), get)
	mustBeClosed(t, first)
}

func TestUnfinishedHeadersGiveWay(t *testing.T) {
	g := New()
	g.Headers.Limit = 150 << 10
	dial := serveBehind(t, g)
	// Each is under 5 KB of text, and more than half of the quota once it is parsed.
	lines := "GET / HTTP/1.1\r\nHost: a\r\n" + strings.Repeat("a:b\r\n", 900)
	stalled := dial(lines)
	testenv.Eventually(t, "the headers are counted", func() bool { return g.Headers.Used() > 800*lineCost })
	live := dial("")
	for range 3 {
		mustAnswer(t, live, lines+"\r\n")
	}
	mustBeClosed(t, stalled)
	testenv.Eventually(t, "the headers are given back", func() bool { return g.Headers.Used() == 0 })

	g = New()
	dial = serveBehind(t, g)
	mustBeClosed(t, dial(lines+strings.Repeat("a:b\r\n", maxLines)))
	// The lines of a body are not those of its headers.
	mustAnswer(t, dial("POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9000\r\n\r\n"+strings.Repeat("\n", 9000)), "")
}

func TestAnUnreadAnswerGivesWay(t *testing.T) {
	const getLarge = "GET /large HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n"
	g := New()
	g.Answers.Limit = largeAnswer
	dial := serveBehind(t, g)
	unread := dial(getLarge)
	testenv.Eventually(t, "the answer is counted", func() bool { return g.Answers.Used() > 0 })
	live, _ := io.Copy(io.Discard, dial(getLarge))
	late, _ := io.Copy(io.Discard, unread)
	if live < largeAnswer || late >= largeAnswer {
		t.Errorf("the live reader got %d bytes, and the late one %d", live, late)
	}
}

func TestOfVeryManyConnectionsTheFloodsGiveWay(t *testing.T) {
	q := &Quota{Limit: maxConnections, Patience: time.Hour}
	for n := range maxConnections + 1000 {
		client, worth, yield := 0, InUse, func() {}
		if n < 300 {
			client, worth, yield = 1+n%3, Idle, func() { t.Error("one of a small client's gave way") }
		}
		if _, err := q.Take(numbered(client), 1, Use{Worth: worth}, yield); err != nil {
			t.Fatal(err)
		}
	}
}
