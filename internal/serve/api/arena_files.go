package api

import (
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"strconv"

	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/agents/starter"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/arena"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/match"
)

// sendFile gives a file to save. A browser never shows it, whatever an author has put in it.
func sendFile(w http.ResponseWriter, name string, data []byte) error {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return sendAs(w, "application/octet-stream", data)
}

func sendAs(w http.ResponseWriter, mediaType string, data []byte) error {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(data) // if the caller has gone there is no one to tell
	return nil
}

func (s *arenaServer) starter(w http.ResponseWriter, r *http.Request) error {
	g, err := s.gameOf(r)
	if err != nil {
		return err
	}
	bot, err := starter.For(g.Name, "python")
	if err != nil {
		return errNoSuch
	}
	return sendFile(w, bot[0].Name, bot[0].Text())
}

func (s *arenaServer) source(w http.ResponseWriter, r asked) error {
	upload, err := inTurn(s, r.Request, func(ctx context.Context) ([]byte, error) {
		return s.arena.Source(ctx, r.version)
	})
	if err != nil {
		return err
	}
	extension := ".py"
	if bundle.IsZip(upload) {
		extension = ".zip"
	}
	return sendFile(w, fmt.Sprint(files.Name(r.version.Name), "-v", r.version.Number, extension), upload)
}

func (s *arenaServer) botLog(w http.ResponseWriter, r asked) error {
	text, err := inTurn(s, r.Request, func(ctx context.Context) ([]byte, error) { return s.arena.Log(ctx, r.version) })
	if err != nil {
		return err
	}
	return sendAs(w, "text/plain; charset=utf-8", text)
}

func (s *arenaServer) replay(w http.ResponseWriter, r *http.Request) error {
	g, err := s.gameOf(r)
	if err != nil {
		return err
	}
	text, err := inTurn(s, r, func(ctx context.Context) ([]byte, error) { return s.arena.Replay(ctx, idOf(r)) })
	if err != nil {
		return err
	}
	return sendFile(w, fmt.Sprint(g.Name, "-", idOf(r), ".json"), text)
}

// listedGame is a game as one version saw it.
type listedGame struct {
	ID    int64           `json:"id,string"`
	Score int             `json:"score"`
	Fault match.FaultKind `json:"fault,omitempty"`
	// In a game of two seats:
	Result  string `json:"result,omitempty"`
	Rival   string `json:"rival,omitempty"`
	Against *int   `json:"against,omitempty"`
}

var resultWords = map[outcome.Result]string{outcome.Lost: "lost", outcome.Drawn: "drawn", outcome.Won: "won"}

func (s *arenaServer) worstGames(w http.ResponseWriter, r asked) error {
	from, err := strconv.ParseUint(r.URL.Query().Get("from"), 10, 31)
	if err != nil && r.URL.Query().Has("from") {
		return malformed("bad_request", errors.New("from: want a whole number, 0 or more"))
	}
	seats, err := inTurn(s, r.Request, func(ctx context.Context) ([]store.Seat, error) {
		return s.arena.WorstGames(ctx, r.version, int(from))
	})
	if err != nil {
		return err
	}
	list := make([]listedGame, len(seats))
	for i, seat := range seats {
		list[i] = listedGame{ID: seat.Game, Score: seat.Score, Fault: seat.Fault}
		if rival := r.view.Version(seat.Rival); rival != nil {
			list[i].Result, list[i].Rival, list[i].Against = resultWords[seat.Result], rival.Label(), &seat.Against
		}
	}
	return send(w, http.StatusOK, map[string]any{"games": list, "more": len(list) == arena.GamesAtOnce})
}
