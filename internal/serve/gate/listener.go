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

const (
	lineCost = 128  // about how many bytes a line of a header takes in memory, beside its text
	maxLines = 1000 // of one request's headers; a few more may come with the last read
)

// hijacked is the use of a WebSocket's connection, which gives way as its page does.
var hijacked = Use{InUse, 365 * 24 * time.Hour}

// Attach puts a server behind the gate: its connections, headers and answers take shares, and each request is
// marked with its client. The server must serve on the listener that this gives, in place of a TCP one.
func (g *Gate) Attach(server *http.Server, tcp net.Listener) net.Listener {
	handler := server.Handler
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c := r.Context().Value(connectionKey{}).(*connection)
		c.inRequest.Store(true)
		if !c.holdHeaders(headerSize(r)) {
			panic(http.ErrAbortHandler) // which closes the connection
		}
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

func headerSize(r *http.Request) int {
	size := len(r.RequestURI) + len(r.Host)
	for name, values := range r.Header {
		for _, value := range values {
			size += len(name) + len(value) + lineCost
		}
	}
	return size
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

	inRequest    atomic.Bool  // its headers have been read
	bytes, lines atomic.Int64 // read while they had not
	counted      atomic.Bool  // they are past the part that is free
}

// Read counts what came before, and not what it reads, since that may hold the start of a body.
func (c *connection) Read(data []byte) (int, error) {
	if c.inRequest.Load() {
		return c.TCPConn.Read(data)
	}
	lines := c.lines.Load()
	if lines > maxLines || !c.holdHeaders(int(c.bytes.Load()+lineCost*lines)) {
		return 0, &net.OpError{Op: "read", Err: ErrBusy} // for which the server closes it
	}
	n, err := c.TCPConn.Read(data)
	c.bytes.Add(int64(n))
	c.lines.Add(int64(bytes.Count(data[:n], []byte("\n"))))
	return n, err
}

// holdHeaders reports whether there is room for headers of a size. Usual ones cost no lock.
func (c *connection) holdHeaders(size int) bool {
	counts := size > c.gate.Headers.Free
	counted := c.counted.Swap(counts)
	return !counts && !counted || c.headers.resize(size) == nil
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
		c.bytes.Store(0)
		c.lines.Store(0)
		c.holdHeaders(0)
	}
}
