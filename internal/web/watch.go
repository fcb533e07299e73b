package web

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/wire"
)

const (
	maxReplay = 32 << 20 // bytes
	maxReels  = 24       // kept ready
	bestTime  = 15 * time.Second
)

// shelf keeps the reels that were used last.
type shelf struct {
	mu    sync.Mutex
	reels []shelved // the latest last
}

type shelved struct {
	source string
	*reel
}

// use gives the reel of a source, after shelving r as that reel if there was none.
func (s *shelf) use(source string, r *reel) *reel {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.reels, func(kept shelved) bool { return kept.source == source }); i >= 0 {
		r = s.reels[i].reel
		s.reels = slices.Delete(s.reels, i, i+1)
	}
	if r != nil {
		s.reels = append(slices.Delete(s.reels, 0, max(0, len(s.reels)+1-maxReels)), shelved{source, r})
	}
	return r
}

// serveReel gives a reel's heading, or one chunk of its frames. A replay that cannot be shown is an
// answer like any other, since the page explains it.
func (a *App) serveReel(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	source := query.Get("replay")
	found, err := a.findReel(r.Context(), source)
	if err != nil {
		return sendProblem(w, err)
	}
	if !query.Has("chunk") {
		return sendHeading(w, source, found)
	}
	n, err := strconv.Atoi(query.Get("chunk"))
	if err != nil || n < 0 || n > found.Frames/chunkFrames {
		return failure{http.StatusBadRequest, fmt.Errorf("chunk: want a whole number from 0 to %d", found.Frames/chunkFrames)}
	}
	return sendJSON(w, map[string]any{"frames": found.chunk(n)})
}

func sendProblem(w http.ResponseWriter, err error) error {
	return sendJSON(w, map[string]string{"problem": err.Error()})
}

func sendHeading(w http.ResponseWriter, source string, r *reel) error {
	return sendJSON(w, struct {
		*reel
		Source string `json:"source"`
		Chunk  int    `json:"chunk"`
	}{r, source, chunkFrames})
}

// serveUpload makes a reel of a file that was dropped on the page. It is held in memory only.
func (a *App) serveUpload(w http.ResponseWriter, r *http.Request) error {
	var source string
	var made *reel
	err := a.readers.do(r.Context(), func(ctx context.Context) error {
		data, err := readReplay(r.Body)
		if err == nil {
			source = fmt.Sprintf("upload:%.12x", sha256.Sum256(data))
			made, err = reelOfFile(ctx, data)
		}
		return err
	})
	if err != nil {
		return sendProblem(w, err)
	}
	return sendHeading(w, source, a.reels.use(source, made))
}

func readReplay(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxReplay+1))
	if err == nil && len(data) > maxReplay {
		err = fmt.Errorf("larger than the viewer's limit of %d MiB", maxReplay>>20)
	}
	return data, err
}

// reelOfFile reads a replay of ours, or of any kind that a page imports.
func reelOfFile(ctx context.Context, data []byte) (*reel, error) {
	data, err := files.DecodeText(data)
	if err != nil {
		return nil, err
	}
	for _, g := range games.All() {
		if p := pageOf(g); p.Import != nil {
			if r, err := p.Import(data); r != nil || err != nil {
				return r, err
			}
		}
	}
	record, err := replay.Parse(data)
	if err != nil {
		return nil, err
	}
	return reelOf(ctx, record)
}

// findReel knows these sources: game:ID, a finished game; best:ID, the same game played by best;
// poster:GAME; file:PATH, in a viewer's folder; and upload:HASH.
func (a *App) findReel(ctx context.Context, source string) (r *reel, err error) {
	kind, name, _ := strings.Cut(source, ":")
	workers := a.readers
	if kind == "best" {
		workers = a.solvers
	} else if kind == "file" && a.folder != nil {
		source += a.folder.stamp(name)
	}
	if r = a.reels.use(source, nil); r != nil {
		return r, nil
	}
	err = workers.do(ctx, func(ctx context.Context) (err error) {
		r, err = a.makeReel(ctx, kind, name)
		return err
	})
	if err != nil {
		return nil, err
	}
	return a.reels.use(source, r), nil
}

func (a *App) makeReel(ctx context.Context, kind, name string) (*reel, error) {
	switch {
	case kind == "upload":
		return nil, errors.New("the server no longer holds that file; drop it on the page again")
	case kind == "file" && a.folder != nil:
		return a.folder.reel(ctx, name)
	case kind == "poster":
		return posterReel(ctx, name)
	case kind != "game" && kind != "best" || a.store == nil:
		return nil, fmt.Errorf("there is no replay %s", wire.Quote(kind+":"+name))
	}
	data, err := a.store.Replay(ctx, name)
	if err != nil {
		return nil, err
	}
	record, err := replay.Parse(data)
	if err != nil {
		return nil, err
	}
	if kind == "game" {
		return reelOf(ctx, record)
	}
	for seat, agent := range record.Agents {
		if agent == person {
			record.Agents[seat] = "best"
		}
	}
	return exhibit(ctx, record, maxActions)
}

func posterReel(ctx context.Context, name string) (*reel, error) {
	p, err := pageNamed(name)
	if err != nil {
		return nil, err
	}
	record, run, err := replay.Begin(ctx, p.game, game.Setup{Seed: p.Poster.Seed, Options: []byte(p.Poster.Options)})
	if err != nil {
		return nil, err
	}
	record.Agents = slices.Repeat([]string{cmp.Or(p.Poster.Player, "greedy")}, run.State.Shape().Seats)
	return exhibit(ctx, record, cmp.Or(p.Poster.Actions, 12))
}

// exhibit has a replay's agents, all built in, play its game afresh for up to so many actions.
func exhibit(ctx context.Context, record *replay.Replay, actions int) (*reel, error) {
	g, err := games.Version(record.Game, record.Version)
	if err != nil {
		return nil, err
	}
	t := &table{page: pageOf(g), ledger: ledger{Replay: record}}
	if t.run, err = record.Start(ctx, g); err != nil {
		return nil, err
	}
	record.Actions, err = nil, t.seat()
	began := time.Now()
	for err == nil && !t.over() && t.run.Actions < actions && time.Since(began) < bestTime {
		t.steps = t.steps[:0]
		err = cmp.Or(ctx.Err(), t.apply(t.run.Ask(t.bots[t.run.State.Turn()])))
	}
	if err != nil {
		return nil, err
	}
	record.Finish(t.run, replay.EndOf(t.run))
	r, err := reelOf(ctx, record)
	if err == nil && !t.over() && t.run.Actions < actions {
		r.Warning = fmt.Sprintf("This is as far as it got in %v of thought.", bestTime)
	}
	return r, err
}
