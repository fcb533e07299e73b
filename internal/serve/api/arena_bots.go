package api

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/arena"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
)

// uploadTime lets the largest upload through at half a megabit a second. The gate ends one that stalls.
const uploadTime = 150 * time.Second

// described is a version as a caller may see it.
type described struct {
	ID      int64        `json:"id,string"`
	Name    string       `json:"name"`
	Owner   string       `json:"owner"`
	Version int          `json:"version"`
	Label   string       `json:"label"`
	At      time.Time    `json:"at"`
	Status  store.Status `json:"status"`
	Games   int          `json:"games"` // all that it has played, whether or not they still count

	*outcome.Tally     // in a game of two seats
	*store.Figure      // its standing, or the last that it had
	Rank           int `json:"rank,omitempty"` // while it is in the standings

	Yours    bool        `json:"yours,omitempty"`
	Reason   string      `json:"reason,omitempty"`
	Warning  string      `json:"warning,omitempty"`
	Versions []described `json:"versions,omitempty"` // all of its bot's, newest first
}

func describeTo(caller arena.Caller, view *arena.View, v *arena.Version) described {
	d := described{
		ID: v.ID, Name: v.Name, Owner: v.Owner, Version: v.Number, Label: v.Label(), At: v.At, Status: v.Status,
		Games: v.Played(), Figure: v.Last, Yours: caller.Owns(v),
	}
	if !arena.Solo(v.Game) {
		d.Tally = &v.Tally
	}
	if s := view.Standing(v); s != nil {
		d.Figure, d.Rank = &s.Figure, s.Rank
	}
	if d.Yours {
		d.Reason, d.Warning = v.Reason, v.Warning
	}
	return d
}

func describeAll(caller arena.Caller, view *arena.View, versions []*arena.Version) []described {
	list := []described{}
	for _, v := range versions {
		list = append(list, describeTo(caller, view, v))
	}
	return list
}

func (s *arenaServer) standings(w http.ResponseWriter, r *http.Request) error {
	g, err := s.gameOf(r)
	if err != nil {
		return err
	}
	return send(w, http.StatusOK, map[string]any{"standings": s.arena.View().Standings(g.Name)})
}

func (s *arenaServer) ownBots(w http.ResponseWriter, r *http.Request) error {
	g, err := s.gameOf(r)
	if err != nil {
		return err
	}
	caller, err := s.authorOf(r)
	if err != nil {
		return err
	}
	view := s.arena.View()
	own := view.Versions(func(v *arena.Version) bool { return v.Game == g.Name && caller.Owns(v) })
	return send(w, http.StatusOK, map[string]any{"bots": describeAll(caller, view, own)})
}

// upload refuses all that it can before it reads the body.
func (s *arenaServer) upload(w http.ResponseWriter, r *http.Request) error {
	g, err := s.gameOf(r)
	if err != nil {
		return err
	}
	author, err := s.authorOf(r)
	if err == nil && r.ContentLength > bundle.MaxUpload {
		err = tooLarge(bundle.MaxUpload)
	}
	if err == nil {
		err = s.arena.Admit(author)
	}
	if err != nil {
		return err
	}
	connection, deadline := http.NewResponseController(w), time.Now().Add(uploadTime)
	_, _ = connection.SetReadDeadline(deadline), connection.SetWriteDeadline(deadline.Add(time.Minute))
	return s.readBody(w, r, bundle.MaxUpload, func(upload []byte) error {
		v, err := s.arena.Submit(r.Context(), author, g.Name, cmp.Or(r.URL.Query().Get("name"), "bot"), upload)
		if err != nil {
			return err
		}
		return send(w, http.StatusAccepted, describeTo(author, s.arena.View(), &arena.Version{Version: v}))
	})
}

// asked is a request about a version, which is in the view.
type asked struct {
	*http.Request
	caller  arena.Caller
	view    *arena.View
	version *arena.Version
}

type versionHandler func(http.ResponseWriter, asked) error

// idOf gives 0, which is nothing's, for a path with no number.
func idOf(r *http.Request) int64 {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return 0
	}
	return id
}

func (s *arenaServer) withVersion(h versionHandler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		g, err := s.gameOf(r)
		if err != nil {
			return err
		}
		caller, err := s.callerOf(r)
		if err != nil {
			return err
		}
		view := s.arena.View()
		v := view.Version(idOf(r))
		if v == nil || v.Game != g.Name {
			return errNoSuch
		}
		return h(w, asked{r, caller, view, v})
	}
}

// private is for what only a version's owner and the host may see.
func private(h versionHandler) versionHandler {
	return func(w http.ResponseWriter, r asked) error {
		if !r.caller.Owns(r.version) {
			return errNoSuch
		}
		return h(w, r)
	}
}

func (s *arenaServer) describe(w http.ResponseWriter, r asked) error {
	d := describeTo(r.caller, r.view, r.version)
	d.Versions = describeAll(r.caller, r.view, r.view.History(r.version))
	return send(w, http.StatusOK, d)
}

func (s *arenaServer) remove(w http.ResponseWriter, r asked) error {
	if r.caller == arena.Visitor {
		return errBadKey
	}
	removed, err := s.arena.Remove(r.Context(), r.caller, r.version, r.URL.Query().Get("versions") == "all")
	if err != nil {
		return err
	}
	return send(w, http.StatusOK, map[string]any{"removed": removed})
}
