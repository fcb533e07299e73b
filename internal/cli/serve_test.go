//go:build linux

package cli

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"
)

// startServer gives the address of a server that runs until the test ends.
func startServer(t *testing.T, flags ...string) string {
	server, found := startUntil(t, `127.0.0.1:\d+`, append([]string{"serve", "--addr", "127.0.0.1:0", "--data", t.TempDir()}, flags...)...)
	t.Cleanup(func() { _ = server.Wait() }) // the test's context has killed it
	return found[0]
}

// visitor is a connection to a server, from one of Linux's loopback addresses.
type visitor struct {
	net.Conn
	forwarded string
}

func visit(t *testing.T, server, from, forwarded string) visitor {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}
	conn, err := dialer.Dial("tcp", server)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(5 * time.Minute))
	return visitor{conn, forwarded}
}

// post sends a body, or the start of a longer one.
func (v visitor) post(path, body string, size int) visitor {
	_, _ = fmt.Fprintf(v, "POST %s HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: %s\r\nContent-Type: application/json\r\n"+
		"Accept: application/json, text/event-stream\r\nContent-Length: %d\r\n\r\n%s", path, v.forwarded, size, body)
	return v
}

func (v visitor) answer() (status int, body string) {
	response, err := http.ReadResponse(bufio.NewReader(v), nil)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

// tool gives the session of an MCP tool's answer, or "" if the call failed.
func (v visitor) tool(name, arguments string) string {
	call := fmt.Sprintf(`{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": %q, "arguments": %s}}`, name, arguments)
	_, body := v.post("/mcp", call, len(call)).answer()
	_, session, _ := strings.Cut(sessionField.FindString(body), `:"`)
	return session
}

var sessionField = regexp.MustCompile(`"session":"\w+`)

func TestClientsAreToldApartByAddressOrByANamedProxy(t *testing.T) {
	t.Parallel()
	const start = `{"game": "wispbind", "view": "text"}`
	server := startServer(t, "--proxy", "127.0.0.9")
	players := []visitor{visit(t, server, "127.0.0.1", ""), visit(t, server, "127.0.0.9", "192.0.2.1")}
	var sessions []string
	for _, player := range players {
		sessions = append(sessions, player.tool("start_game", start))
	}
	// Each claims to be a player, and then to be a crowd.
	direct, proxied := visit(t, server, "127.0.0.2", ""), visit(t, server, "127.0.0.9", "")
	for i := range 550 {
		direct.forwarded = []string{"127.0.0.1", fmt.Sprint("10.0.", i/256, ".", i%256)}[i%2]
		proxied.forwarded = "192.0.2.1, " + direct.forwarded + ", 192.0.2.2"
		if direct.tool("start_game", start) == "" || proxied.tool("start_game", start) == "" {
			t.Fatal("a game did not start")
		}
	}
	for i, player := range players {
		if player.tool("observe", fmt.Sprintf(`{"session": %q}`, sessions[i])) == "" {
			t.Errorf("the game of player %d was pushed out", i)
		}
	}
}

func TestStalledBodiesGiveWayOnEveryRoute(t *testing.T) {
	t.Parallel()
	const size, stalled = 2 << 20, 40 // more than there is room for
	for _, path := range []string{"/api/games/wispbind/action", "/mcp", "/app/reel"} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			server, statuses := startServer(t), make(chan int, stalled)
			for range stalled {
				v := visit(t, server, "127.0.0.1", "").post(path, strings.Repeat(" ", 20<<10), size)
				go func() {
					status, _ := v.answer()
					statuses <- status
				}()
			}
			if status := <-statuses; status != http.StatusServiceUnavailable {
				t.Errorf("the first stalled body got %d", status)
			}
			live := visit(t, server, "127.0.0.1", "").post("/api/games/wispbind/init", "{}"+strings.Repeat(" ", size-2), size)
			if status, body := live.answer(); status != http.StatusOK {
				t.Errorf("a live body got %d %s", status, body)
			}
		})
	}
}
