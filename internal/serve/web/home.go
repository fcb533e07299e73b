package web

import (
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"time"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/contest/store/scores"
	"github.com/playfield/playfield/internal/play/replay"
)

// seedOfDay is the date in UTC as a number, such as 20270131, so that it is the same on every server.
func seedOfDay(now time.Time) int {
	year, month, day := now.UTC().Date()
	return year*10000 + int(month)*100 + day
}

func (a *App) serveHome(w http.ResponseWriter, r *http.Request) error {
	type entry struct {
		Name        string `json:"name"`
		Title       string `json:"title"`
		Description string `json:"description"`
		Editor      bool   `json:"editor"`
	}
	list := []entry{}
	for _, g := range games.All() {
		if hasModule(g.Name, "page.js") {
			list = append(list, entry{g.Name, g.Title, g.Description, hasModule(g.Name, "editor.js")})
		}
	}
	bests, err := a.store.Bests(r.Context(), 200)
	if err != nil {
		return err
	}
	recent, err := a.store.Recent(r.Context(), 8)
	if err != nil {
		return err
	}
	return sendJSON(w, map[string]any{"games": list, "today": seedOfDay(time.Now()), "bests": bests, "recent": recent})
}

// serveReplay gives a finished game as a file.
func (a *App) serveReplay(w http.ResponseWriter, r *http.Request) error {
	data, err := a.store.Replay(r.Context(), r.PathValue("id"))
	if errors.Is(err, scores.ErrNotFound) {
		return failure{http.StatusNotFound, err}
	} else if err != nil {
		return err
	}
	record, err := work(r.Context(), heavyIf(len(data) > lightInput, func(context.Context) (*replay.Replay, error) { return replay.Parse(data) }))
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%s-%d.json", record.Game, record.Seed)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return sendJSON(w, record)
}
