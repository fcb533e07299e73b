package web

import (
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/gate"
)

// seedOfDay is the date in UTC as a number, such as 20270131, so that it is the same on every server.
func seedOfDay(now time.Time) int {
	year, month, day := now.UTC().Date()
	return year*10000 + int(month)*100 + day
}

// serveHome reads the lists once for all who ask meanwhile, so that a flood of them does not hold up the store.
func (a *App) serveHome(w http.ResponseWriter, _ *http.Request) error {
	home, err, _ := a.homes.Do("", a.readHome)
	if err != nil {
		return err
	}
	return sendJSON(w, home)
}

func (a *App) readHome() (any, error) {
	type entry struct {
		Name        string `json:"name"`
		Title       string `json:"title"`
		Description string `json:"description"`
		Editor      bool   `json:"editor"`
	}
	list := []entry{}
	for _, g := range games.All() {
		if pages.Has(g.Name, "page.js") {
			list = append(list, entry{g.Name, g.Title, g.Description, pages.Has(g.Name, "editor.js")})
		}
	}
	bests, err := a.store.Bests(a.ctx, 200)
	if err != nil {
		return nil, err
	}
	recent, err := a.store.Recent(a.ctx, 8)
	if err != nil {
		return nil, err
	}
	return map[string]any{
		"games": list, "today": seedOfDay(time.Now()), "bests": a.listed(bests), "recent": a.listed(recent),
	}, nil
}

// score is a finished game as the home page lists it.
type score struct {
	ID       string    `json:"id"`
	Game     string    `json:"game"`
	Variant  string    `json:"variant"` // the options in words
	Seed     uint64    `json:"seed"`
	Score    int       `json:"score"`
	Assisted bool      `json:"assisted"`
	At       time.Time `json:"at"`
}

func (a *App) listed(records []outcome.Record) []score {
	scores := make([]score, len(records))
	for i, r := range records {
		scores[i] = score{r.ID, r.Game, a.label(r), r.Seed, r.Score(), r.Assisted, r.At}
	}
	return scores
}

// label words all that a game's score is filed under.
func (a *App) label(r outcome.Record) string {
	if former := wire.Parse(r.Options, "").Field(store.UnknownOptions); former.Present() {
		return former.Text(0, len(r.Options))
	}
	words := page.ListOptions(r.Options)
	if g, err := games.Version(r.Game, r.Rules); err == nil {
		words = a.pages(g).LabelOf(r.Options)
	}
	if newest, _ := games.Named(r.Game); newest.Version != r.Rules {
		words += fmt.Sprint(", rules ", r.Rules)
	}
	if r.Abandoned() {
		words += ", abandoned"
	}
	return strings.TrimPrefix(words, ", ")
}

// serveReplay gives a finished game as a file.
func (a *App) serveReplay(w http.ResponseWriter, r *http.Request) error {
	data, err := a.store.Replay(r.Context(), r.PathValue("id"))
	if errors.Is(err, store.ErrNotFound) {
		return failure{http.StatusNotFound, err}
	} else if err != nil {
		return err
	}
	var record *replay.Replay
	err = a.work(r.Context(), gate.Kind{Name: "download"}, len(data) > live.LightInput, func(context.Context) (err error) {
		record, err = replay.Parse(data)
		return err
	})
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%s-%d.json", record.Game, record.Seed)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return sendJSON(w, record)
}
