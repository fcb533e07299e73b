package api

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/playfield/playfield/internal/contest/arena"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/token"
	"github.com/playfield/playfield/internal/serve/gate"
)

const arenaPath = "/api/arena"

// arenaServer answers an arena's routes. Unlike the agent API's they take a cookie, so no other site may call them.
type arenaServer struct {
	*server
	arena    *arena.Arena
	forgery  *http.CrossOriginProtection
	log      *log.Logger
	warnings rate.Sometimes
}

// arenaRoute is one method of one path under arenaPath.
type arenaRoute struct {
	method, path string
	answer       handler
}

func (s *arenaServer) routes() []arenaRoute {
	return []arenaRoute{
		{"GET", "", s.overview},
		{"POST", "/accounts", s.join},
		{"POST", "/session", s.signIn},
		{"DELETE", "/session", signOut},
		{"POST", "/invites", s.invite},
		{"GET", "/{slug}/standings", s.standings},
		{"GET", "/{slug}/starter", s.starter},
		{"GET", "/{slug}/replays/{id}", s.replay},
		{"GET", "/{slug}/bots", s.ownBots},
		{"POST", "/{slug}/bots", s.upload},
		{"GET", "/{slug}/bots/{id}", s.withVersion(s.describe)},
		{"DELETE", "/{slug}/bots/{id}", s.withVersion(s.remove)},
		{"GET", "/{slug}/bots/{id}/games", s.withVersion(s.worstGames)},
		{"GET", "/{slug}/bots/{id}/source", s.withVersion(private(s.source))},
		{"GET", "/{slug}/bots/{id}/log", s.withVersion(private(s.botLog))},
	}
}

// NewArena serves an arena's routes, and the agent API. What goes wrong with the arena's store is logged.
func NewArena(key token.Key, load *gate.Gate, a *arena.Arena, logger *log.Logger) http.Handler {
	s := &arenaServer{
		server: newServer(key, load), arena: a, forgery: http.NewCrossOriginProtection(), log: logger,
		warnings: rate.Sometimes{Interval: time.Minute},
	}
	answers, methods := map[[2]string]handler{}, map[string][]string{}
	for _, route := range s.routes() {
		answers[[2]string{route.method, route.path}] = route.answer
		methods[route.path] = append(methods[route.path], route.method)
	}
	for path, allowed := range methods {
		s.route(arenaPath+path, only(s.guard(func(w http.ResponseWriter, r *http.Request) error {
			return answers[[2]string{strings.Replace(r.Method, "HEAD", "GET", 1), path}](w, r)
		}), allowed...))
	}
	return s.mux
}

// guard refuses what another site's page sends, and gives each error its status.
func (s *arenaServer) guard(h handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
		if s.forgery.Check(r) != nil {
			return failure{http.StatusForbidden, "forged", errors.New("only the arena's own page may send this")}
		}
		if err := h(w, r); err != nil {
			return s.failureOf(w.Header(), err)
		}
		return nil
	}
}

// inTurn uses the store for a request that anyone may send. Clients take turns at the gate, so that a flood holds up
// neither the others nor the ladder.
func inTurn[T any](s *arenaServer, r *http.Request, use func(context.Context) (T, error)) (result T, err error) {
	err = s.gate.Work(r.Context(), gate.Kind{Name: "arena"}, false, func(ctx context.Context) (err error) {
		result, err = use(ctx)
		return err
	})
	return result, err
}

var refusalStatus = map[arena.Reason]int{
	arena.BadRequest: http.StatusBadRequest, arena.BadBot: http.StatusBadRequest, arena.BadKey: http.StatusUnauthorized,
	arena.BadInvitation: http.StatusForbidden, arena.Forbidden: http.StatusForbidden, arena.Closed: http.StatusForbidden,
	arena.NotFound: http.StatusNotFound, arena.NameTaken: http.StatusConflict,
	arena.TooMany: http.StatusTooManyRequests, arena.TooFast: http.StatusTooManyRequests,
}

// failureOf keeps the store's own words from the caller, since they may name its place.
func (s *arenaServer) failureOf(header http.Header, err error) failure {
	if f, ok := errors.AsType[failure](err); ok {
		return f
	}
	refusal, refused := errors.AsType[arena.Refusal](err)
	switch refusal.Reason {
	case arena.BadKey:
		header.Set("WWW-Authenticate", "Bearer")
	case arena.TooFast:
		header.Set("Retry-After", fmt.Sprint(arena.UploadEvery.Seconds()))
	}
	switch {
	case refused:
		return failure{refusalStatus[refusal.Reason], string(refusal.Reason), err}
	case errors.Is(err, store.ErrNotFound):
		return errNoSuch
	case errors.Is(err, gate.ErrBusy), errors.Is(err, context.Canceled):
		return failure{http.StatusServiceUnavailable, "busy", gate.ErrBusy}
	}
	s.warnings.Do(func() { s.log.Printf("using the arena's database: %q", err) })
	if store.IsFull(err) {
		cause := errors.New("the arena's disk is full, so this was not stored; tell the host")
		return failure{http.StatusInsufficientStorage, "disk_full", cause}
	}
	cause := errors.New("the arena cannot use its database just now; try again, or tell the host")
	return failure{http.StatusServiceUnavailable, "unavailable", cause}
}

// errNoSuch is also the answer about what is another's, so that the two cannot be told apart.
var errNoSuch = failure{http.StatusNotFound, "not_found", errors.New("the arena has no such thing to show you")}
