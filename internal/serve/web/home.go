package web

import (
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"time"

	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/gate"
	"github.com/playfield/playfield/internal/serve/shell"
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
	bests, err := a.store.Bests(a.ctx, 200)
	if err != nil {
		return nil, err
	}
	recent, err := a.store.Recent(a.ctx, 8)
	if err != nil {
		return nil, err
	}
	ranked := slices.DeleteFunc(a.listed(bests), func(l live.Listing) bool { return !l.Ranked() })
	return map[string]any{
		"games": shell.Games(), "today": seedOfDay(time.Now()), "bests": ranked, "recent": a.listed(recent),
	}, nil
}

func (a *App) listed(records []outcome.Record) []live.Listing {
	listings := make([]live.Listing, len(records))
	for i, r := range records {
		listings[i] = live.Listing{
			ID: r.ID, Game: r.Game, Variant: a.label(r), Seed: r.Seed, Score: r.Score(), Scores: r.Scores(), At: r.At,
			Assisted: r.Assisted, Abandoned: r.Abandoned(), Shared: len(r.Seats) > 1 && r.Seats[1].Name == live.Person,
		}
	}
	return listings
}

// label words all that a game's score is filed under.
func (a *App) label(r outcome.Record) string {
	if former := wire.Parse(r.Options, "").Field(store.UnknownOptions); former.Present() {
		return former.Text(0, len(r.Options))
	}
	return a.pages.Label(r.Game, r.Rules, r.Options)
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
