package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	maxChunkFrames = 120     // sent at a time
	chunkBytes     = 2 << 20 // about; a large level has fewer frames to a chunk
	parsedSize     = 4       // bytes of memory that are kept for each of JSON, about
	graphPoints    = 400
)

// reel is a replay made ready to watch: any of its frames can be had quickly. It never changes once made.
type reel struct {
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

	from  func(ctx context.Context, first int) iter.Seq[frame]
	bytes int // of memory, about
}

// chunk gives the frames from n × Chunk on.
func (r *reel) chunk(ctx context.Context, n int) (frames []json.RawMessage, err error) {
	for f := range r.from(ctx, n*r.Chunk) {
		frames = append(frames, wire.Marshal(f))
		if len(frames) == r.Chunk {
			break
		}
	}
	return frames, ctx.Err()
}

func chunkFrames(typical frame) int {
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
	err = cmp.Or(err, ctx.Err())
	if err != nil {
		return nil, err
	}
	return reelOf(ctx, record)
}

// reelOf plays a replay through. One that stops fitting its game is shown as far as it goes.
func reelOf(ctx context.Context, record *replay.Replay) (*reel, error) {
	g, err := games.Version(record.Game, record.Version)
	if err != nil {
		return nil, err
	}
	run, err := record.Start(ctx, g)
	if err != nil {
		return nil, err
	}
	p, first := pageOf(g), run.State.Clone(nil)
	r := &reel{
		Game: g.Name, Title: g.Title, Seed: &record.Seed, Options: record.Options, End: record.End, Scene: p.scene(first),
		Agents: agentsOf(record.Agents, first.Shape().Seats), Chunk: chunkFrames(p.frame(moment{State: first})),
	}
	if p.Idle != nil {
		r.Rate = p.Rate
	}
	c := &camera{State: run.State, ctx: ctx, film: &film{page: p, ends: []int32{0}}}
	run.State = c
	if err := record.Apply(run, nil); ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		r.Warning = "The replay stops early: " + err.Error()
	} else if scores := scoresOf(c.State); !slices.Equal(scores, record.Scores) {
		r.Warning = fmt.Sprintf("The file claims scores of %v, but its actions give %v.", record.Scores, scores)
	}
	c.endFrame()
	r.Frames, r.Graph, r.from = len(c.ends), c.index(ctx, first), c.from
	r.bytes = c.bytes() + parsedSize*(len(record.Options)+len(record.Level))
	return r, ctx.Err()
}
