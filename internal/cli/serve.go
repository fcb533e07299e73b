package cli

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/api"
	"github.com/playfield/playfield/internal/token"
	"github.com/playfield/playfield/internal/wire"
)

const (
	keyVariable = "PLAYFIELD_TOKEN_KEY"
	drainTime   = 6 * time.Second // for requests under way at shutdown; none works for longer
)

func serveCommand() *cobra.Command {
	var addr string
	var data dataFlag
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the agent API",
		Long: `Serves the agent API until interrupted. The first line of output holds the URL.

Tokens are sealed with a key that is made once and kept in the data folder, or is given as 64 hex
digits in ` + keyVariable + `. Servers that share a key accept each other's tokens.`,
		Example: "  playfield serve\n  playfield serve --addr 0.0.0.0:8080 --data /var/lib/playfield",
		Args:    arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := net.ResolveTCPAddr("tcp", addr); err != nil || addr == "" {
				return badInputf("--addr: found %s, want HOST:PORT, such as 127.0.0.1:8080", wire.Quote(addr))
			}
			key, err := tokenKey(data)
			if err != nil {
				return err
			}
			return serve(cmd, addr, api.New(key))
		},
	}
	cmd.Flags().StringVar(&addr, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 picks a free one")
	data.addTo(cmd)
	return cmd
}

func tokenKey(data dataFlag) (token.Key, error) {
	if text := os.Getenv(keyVariable); text != "" {
		key, err := token.ParseKey(text)
		if err != nil {
			return key, badInputf("%s: %w", keyVariable, err)
		}
		return key, nil
	}
	dir, err := data.dir()
	if err != nil {
		return token.Key{}, err
	}
	return token.KeyIn(dir)
}

// serve answers until the command is interrupted, then lets the requests under way finish.
func serve(cmd *cobra.Command, addr string, handler http.Handler) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; choose another --addr", err)
	}
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       20 * time.Second,
		WriteTimeout:      40 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    256 << 10,
		ErrorLog:          log.New(cmd.ErrOrStderr(), "", log.LstdFlags),
	}
	if err := printf(cmd, "Playfield is at http://%s\n", listener.Addr()); err != nil {
		return errors.Join(err, listener.Close())
	}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-cmd.Context().Done():
	}
	ctx, cancel := context.WithTimeout(context.Background(), drainTime)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		return server.Close()
	}
	return nil
}
