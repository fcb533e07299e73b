package cli

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/netip"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/token"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/api"
	"github.com/playfield/playfield/internal/serve/gate"
	"github.com/playfield/playfield/internal/serve/mcp"
	"github.com/playfield/playfield/internal/serve/web"
)

const (
	keyVariable = "PLAYFIELD_TOKEN_KEY"
	drainTime   = 6 * time.Second // for requests under way at shutdown; none works for longer
)

// serverFlags are those of the commands that serve the web app.
type serverFlags struct {
	addr           string
	hosts, proxies []string
}

func (f *serverFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.addr, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 picks a free one")
	cmd.Flags().StringArrayVar(&f.hosts, "host", nil, "answer to `NAME` too, for a proxy on this machine")
	cmd.Flags().StringSliceVar(&f.proxies, "proxy", nil,
		"tell clients apart by X-Forwarded-For in requests from `ADDRESS`, such as 127.0.0.1 or 10.0.0.0/8")
}

// newGate checks the flags.
func (f *serverFlags) newGate() (load *gate.Gate, err error) {
	if err := checkAddr(f.addr); err != nil {
		return nil, err
	}
	load = gate.New()
	load.Proxies, err = parseProxies(f.proxies)
	return load, err
}

// serveApp serves the web app until the command is interrupted. Complete adds what the app has beside its pages.
func (f *serverFlags) serveApp(
	cmd *cobra.Command, data dataFlag, load *gate.Gate, complete func(*web.Config, token.Key), listening func(string),
) error {
	key, err := tokenKey(data)
	if err != nil {
		return err
	}
	scores, err := openScores(cmd, data)
	if err != nil {
		return err
	}
	defer scores.Close()
	config := web.Config{Store: scores, Gate: load, Hosts: f.hosts, Log: logger(cmd)}
	complete(&config, key)
	app := web.New(config)
	defer app.Close()
	return serve(cmd, f.addr, app, listening)
}

func serveCommand() *cobra.Command {
	var f serverFlags
	var data dataFlag
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web app and the agent API",
		Long: `Serves the web app, the agent API and /mcp until interrupted. The first line of output holds the
URL. Games played in the web app or over MCP are kept in the data folder.

Tokens are sealed with a key that is made once and kept in the data folder, or is given as 64 hex
digits in ` + keyVariable + `. Servers that share a key accept each other's tokens.`,
		Example: "  playfield serve\n  playfield serve --addr 0.0.0.0:8080 --data /var/lib/playfield",
		Args:    arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			load, err := f.newGate()
			if err != nil {
				return err
			}
			dir, _ := data.dir() // with none, a game over MCP says that its replay was not saved
			return f.serveApp(cmd, data, load, func(config *web.Config, key token.Key) {
				config.API, config.MCP = api.New(key, load), mcp.Handler(mcp.NewServer(version(), dir, load), load)
			}, nil)
		},
	}
	f.addTo(cmd)
	data.addTo(cmd)
	return cmd
}

func checkAddr(addr string) error {
	if _, err := net.ResolveTCPAddr("tcp", addr); err != nil || addr == "" {
		return badInputf("--addr: found %s, want HOST:PORT, such as 127.0.0.1:8080", wire.Quote(addr))
	}
	return nil
}

// parseProxies reads addresses, and ranges of them.
func parseProxies(given []string) ([]netip.Prefix, error) {
	var proxies []netip.Prefix
	for _, text := range given {
		text = strings.TrimSpace(text)
		prefix, err := netip.ParsePrefix(text)
		if address, notOne := netip.ParseAddr(text); notOne == nil {
			prefix, err = address.Unmap().Prefix(address.Unmap().BitLen())
		}
		if err != nil {
			return nil, badInputf("--proxy: found %s, want an IP address or a range, such as 127.0.0.1 or 10.0.0.0/8",
				wire.Quote(text))
		}
		proxies = append(proxies, prefix)
	}
	return proxies, nil
}

func logger(cmd *cobra.Command) *log.Logger { return log.New(cmd.ErrOrStderr(), "", log.LstdFlags) }

// openScores falls back on memory, so that a replica with no disk still serves.
func openScores(cmd *cobra.Command, data dataFlag) (scores *store.Scores, err error) {
	dir, err := data.dir()
	if err == nil {
		scores, err = store.OpenScores(cmd.Context(), dir, pages.Of)
	}
	if err != nil {
		warnf(cmd, "playfield: scores will last only until the server stops: %v", err)
		return store.ScoresInMemory(cmd.Context())
	}
	return scores, nil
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
// It calls listening, if set, with its URL.
func serve(cmd *cobra.Command, addr string, app *web.App, listening func(url string)) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; choose another --addr", err)
	}
	server := &http.Server{
		Handler:           app,
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       20 * time.Second,
		WriteTimeout:      40 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    256 << 10,
		ErrorLog:          logger(cmd),
	}
	listener = app.Attach(server, listener)
	if err := printf(cmd, "Playfield is at http://%s\n", listener.Addr()); err != nil {
		return errors.Join(err, listener.Close())
	}
	// A ballast for the garbage collector. It is never touched, so it takes no real memory. With a small heap, heavy
	// requests keep the collector running, and its pauses make the gate mistake light requests for heavy ones.
	defer runtime.KeepAlive(make([]byte, 128<<20))
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	if listening != nil {
		listening("http://" + listener.Addr().String())
	}
	select {
	case err := <-stopped:
		return err
	case <-cmd.Context().Done():
	}
	ctx, cancel := context.WithTimeout(context.Background(), drainTime)
	defer cancel()
	if err := server.Shutdown(ctx); err != nil {
		return server.Close() // requests that outlast drainTime are cut off
	}
	return nil
}
