// Package local plays the server's part for one browser, within that browser: it hosts live play, keeps games and
// answers the pages' requests. It knows nothing of JavaScript; cmd/wasm joins it to a worker.
package local

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/playback"
	"github.com/playfield/playfield/internal/rules/heed"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	// workTime bounds a piece of work. It is longer than a server's, since WebAssembly is slower and no one else waits.
	workTime = 40 * time.Second
	// slice is how long work runs before it lets the page's messages and the clock in.
	slice        = 30 * time.Millisecond
	maxPlaybacks = 8 // held in memory
)

// App is all that a page would ask of a server.
type App struct {
	shelf     shelf
	pages     page.Finder
	playbacks *lru.Cache[string, *playback.Playback] // by source
}

// New makes the app over a browser's storage.
func New(vault Vault, pages page.Finder) *App {
	playbacks, _ := lru.New[string, *playback.Playback](maxPlaybacks) // only a size under 1 fails
	return &App{shelf{vault, pages}, pages, playbacks}
}

// work runs a job so that it can be stopped, and does not hold up play.
func work(ctx context.Context, job func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, workTime)
	defer cancel()
	began := time.Now()
	err := job(heed.With(ctx, func() {
		if time.Since(began) > slice {
			time.Sleep(time.Millisecond) // the browser runs only while every goroutine waits
			began = time.Now()
		}
	}))
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("stopped after %v of work; ask for less", workTime)
	}
	return err
}

// Answer gives the JSON that the server would for one of its routes, such as "app/reel?replay=poster:wispbind". The
// body is nil unless a file is sent.
func (a *App) Answer(ctx context.Context, route string, body []byte) (text []byte, err error) {
	path, rawQuery, _ := strings.Cut(route, "?")
	query, err := url.ParseQuery(rawQuery)
	id, isReplay := strings.CutPrefix(path, "app/replays/")
	switch {
	case err != nil:
		return nil, err
	case path == "app/home":
		return a.shelf.lists()
	case isReplay:
		return a.shelf.replay(id)
	case path != "app/reel":
		return nil, fmt.Errorf("there is no route %s", wire.Quote(path))
	}
	err = work(ctx, func(ctx context.Context) (err error) {
		text, err = a.reel(ctx, query, body)
		return err
	})
	return text, err
}

// reel gives a playback's heading, or one chunk of its frames.
func (a *App) reel(ctx context.Context, query url.Values, upload []byte) ([]byte, error) {
	source := query.Get("replay")
	if upload != nil {
		source = fmt.Sprintf("upload:%.12x", sha256.Sum256(upload))
	}
	found, ok := a.playbacks.Get(source)
	if !ok {
		text, err := a.replayOf(ctx, source, upload)
		if err == nil {
			found, err = a.play(ctx, source, text)
		}
		if err != nil {
			return nil, err
		}
		a.playbacks.Add(source, found)
	}
	if !query.Has("chunk") {
		return wire.Marshal(found.Heading(source)), nil
	}
	n, err := strconv.Atoi(query.Get("chunk"))
	if err != nil || n < 0 || n > found.LastChunk() {
		return nil, fmt.Errorf("chunk: want a whole number from 0 to %d", found.LastChunk())
	}
	frames, err := found.ChunkAt(ctx, n)
	return wire.Marshal(map[string]any{"frames": frames}), err
}

func (a *App) play(ctx context.Context, source string, text []byte) (*playback.Playback, error) {
	name, isPoster := strings.CutPrefix(source, "poster:")
	if !isPoster {
		return playback.Parse(ctx, a.pages, text)
	}
	g, err := games.Named(name)
	if err != nil {
		return nil, err
	}
	return playback.Poster(ctx, a.pages, g)
}

// replayOf gives the text of a source. The last upload and the last rematch are stored, since the viewer is another
// page, with a worker of its own.
func (a *App) replayOf(ctx context.Context, source string, upload []byte) (text []byte, err error) {
	kind, id, _ := strings.Cut(source, ":")
	switch {
	case kind == "poster":
		return nil, nil
	case kind == "game":
		return a.shelf.replay(id)
	case upload != nil:
		text, err = files.DecodeText(upload)
	default:
		if last := a.shelf.last(kind, id); last != nil {
			return last, nil
		} else if kind == "upload" {
			return nil, errors.New("this browser no longer holds that file; drop it on the page again")
		} else if kind != "best" {
			return nil, fmt.Errorf("there is no replay %s", wire.Quote(source))
		}
		text, err = a.rematch(ctx, id)
	}
	if err == nil {
		_ = a.shelf.setLast(kind, id, text) // without storage, this page can still show it
	}
	return text, err
}

func (a *App) rematch(ctx context.Context, id string) ([]byte, error) {
	finished, err := a.shelf.finished(id)
	if err != nil {
		return nil, err
	}
	played, err := playback.Rematch(ctx, a.pages, finished.Replay, finished.Opponent, workTime*3/4)
	return wire.Marshal(played), err
}
