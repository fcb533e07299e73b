// Package api is the agent API: a stateless loop of init and action, and the pages that describe it.
// Nothing in one of its requests names code to run or a file to read. An arena's routes are here too.
package api

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/token"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/gate"
)

// server holds nothing that a request changes, but for its metrics.
type server struct {
	sealer  *token.Sealer
	gate    *gate.Gate
	games   map[string]game.Game // the newest of each, by name
	metrics *metrics
	mux     *http.ServeMux
}

// handler answers a request, or returns the failure to answer it with.
type handler func(http.ResponseWriter, *http.Request) error

// New serves every route of the API.
func New(key token.Key, load *gate.Gate) http.Handler { return newServer(key, load).mux }

func newServer(key token.Key, load *gate.Gate) *server {
	s := &server{
		sealer: token.NewSealer(key), gate: load, games: map[string]game.Game{},
		metrics: newMetrics(), mux: http.NewServeMux(),
	}
	for _, g := range games.All() {
		s.games[g.Name] = g
	}
	get, post := http.MethodGet, http.MethodPost
	s.route("/api/games", anyOrigin(only(list, get)))
	s.route("/api/games/{slug}/init", anyOrigin(only(s.withBody(s.init), get, post)))
	s.route("/api/games/{slug}/action", anyOrigin(only(s.withBody(s.action), post)))
	s.route("/llms.txt", anyOrigin(only(llmsText, get)))
	s.route("/openapi.json", anyOrigin(only(openAPI, get)))
	s.route("/docs/api/{slug}", anyOrigin(only(s.rulesPage, get)))
	s.route("/healthz", anyOrigin(only(health, get)))
	s.route("/metrics", only(s.metrics.serve, get))
	s.route("/", anyOrigin(noRoute))
	return s
}

func (s *server) route(pattern string, h handler) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		began, answer := time.Now(), &noted{w, http.StatusOK}
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if err := h(answer, r); err != nil {
			fail(answer, err)
		}
		s.metrics.count(pattern, s.games[r.PathValue("slug")].Name, answer.status, began)
	})
}

// only refuses other methods. HEAD goes with GET.
func only(h handler, methods ...string) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if slices.Contains(methods, r.Method) || r.Method == http.MethodHead && methods[0] == http.MethodGet {
			return h(w, r)
		}
		w.Header().Set("Allow", strings.Join(methods, ", "))
		cause := fmt.Errorf("found %s, want %s", wire.Quote(r.Method), strings.Join(methods, " or "))
		return failure{http.StatusMethodNotAllowed, "bad_method", cause}
	}
}

// anyOrigin lets any page call a route, which is safe for one that stores nothing and takes no cookie.
func anyOrigin(h handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		header := w.Header()
		header.Set("Access-Control-Allow-Origin", "*")
		if r.Method != http.MethodOptions {
			return h(w, r)
		}
		header.Set("Access-Control-Allow-Methods", "GET, POST, OPTIONS")
		header.Set("Access-Control-Allow-Headers", "Content-Type, *")
		header.Set("Access-Control-Max-Age", "86400")
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
}

func (s *server) gameOf(r *http.Request) (game.Game, error) {
	if g, ok := s.games[r.PathValue("slug")]; ok {
		return g, nil
	}
	_, err := games.Named(r.PathValue("slug"))
	return game.Game{}, failure{http.StatusNotFound, "unknown_game", err}
}

func health(w http.ResponseWriter, _ *http.Request) error {
	return send(w, http.StatusOK, map[string]bool{"ok": true})
}

func noRoute(_ http.ResponseWriter, r *http.Request) error {
	cause := fmt.Errorf("there is no route %s; /llms.txt lists them", wire.Quote(r.URL.Path))
	return failure{http.StatusNotFound, "not_found", cause}
}
