package api

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/contest/arena"
	"github.com/playfield/playfield/internal/rules/wire"
)

// keyCookie holds a key where the page's scripts cannot read it. Replacing the key therefore signs every browser out.
const (
	keyCookie  = "playfield_arena"
	cookieTime = 180 * 24 * time.Hour
)

var errBadKey = arena.Refusal{
	Reason:  arena.BadKey,
	Message: "the key is missing, wrong or replaced; a key is what joining gave you, and the host can give you a new one",
}

// callerOf goes by a request's Authorization header if it has one, and otherwise by its cookie.
func (s *arenaServer) callerOf(r *http.Request) (arena.Caller, error) {
	scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		key = ""
		if cookie, err := r.Cookie(keyCookie); err == nil {
			key = cookie.Value
		}
	}
	return s.identify(r, key)
}

func (s *arenaServer) identify(r *http.Request, key string) (arena.Caller, error) {
	if key == "" {
		return arena.Visitor, nil
	}
	return inTurn(s, r, func(ctx context.Context) (arena.Caller, error) { return s.arena.Identify(ctx, key) })
}

// authorOf is [arenaServer.callerOf] for what no visitor may do.
func (s *arenaServer) authorOf(r *http.Request) (arena.Caller, error) {
	caller, err := s.callerOf(r)
	if err == nil && caller == arena.Visitor {
		err = errBadKey
	}
	return caller, err
}

// setKey has the browser keep a key, or with none forget it.
func setKey(w http.ResponseWriter, r *http.Request, key string) {
	cookie := &http.Cookie{
		Name: keyCookie, Value: key, Path: arenaPath, MaxAge: int(cookieTime.Seconds()),
		HttpOnly: true, Secure: isSecure(r), SameSite: http.SameSiteStrictMode,
	}
	if key == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}

func (s *arenaServer) overview(w http.ResponseWriter, r *http.Request) error {
	caller, err := s.callerOf(r)
	if err != nil {
		return err
	}
	view := s.arena.View()
	answer := map[string]any{"you": caller, "frozen": view.Frozen, "thinkTime": view.ThinkTime.Seconds(), "closed": ""}
	if closed := arena.CheckOpen(view.State); closed != nil {
		answer["closed"] = closed.Error()
	}
	if !view.Deadline.IsZero() {
		answer["deadline"] = view.Deadline
	}
	var ladders []map[string]any
	for _, g := range games.All() {
		bots := view.Versions(func(v *arena.Version) bool { return v.Game == g.Name && v.Current && v.Owner != "" })
		ladders = append(ladders, map[string]any{
			"slug": g.Name, "name": g.Title, "description": g.Description, "solo": arena.Solo(g.Name), "bots": len(bots),
			"moveTime": float64(g.MoveMillis) / 1000,
		})
	}
	answer["games"] = ladders
	return send(w, http.StatusOK, answer)
}

// readFields reads a body that is an object of strings.
func (s *arenaServer) readFields(w http.ResponseWriter, r *http.Request, names ...string) (values []string, _ error) {
	err := s.readText(w, r, func(body []byte) error {
		if len(body) == 0 {
			return malformed("bad_request", errors.New("body: found none, want a JSON object"))
		}
		given := wire.Parse(body, "body").Object(names...)
		for _, name := range names {
			values = append(values, given.Field(name).Or("").Text(0, 1000))
		}
		if given.Err() != nil {
			return malformed("bad_request", given.Err())
		}
		return nil
	})
	return values, err
}

func (s *arenaServer) join(w http.ResponseWriter, r *http.Request) error {
	given, err := s.readFields(w, r, "name", "invite")
	if err != nil {
		return err
	}
	var author arena.Caller
	key, err := inTurn(s, r, func(ctx context.Context) (key string, err error) {
		author, key, err = s.arena.Join(ctx, given[0], given[1])
		return key, err
	})
	if err != nil {
		return err
	}
	return send(w, http.StatusCreated, map[string]any{"name": author, "key": key})
}

func (s *arenaServer) signIn(w http.ResponseWriter, r *http.Request) error {
	given, err := s.readFields(w, r, "key")
	if err != nil {
		return err
	}
	caller, err := s.identify(r, given[0])
	if err != nil {
		return err
	} else if caller == arena.Visitor {
		return errBadKey
	}
	setKey(w, r, strings.TrimSpace(given[0]))
	return send(w, http.StatusOK, map[string]any{"name": caller})
}

func signOut(w http.ResponseWriter, r *http.Request) error {
	setKey(w, r, "")
	return send(w, http.StatusOK, map[string]any{"ok": true})
}

func (s *arenaServer) invite(w http.ResponseWriter, r *http.Request) error {
	caller, err := s.authorOf(r)
	if err != nil {
		return err
	} else if caller != arena.Host {
		return arena.Refusal{Reason: arena.Forbidden, Message: "only the host may invite"}
	}
	code, err := s.arena.Invite(r.Context())
	if err != nil {
		return err
	}
	return send(w, http.StatusCreated, map[string]any{"invite": code})
}
