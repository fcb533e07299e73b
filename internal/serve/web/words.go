package web

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"strings"

	"github.com/playfield/playfield/internal/contest/words"
	"github.com/playfield/playfield/internal/play/playback"
	"github.com/playfield/playfield/internal/serve/gate"
)

// spoken is a model's answer as the viewer shows it. Prompts are left out, since the board shows the same.
type spoken struct {
	Seat      int          `json:"seat"`
	Number    int          `json:"number"`
	Frame     int          `json:"frame"` // the first after it was asked; past the last if no move followed
	Reasoning string       `json:"reasoning"`
	Reply     string       `json:"reply"`
	ToolCall  string       `json:"toolCall"`
	Trouble   string       `json:"trouble"`
	Moves     []spokenMove `json:"moves"`
}

type spokenMove struct {
	Frame  int    `json:"frame"` // the first that shows it
	Action string `json:"action"`
}

// serveWords gives the answers of the models that played a replay of a folder. There are none unless the replay is
// replays/ID.json, with transcripts/ID.jsonl beside it.
func (a *App) serveWords(w http.ResponseWriter, r *http.Request) error {
	answers, err := a.findWords(r.Context(), r.URL.Query().Get("replay"))
	if isOverload(err) {
		return err
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		problem := strings.ReplaceAll(err.Error(), a.folder.root.Name(), "")
		return sendJSON(w, map[string]string{"problem": strings.TrimLeft(problem, `/\`)})
	}
	return sendJSON(w, map[string]any{"answers": append([]spoken{}, answers...)})
}

func (a *App) findWords(ctx context.Context, source string) (found []spoken, err error) {
	name, isFile := strings.CutPrefix(source, "file:")
	dir, file, isKept := strings.Cut("/"+name, "/replays/")
	if !isFile || !isKept || a.folder.only != "" {
		return nil, nil
	}
	shown, err := a.findPlayback(ctx, source) // which refuses a hidden file
	if err != nil {
		return nil, err
	}
	results, err := a.folder.root.OpenRoot("." + dir)
	if err != nil {
		return nil, err
	}
	defer results.Close()
	err = a.work(ctx, gate.Kind{Name: "words"}, true, func(ctx context.Context) error {
		_, answers, err := words.Read(ctx, results, strings.TrimSuffix(file, ".json"), maxReplay)
		for _, answer := range answers {
			found = append(found, spokenOf(answer, shown))
		}
		return err
	})
	return found, err
}

func spokenOf(a *words.Answer, shown *playback.Playback) spoken {
	s := spoken{
		Seat: a.Seat, Number: a.Number, Frame: shown.FrameOf(a.After), Moves: []spokenMove{},
		Reasoning: a.Reasoning, Reply: a.Text, ToolCall: a.ToolCall, Trouble: a.Trouble,
	}
	for _, move := range a.Moves {
		s.Moves = append(s.Moves, spokenMove{shown.FrameOf(move.Index), move.Action})
	}
	return s
}
