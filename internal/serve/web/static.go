package web

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/serve/shell"
)

// mediaTypes is fixed because the system's own table may be wrong, and a browser then refuses a module.
var mediaTypes = map[string]string{
	".js":  "text/javascript; charset=utf-8",
	".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml",
}

func serveStatic(w http.ResponseWriter, r *http.Request) error {
	return serveEmbedded(w, r, strings.TrimPrefix(r.URL.Path, "/static/"))
}

func serveIcon(w http.ResponseWriter, r *http.Request) error {
	return serveEmbedded(w, r, "icon.svg")
}

func serveEmbedded(w http.ResponseWriter, r *http.Request, name string) error {
	data, err := pages.File(name)
	if err != nil {
		return failure{http.StatusNotFound, errors.New("there is no such file")}
	}
	if mediaType, known := mediaTypes[path.Ext(name)]; known {
		w.Header().Set("Content-Type", mediaType)
	}
	w.Header().Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(data)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	return nil
}

// screen is a [shell.Screen] at the root of a server.
type screen shell.Screen

func (s screen) send(w http.ResponseWriter, status int) error {
	s.Root = "/"
	html, err := shell.Screen(s).HTML()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = w.Write(html) // if the browser has gone there is no one to tell
	return nil
}

func (a *App) homeShell(w http.ResponseWriter, _ *http.Request) error {
	if a.arena != nil {
		return screen{Script: "arena", Title: "Arena"}.send(w, http.StatusOK)
	}
	return screen{Script: "home"}.send(w, http.StatusOK)
}

// gameShell serves a screen that needs one of a game's modules.
func gameShell(script, module string) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		g, err := games.Named(r.PathValue("slug"))
		if err == nil && !pages.Has(g.Name, module) {
			err = fmt.Errorf("%s has no such page", g.Title)
		}
		if err != nil {
			return screen{Title: "Not found", Problem: err.Error()}.send(w, http.StatusNotFound)
		}
		return screen{Script: script, Game: g.Name, Title: g.Title}.send(w, http.StatusOK)
	}
}

func (a *App) watchShell(w http.ResponseWriter, _ *http.Request) error {
	viewer := screen{Script: "watch", Title: "Replay", ViewerOnly: a.store == nil}
	return viewer.send(w, http.StatusOK)
}
