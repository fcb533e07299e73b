// Package playback makes a replay ready to watch: a page's frames, any of which can be had quickly.
package playback

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	maxChunkFrames = 120     // sent at a time
	chunkBytes     = 2 << 20 // about; a large level has fewer frames to a chunk
	parsedSize     = 4       // bytes of memory that are kept for each of JSON, about
	graphPoints    = 400
)

// Playback is one game to watch. It never changes once made.
type Playback struct {
	Game    string          `json:"game"`
	Title   string          `json:"title"`
	Seed    *uint64         `json:"seed"` // nil if the file does not say
	Options json.RawMessage `json:"options"`
	Agents  []string        `json:"agents"`
	End     replay.End      `json:"end"`
	Scene   any             `json:"scene"`
	Rate    int             `json:"rate"` // frames a second; 0 for a game that waits for moves
	Frames  int             `json:"frames"`
	Graph   [][]int         `json:"graph"` // the scores at evenly spaced frames, from the first to the last
	Warning string          `json:"warning,omitempty"`
	Chunk   int             `json:"chunk"` // frames in each

	Bytes int `json:"-"` // of memory, about

	from   func(ctx context.Context, first int) iter.Seq[page.Frame]
	starts []int32 // by action of the replay, the first frame that shows it
}

// FrameOf gives the first frame that shows an action of the replay, counted from 0. Past the actions it is Frames.
func (p *Playback) FrameOf(action int) int {
	if action >= len(p.starts) {
		return p.Frames
	}
	return int(p.starts[action])
}

// Heading is all of it but the frames, as JSON for a page, which asks for those by the source.
func (p *Playback) Heading(source string) any {
	return struct {
		*Playback
		Source string `json:"source"`
	}{p, source}
}

// LastChunk is the highest number that [Playback.ChunkAt] takes.
func (p *Playback) LastChunk() int { return (p.Frames - 1) / p.Chunk }

// ChunkAt gives the frames from n × Chunk on.
func (p *Playback) ChunkAt(ctx context.Context, n int) (frames []json.RawMessage, err error) {
	for f := range p.from(ctx, n*p.Chunk) {
		frames = append(frames, wire.Marshal(f))
		if len(frames) == p.Chunk {
			break
		}
	}
	return frames, ctx.Err()
}

func chunkFrames(typical page.Frame) int {
	return min(maxChunkFrames, chunkBytes/len(wire.Marshal(typical))+1)
}

// agentsOf gives each seat a name, whatever a file holds.
func agentsOf(names []string, seats int) []string {
	agents := make([]string, seats)
	for seat := range agents {
		agents[seat] = fmt.Sprint("seat ", seat)
		if seat < len(names) && names[seat] != "" {
			agents[seat] = fmt.Sprintf("%.100s", names[seat])
		}
	}
	return agents
}

// graphFrames lists the frames that the graph is drawn through.
func graphFrames(frames int) []int {
	picks := make([]int, min(frames, graphPoints))
	for i := range picks {
		picks[i] = i * (frames - 1) / max(1, len(picks)-1)
	}
	return picks
}

// Parse reads the UTF-8 text of a replay of ours, or of any kind that a page imports.
func Parse(ctx context.Context, pages page.Finder, text []byte) (*Playback, error) {
	for _, g := range games.All() {
		p := pages(g)
		if p.Import == nil {
			continue
		}
		imported, err := p.Import(text)
		if err != nil {
			return nil, err
		}
		if imported != nil {
			return ofImport(p, imported, len(text)), nil
		}
	}
	record, err := replay.Parse(text)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return Of(ctx, pages, record)
}

// ofImport shows the pictures of a file of some size as they are.
func ofImport(p *page.Page, imported *page.Imported, size int) *Playback {
	frames := imported.Frames
	made := &Playback{
		Game: p.Game.Name, Title: p.Game.Title, Agents: agentsOf(imported.Agents, len(frames[0].Scores)),
		End: replay.Ended, Scene: imported.Scene, Rate: p.Rate,
		Frames: len(frames), Chunk: chunkFrames(frames[0]), Bytes: parsedSize * size,
		from: func(_ context.Context, first int) iter.Seq[page.Frame] { return slices.Values(frames[first:]) },
	}
	for _, n := range graphFrames(len(frames)) {
		made.Graph = append(made.Graph, frames[n].Scores)
	}
	return made
}

// Of plays a replay through. One that stops fitting its game is shown as far as it goes.
func Of(ctx context.Context, pages page.Finder, record *replay.Replay) (*Playback, error) {
	g, err := games.Version(record.Game, record.Version)
	if err != nil {
		return nil, err
	}
	p, shown := pages(g), *record
	if p.Unfoldable != nil {
		shown.Options = p.Unfoldable(record.Options)
	}
	t, err := table.Load(ctx, &shown)
	if err != nil {
		return nil, err
	}
	first := t.First().Clone(nil)
	made := &Playback{
		Game: p.Game.Name, Title: p.Game.Title, Agents: agentsOf(record.Agents, t.Seats()),
		Seed: new(record.Seed), Options: record.Options, End: record.End,
		Scene: p.SceneOf(first), Chunk: chunkFrames(p.FrameOf(page.Moment{State: first})),
	}
	if p.Idle != nil {
		made.Rate = p.Rate
	}
	if p.CutOff != nil {
		made.Options = p.CutOff(record.Options, true) // as a link has them
	}
	line := &timeline{page: p, ends: []int32{0}}
	t.Run.State = &splitter{State: t.Run.State, timeline: line, ctx: ctx}
	for i := 0; err == nil && i < len(record.Actions); i++ {
		made.starts = append(made.starts, int32(len(line.ends)))
		err = t.Follow(ctx, record.Actions[i:i+1])
	}
	switch scores := replay.Scores(t.Run.State); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		made.Warning = "The replay stops early: " + err.Error()
	case !slices.Equal(scores, record.Scores):
		made.Warning = fmt.Sprintf("The file claims scores of %v, but its actions give %v.", record.Scores, scores)
	}
	line.endFrame()
	made.Frames, made.Graph, made.from = len(line.ends), line.index(ctx, first), line.from
	made.Bytes = line.bytes() + 4*cap(made.starts) + parsedSize*(len(record.Options)+len(record.Level))
	return made, ctx.Err()
}
