package gate

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"net/netip"
	"sync/atomic"
	"time"
)

// lineCost is about how many bytes a line of a header takes in memory, beside its text.
const lineCost = 128

// hijacked is the use of a WebSocket's connection, which gives way as its page does.
var hijacked = Use{InUse, 365 * 24 * time.Hour}

// Attach puts a server behind the gate: its connections, headers and answers take shares, and each request is
// marked with its client. The server must serve on the listener that this gives, in place of a TCP one.
func (g *Gate) Attach(server *http.Server, tcp net.Listener) net.Listener {
	handler := server.Handler
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c := r.Context().Value(connectionKey{}).(*connection)
		c.inRequest.Store(true)
		c.use(Use{Worth: InUse})
		defer c.use(Use{Worth: Idle})
		if g.isProxy(c.peer) {
			r = r.WithContext(WithClient(r.Context(), clientAt(g.origin(c.peer, r.Header))))
		}
		handler.ServeHTTP(w, r)
	})
	server.ConnContext = func(ctx context.Context, c net.Conn) context.Context {
		return context.WithValue(WithClient(ctx, clientAt(c.(*connection).peer)), connectionKey{}, c)
	}
	server.ConnState = func(c net.Conn, state http.ConnState) { c.(*connection).enter(state) }
	return listener{tcp, g}
}

type listener struct {
	net.Listener
	gate *Gate
}

// Accept closes any connection that no other gives way to.
func (l listener) Accept() (net.Conn, error) {
	for {
		accepted, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		peer := accepted.RemoteAddr().(*net.TCPAddr).AddrPort().Addr()
		c := &connection{TCPConn: accepted.(*net.TCPConn), gate: l.gate, peer: peer}
		c.headers = l.gate.Headers.newShare(clientAt(peer), Use{Worth: Idle}, c.drop)
		c.place, err = l.gate.Connections.Take(clientAt(peer), 1, Use{Worth: Idle}, c.drop)
		if err == nil {
			return c, nil
		}
		_ = accepted.Close() // nothing was written
	}
}

type connectionKey struct{}

// connection holds a place, and a share for the headers of the request that is being read or answered.
type connection struct {
	*net.TCPConn
	gate           *Gate
	peer           netip.Addr
	place, headers *Share

	inRequest   atomic.Bool // its headers have been read
	headerBytes atomic.Int64
}

func (c *connection) Read(data []byte) (int, error) {
	n, err := c.TCPConn.Read(data)
	if c.inRequest.Load() {
		return n, err
	}
	size := int(c.headerBytes.Add(int64(n + lineCost*bytes.Count(data[:n], []byte("\n")))))
	if size > c.gate.Headers.Free && c.headers.resize(size) != nil {
		return 0, &net.OpError{Op: "read", Err: ErrBusy} // for which the server closes it
	}
	return n, err
}

// Write counts an answer for as long as the peer takes to read it.
func (c *connection) Write(data []byte) (int, error) {
	if answers := &c.gate.Answers; len(data) > answers.Free {
		share, err := answers.Take(clientAt(c.peer), min(len(data), answers.Limit), Use{Worth: InUse}, c.drop)
		if err != nil {
			return 0, err
		}
		defer share.Release()
	}
	return c.TCPConn.Write(data)
}

// drop does not block, though closing waits for whoever is reading or writing.
func (c *connection) drop() { go c.TCPConn.Close() }

func (c *connection) Close() error {
	c.place.Release()
	c.headers.Release()
	return c.TCPConn.Close()
}

func (c *connection) use(use Use) {
	c.place.Use(use)
	c.headers.Use(use)
}

func (c *connection) enter(state http.ConnState) {
	switch state {
	case http.StateHijacked:
		c.place.Use(hijacked)
	case http.StateIdle:
		c.inRequest.Store(false)
		if int(c.headerBytes.Swap(0)) > c.gate.Headers.Free {
			_ = c.headers.resize(0) // it fails only if the connection is closing
		}
	}
}
