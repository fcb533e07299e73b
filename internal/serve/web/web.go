// Package web is the web app: the embedded pages, the WebSocket over which people play, and the replay viewer.
// The rules run here alone; a page draws what it is sent. docs/web.md says how to add a game's page.
package web

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"runtime"
	"sync"

	"github.com/playfield/playfield/internal/contest/store/scores"
	"github.com/playfield/playfield/internal/play/session"
)

// Config is what the app needs from its host.
type Config struct {
	Store *scores.Store
	API   http.Handler // answers every route that is not the app's
	MCP   http.Handler // answers /mcp, under the app's own check of the host
	Hosts []string     // names, beside localhost, by which a proxy reaches it
	Log   *log.Logger
}

// App serves the pages. It must be closed.
type App struct {
	store   *scores.Store // nil in a viewer
	folder  *folder       // nil unless in a viewer
	hosts   []string
	log     *log.Logger
	mux     *http.ServeMux
	reels   shelf
	posters map[string]func() (*reel, error) // by game; each is made once

	inputs quota         // messages and files that are being read or worked on
	levels quota         // of the games in play
	costly chan struct{} // the pacers' lane; it leaves a core to everything else

	ctx  context.Context
	stop context.CancelFunc
	open sync.WaitGroup // sockets

	mu                  sync.Mutex
	sockets, maxSockets int
	tenants             map[string]tenancy // by game id
}

// New serves the whole app.
func New(config Config) *App {
	a := newApp(config.Log)
	a.store = config.Store
	for _, host := range config.Hosts {
		a.hosts = append(a.hosts, hostname(host))
	}
	a.route("GET /{$}", shell("home"))
	a.route("GET /play/{slug}", gameShell("play", "page.js"))
	a.route("GET /edit/{slug}", gameShell("edit", "editor.js"))
	a.route("GET /app/home", a.ownPages(a.serveHome))
	a.route("GET /app/replays/{id}", a.serveReplay)
	a.route("GET /app/socket/{slug}", a.ownPages(a.serveSocket))
	a.route("/mcp", func(w http.ResponseWriter, r *http.Request) error {
		config.MCP.ServeHTTP(w, r)
		return nil
	})
	a.mux.Handle("/", config.API)
	return a
}

func newApp(logger *log.Logger) *App {
	a := &App{
		log: logger, mux: http.NewServeMux(), maxSockets: maxSockets, tenants: map[string]tenancy{},
		posters: newPosters(), costly: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1)),
	}
	a.ctx, a.stop = context.WithCancel(context.Background())
	a.route("GET /static/", serveStatic)
	a.route("GET /favicon.ico", serveIcon)
	a.route("GET /watch", a.watchShell)
	a.route("GET /app/reel", a.ownPages(a.serveReel))
	a.route("POST /app/reel", a.ownPages(a.serveUpload))
	return a
}

func (a *App) ServeHTTP(w http.ResponseWriter, r *http.Request) { a.mux.ServeHTTP(w, r) }

// Close ends every connection, and returns once their games are saved.
func (a *App) Close() {
	a.mu.Lock()
	a.stop()
	a.mu.Unlock()
	a.open.Wait()
	if a.folder != nil {
		_ = a.folder.root.Close() // it was only read
	}
}

func (a *App) admit() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.sockets == a.maxSockets || a.ctx.Err() != nil {
		return false
	}
	a.sockets++
	a.open.Add(1)
	return true
}

func (a *App) leave() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sockets--
	a.open.Done()
}

// handler answers a request, or returns the error to answer it with.
type handler func(http.ResponseWriter, *http.Request) error

// failure is an error with its status. Any other is the server's own.
type failure struct {
	status int
	error
}

func (a *App) route(pattern string, h handler) {
	a.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		secure(w.Header())
		err := a.checkHost(r)
		if err == nil {
			err = h(w, r)
		}
		if errors.Is(err, session.ErrBusy) {
			w.Header().Set("Retry-After", "1")
		}
		if err != nil {
			http.Error(w, err.Error(), statusOf(err))
		}
	})
}

func statusOf(err error) int {
	if f, ok := errors.AsType[failure](err); ok {
		return f.status
	} else if turnedAway(err) {
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}

// warn logs a fault on one line, whatever text of a user's its error holds.
func (a *App) warn(doing string, err error) { a.log.Printf("%s: %q", doing, err) }

func sendJSON(w http.ResponseWriter, answer any) error {
	body, err := json.Marshal(answer)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body) // if the page has gone there is no one to tell
	return nil
}
