// Package mcp offers the games as tools of the Model Context Protocol. The server holds the state,
// and offers no hint, no undo and nothing hidden.
package mcp

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/playfield/playfield/internal/serve/gate"
)

const maxBody = 2 << 20 // bytes

const instructions = "Call start_game, read the spec that it gives, " +
	"then call act with its session until gameOver is true. " +
	`Give start_game the view "text" unless you need each observation as JSON.`

// NewServer makes a server that saves each finished game as a replay, under replays in a data folder.
func NewServer(version, dataDir string, load *gate.Gate) *sdk.Server {
	identity := &sdk.Implementation{Name: "playfield", Title: "Playfield", Version: version}
	server := sdk.NewServer(identity, &sdk.ServerOptions{Instructions: instructions})
	for _, tool := range toolsOf(newSessions(dataDir, load)) {
		tool.addTo(server)
	}
	return server
}

// Handler serves a server over HTTP. Since it stores replays, no other origin's page may call it.
// Whoever mounts it must check the host, as the web app does: the SDK's check would shut out a proxy.
func Handler(server *sdk.Server, load *gate.Gate) http.Handler {
	tools := sdk.NewStreamableHTTPHandler(
		func(*http.Request) *sdk.Server { return server },
		&sdk.StreamableHTTPOptions{
			Stateless: true, JSONResponse: true, MaxRequestBodyBytes: maxBody, DisableLocalhostProtection: true,
		})
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, share, err := load.ReadBody(w, r, maxBody)
		if err != nil {
			refuseBody(w, err)
			return
		}
		defer share.Release()
		r = r.WithContext(context.WithValue(r.Context(), requestKey{}, r.Context()))
		r.Body = io.NopCloser(bytes.NewReader(body))
		tools.ServeHTTP(w, r)
	}))
}

func refuseBody(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	if errors.Is(err, gate.ErrTooLarge) {
		status = http.StatusRequestEntityTooLarge
	} else if errors.Is(err, gate.ErrBusy) {
		status = http.StatusServiceUnavailable
		w.Header().Set("Retry-After", "1")
	}
	http.Error(w, "body: "+err.Error(), status)
}

// requestKey finds the HTTP request's context. The SDK gives a tool its values, but with most versions
// of the protocol does not end the tool's context when the caller goes.
type requestKey struct{}

// ServeStdio serves one client on standard input and output, until it goes.
func ServeStdio(ctx context.Context, server *sdk.Server) error {
	return server.Run(ctx, &sdk.StdioTransport{})
}
