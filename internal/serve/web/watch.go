package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/rules/wire"
)

const maxReplay = 32 << 20 // bytes

// serveReel gives a reel's heading, or one chunk of its frames.
func (a *App) serveReel(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	source := query.Get("replay")
	found, err := a.findReel(r.Context(), source)
	if err != nil || !query.Has("chunk") {
		return sendHeading(w, source, found, err)
	}
	last := (found.Frames - 1) / found.Chunk
	n, err := strconv.Atoi(query.Get("chunk"))
	if err != nil || n < 0 || n > last {
		return failure{http.StatusBadRequest, fmt.Errorf("chunk: want a whole number from 0 to %d", last)}
	}
	frames, err := work(r.Context(), func(ctx context.Context) ([]json.RawMessage, error) { return found.chunk(ctx, n) })
	if err != nil {
		return err
	}
	return sendJSON(w, map[string]any{"frames": frames})
}

// serveUpload makes a reel of a file that was dropped on the page. It is held in memory only.
func (a *App) serveUpload(w http.ResponseWriter, r *http.Request) error {
	sum := sha256.New()
	made, err := a.readReel(r.Context(), io.TeeReader(r.Body, sum), false)
	source := fmt.Sprintf("upload:%.12x", sum.Sum(nil))
	if err == nil {
		made = a.reels.use(source, made)
	}
	return sendHeading(w, source, made, err)
}

// sendHeading tells of a reel, or of why there is none. A replay that cannot be shown is an answer
// like any other, since the page explains it.
func sendHeading(w http.ResponseWriter, source string, r *reel, problem error) error {
	if turnedAway(problem) {
		return problem
	} else if problem != nil {
		return sendJSON(w, map[string]string{"problem": problem.Error()})
	}
	return sendJSON(w, struct {
		*reel
		Source string `json:"source"`
	}{r, source})
}

// findReel knows these sources: game:ID, a finished game; best:ID, the same game played by best;
// poster:GAME; file:PATH, in a viewer's folder; and upload:HASH.
func (a *App) findReel(ctx context.Context, source string) (r *reel, err error) {
	kind, name, _ := strings.Cut(source, ":")
	key := source
	if kind == "file" && a.folder != nil {
		key += a.folder.stamp(name)
	}
	r = a.reels.use(key, nil)
	if r != nil {
		return r, nil
	}
	switch {
	case kind == "poster" && a.posters[name] != nil:
		return a.posters[name]()
	case kind == "upload":
		err = errors.New("the server no longer holds that file; drop it on the page again")
	case kind == "file" && a.folder != nil:
		r, err = a.fileReel(ctx, name)
	case (kind == "game" || kind == "best") && a.store != nil:
		r, err = a.keptReel(ctx, name, kind == "best")
	default:
		err = fmt.Errorf("there is no replay %s", wire.Quote(source))
	}
	if err != nil {
		return nil, err
	}
	return a.reels.use(key, r), nil
}

func (a *App) fileReel(ctx context.Context, name string) (r *reel, err error) {
	file, err := a.folder.open(name)
	if err == nil {
		defer file.Close()
		r, err = a.readReel(ctx, file, false)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r, nil
}

func (a *App) keptReel(ctx context.Context, id string, byBest bool) (*reel, error) {
	data, err := a.store.Replay(ctx, id)
	if err != nil {
		return nil, err
	}
	return a.readReel(ctx, bytes.NewReader(data), byBest)
}

// readReel reads before it goes to the gate, so that a slow sender holds no core.
func (a *App) readReel(ctx context.Context, file io.Reader, byBest bool) (*reel, error) {
	held := share{quota: &a.inputs}
	defer held.release()
	data, err := held.read(file, maxReplay)
	if err != nil {
		return nil, err
	}
	return work(ctx, heavyIf(byBest || len(data) > lightInput, func(ctx context.Context) (*reel, error) {
		if byBest {
			return bestReel(ctx, data)
		}
		return reelOfFile(ctx, data)
	}))
}
