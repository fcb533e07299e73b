package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/playback"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/gate"
)

const (
	maxReplay     = 32 << 20 // bytes
	maxPlaybacks  = 256      // held in memory
	playbackBytes = 256 << 20
	watchTime     = 10 * time.Minute // without a request, after which a playback is among the first to go
)

// newPosters gives, by game, a function that makes the home page's playback once. That work skips the gate, since
// a caller can neither choose it nor have it done twice.
func newPosters(pageOf page.Finder) map[string]func() (*playback.Playback, error) {
	posters := map[string]func() (*playback.Playback, error){}
	for _, g := range games.All() {
		posters[g.Name] = sync.OnceValues(func() (*playback.Playback, error) {
			return playback.Poster(context.Background(), pageOf, g)
		})
	}
	return posters
}

// servePlayback gives a playback's heading, which is all of it but the frames, or one chunk of its frames.
func (a *App) servePlayback(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	source := query.Get("replay")
	found, err := a.findPlayback(r.Context(), source)
	if err != nil || !query.Has("chunk") {
		return sendHeading(w, source, found, err)
	}
	last := found.LastChunk()
	n, err := strconv.Atoi(query.Get("chunk"))
	if err != nil || n < 0 || n > last {
		return failure{http.StatusBadRequest, fmt.Errorf("chunk: want a whole number from 0 to %d", last)}
	}
	var frames []json.RawMessage
	err = a.work(r.Context(), gate.Kind{Name: "frames"}, false, func(ctx context.Context) (err error) {
		frames, err = found.ChunkAt(ctx, n)
		return err
	})
	if err != nil {
		return err
	}
	return sendJSON(w, map[string]any{"frames": frames})
}

// serveUpload makes a playback of a file that was dropped on the page. It is held in memory only.
func (a *App) serveUpload(w http.ResponseWriter, r *http.Request) error {
	data, share, err := a.gate.ReadBody(w, r, maxReplay)
	defer share.Release()
	if err != nil {
		return sendHeading(w, "", nil, err)
	}
	source := fmt.Sprintf("upload:%.12x", sha256.Sum256(data))
	made, err := a.makePlayback(r.Context(), data, nil)
	if err == nil {
		made = a.playbacks.Keep(gate.ClientOf(r.Context()), source, made, made.Bytes, gate.InUse)
	}
	return sendHeading(w, source, made, err)
}

// sendHeading sends a playback's heading, or the reason why there is none. A replay that cannot be shown gets
// status 200, since the page shows the reason. Only an overloaded server is an HTTP error.
func sendHeading(w http.ResponseWriter, source string, p *playback.Playback, problem error) error {
	if isOverload(problem) {
		return problem
	} else if problem != nil {
		return sendJSON(w, map[string]string{"problem": problem.Error()})
	}
	return sendJSON(w, p.Heading(source))
}

// findPlayback knows these sources: game:ID, a finished game; best:ID, the same game played by best;
// poster:GAME; file:PATH, in a viewer's folder; arena:ID; and upload:HASH.
func (a *App) findPlayback(ctx context.Context, source string) (p *playback.Playback, err error) {
	kind, name, _ := strings.Cut(source, ":")
	key := source
	if kind == "file" && a.folder != nil {
		key += a.folder.stamp(name)
	}
	if kind == "arena" && a.arena != nil {
		return a.arenaPlayback(ctx, source, name)
	}
	if cached, ok := a.playbacks.Get(key); ok {
		return cached, nil
	}
	switch {
	case kind == "poster" && a.posters[name] != nil:
		return a.posters[name]()
	case kind == "upload":
		err = errors.New("the server no longer holds that file; drop it on the page again")
	case kind == "file" && a.folder != nil:
		p, err = a.filePlayback(ctx, name)
	case (kind == "game" || kind == "best") && a.store != nil:
		p, err = a.keptPlayback(ctx, name, kind == "best")
	default:
		err = fmt.Errorf("there is no replay %s", wire.Quote(source))
	}
	if err != nil {
		return nil, err
	}
	return a.playbacks.Keep(gate.ClientOf(ctx), key, p, p.Bytes, gate.InUse), nil
}

func (a *App) filePlayback(ctx context.Context, name string) (p *playback.Playback, err error) {
	file, err := a.folder.open(name)
	var info fs.FileInfo
	if err == nil {
		defer file.Close()
		info, err = file.Stat()
	}
	if err == nil {
		p, err = a.readPlayback(ctx, file, info.Size(), nil)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

func (a *App) keptPlayback(ctx context.Context, id string, byBest bool) (*playback.Playback, error) {
	data, err := a.store.Replay(ctx, id)
	if err != nil {
		return nil, err
	}
	var rematch *outcome.Record
	if byBest {
		rematch, err = a.store.Get(ctx, id)
	}
	if err != nil {
		return nil, err
	}
	return a.readPlayback(ctx, bytes.NewReader(data), int64(len(data)), rematch)
}

// readPlayback is [App.makePlayback] for a file that the server has.
func (a *App) readPlayback(
	ctx context.Context, file io.Reader, size int64, rematch *outcome.Record,
) (*playback.Playback, error) {
	data, share, err := a.gate.Inputs.Read(ctx, gate.Input{Reader: file, Size: size, Limit: maxReplay})
	defer share.Release()
	if err != nil {
		return nil, err
	}
	return a.makePlayback(ctx, data, rematch)
}

// makePlayback plays a replay again. Given the game's record, it has best play the game afresh.
func (a *App) makePlayback(ctx context.Context, data []byte, rematch *outcome.Record) (*playback.Playback, error) {
	var p *playback.Playback
	heavy := rematch != nil || len(data) > live.LightInput
	err := a.work(ctx, gate.Kind{Name: "playback"}, heavy, func(ctx context.Context) error {
		text, err := files.DecodeText(data)
		switch {
		case err != nil:
		case rematch != nil:
			var played *replay.Replay
			played, err = playback.Rematch(ctx, a.pages, text, rematch.Seats[len(rematch.Seats)-1].Player, page.BestTime)
			if err == nil {
				p, err = playback.Of(ctx, a.pages, played)
			}
		default:
			p, err = playback.Parse(ctx, a.pages, text)
		}
		return err
	})
	return p, err
}
