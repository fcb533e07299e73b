// Package web serves the pages over HTTP: their files, the WebSocket that carries live play, and the
// replay viewer. It knows no game by name.
package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/playfield/playfield/internal/contest/arena"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/pages"
	_ "github.com/playfield/playfield/internal/pages/all" // every game's page
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/playback"
	"github.com/playfield/playfield/internal/serve/gate"
)

// Config is what the app needs from its host.
type Config struct {
	Store *store.Scores
	Gate  *gate.Gate
	API   http.Handler  // answers every route that is not the app's
	MCP   http.Handler  // answers /mcp, under the app's own check of the host; it may be nil
	Arena *arena.Ladder // if set, its page is the home page, and its games can be watched and its bots played
	Hosts []string      // names, beside localhost, by which a proxy reaches it
	Log   *log.Logger
}

// App serves the pages. It must be closed.
type App struct {
	store  *store.Scores // nil in a viewer
	folder *folder       // nil unless in a viewer
	arena  *arena.Ladder // nil unless in an arena
	gate   *gate.Gate
	pages  page.Finder
	hosts  []string
	log    *log.Logger
	mux    *http.ServeMux

	playbacks gate.Room[*playback.Playback]                 // by source
	posters   map[string]func() (*playback.Playback, error) // by game; each is made once
	holders   holders
	homes     singleflight.Group

	ctx     context.Context
	stop    context.CancelFunc
	closing sync.Mutex // keeps a socket from being counted once Close has begun to wait
	sockets sync.WaitGroup
}

// New serves the whole app.
func New(config Config) *App {
	a := newApp(config.Gate, config.Log)
	a.store, a.arena = config.Store, config.Arena
	for _, host := range config.Hosts {
		a.hosts = append(a.hosts, hostname(host))
	}
	a.route("GET /{$}", a.homeShell)
	a.route("GET /play/{slug}", gameShell("play", "page.js"))
	a.route("GET /edit/{slug}", gameShell("edit", "editor.js"))
	a.route("GET /app/home", a.ownPages(a.serveHome))
	a.route("GET /app/replays/{id}", a.serveReplay)
	a.route("GET /app/socket/{slug}", a.ownPages(a.serveSocket))
	if config.MCP != nil {
		a.route("/mcp", func(w http.ResponseWriter, r *http.Request) error {
			config.MCP.ServeHTTP(w, r)
			return nil
		})
	}
	a.mux.Handle("/", config.API)
	return a
}

func newApp(load *gate.Gate, logger *log.Logger) *App {
	a := &App{
		gate: load, pages: pages.Of, log: logger, mux: http.NewServeMux(),
		playbacks: gate.Room[*playback.Playback]{MaxCount: maxPlaybacks, MaxBytes: playbackBytes, Patience: watchTime},
		holders:   holders{byID: map[string]holder{}},
	}
	a.posters = newPosters(a.pages)
	a.ctx, a.stop = context.WithCancel(context.Background())
	a.route("GET /static/", serveStatic)
	a.route("GET /favicon.ico", serveIcon)
	a.route("GET /watch", a.watchShell)
	a.route("GET /app/reel", a.ownPages(a.servePlayback))
	a.route("POST /app/reel", a.ownPages(a.serveUpload))
	return a
}

func (a *App) ServeHTTP(w http.ResponseWriter, r *http.Request) { a.mux.ServeHTTP(w, r) }

// Attach is [gate.Gate.Attach] for the app's own gate.
func (a *App) Attach(server *http.Server, tcp net.Listener) net.Listener {
	return a.gate.Attach(server, tcp)
}

// Close ends every connection, and returns once their games are saved.
func (a *App) Close() {
	a.closing.Lock()
	a.stop()
	a.closing.Unlock()
	a.sockets.Wait()
	if a.folder != nil {
		_ = a.folder.root.Close() // it was only read
	}
}

// admit gives a socket a place, unless the server is closing, or is full and no page gives way. The socket calls
// leave when it ends.
func (a *App) admit(s *socket) (leave func(), ok bool) {
	a.closing.Lock()
	defer a.closing.Unlock()
	if a.ctx.Err() != nil {
		return nil, false
	}
	place, err := a.gate.Pages.Take(gate.ClientOf(s.ctx), 1, s.use(), s.giveWay)
	if err != nil {
		return nil, false
	}
	s.place = place
	a.sockets.Add(1)
	return func() {
		place.Release()
		a.sockets.Done()
	}, true
}

var errTimedOut = fmt.Errorf(
	"stopped after %v of work; ask for less, or use the command line, which has no such limit", gate.WorkTime)

// work is [gate.Gate.Work], with a time-out worded for a person.
func (a *App) work(ctx context.Context, kind gate.Kind, heavy bool, job func(context.Context) error) error {
	err := a.gate.Work(ctx, kind, heavy, job)
	if errors.Is(err, context.DeadlineExceeded) {
		return errTimedOut
	}
	return err
}

// isOverload reports that work failed for want of room or time, and through no fault in what it was given.
func isOverload(err error) bool { return errors.Is(err, gate.ErrBusy) || errors.Is(err, errTimedOut) }

// handler answers a request, or returns the error to answer it with.
type handler func(http.ResponseWriter, *http.Request) error

// failure is an error with its status. Any other is the server's own.
type failure struct {
	status int
	error
}

func (a *App) route(pattern string, h handler) {
	a.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		setSecurityHeaders(w.Header())
		err := a.checkHost(r)
		if err == nil {
			err = h(w, r)
		}
		if errors.Is(err, gate.ErrBusy) {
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
	} else if isOverload(err) {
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
