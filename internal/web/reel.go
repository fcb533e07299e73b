package web

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/replay"
)

const (
	chunkFrames = 120       // sent at a time
	maxSteps    = 4_000_000 // in a reel
	maxKeys     = 512       // states kept to seek from
	graphPoints = 400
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

	// cut gives the frames from one number up to another.
	cut func(from, to int) []frame
}

// chunk gives the frames from n × chunkFrames on.
func (r *reel) chunk(n int) []frame {
	return r.cut(min(n*chunkFrames, r.Frames), min((n+1)*chunkFrames, r.Frames))
}

// agentsOf gives each seat a name, whatever a file holds.
func agentsOf(names []string, seats int) []string {
	agents := make([]string, seats)
	for seat := range agents {
		if agents[seat] = fmt.Sprint("seat ", seat); seat < len(names) && names[seat] != "" {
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

// film is a game as single steps, divided into frames.
type film struct {
	page   *page
	steps  []game.Action
	ends   []int32      // by frame, the steps taken
	keys   []game.State // at every stride-th frame
	stride int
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
		Agents: agentsOf(record.Agents, first.Shape().Seats),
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
	r.Frames, r.Graph, r.cut = len(c.ends), c.index(first), c.cut
	return r, nil
}

// camera is a state that films the steps taken on it.
type camera struct {
	game.State
	*film
	ctx  context.Context
	idle game.Move // the clock's, as the frame began
}

func (c *camera) Step(a game.Action) (err error) {
	if len(c.steps) >= maxSteps || c.ctx.Err() != nil {
		return game.Refusal("too_long_to_show")
	}
	if c.page.Unfold == nil || !slices.Contains(c.Legal(nil), a) {
		return c.shoot(a)
	}
	c.page.Unfold(c.State, a, func(part game.Action) {
		if stepErr := c.shoot(part); err == nil {
			err = stepErr
		}
	})
	return err
}

// shoot takes a step. A frame ends once every seat has moved, but holds as many idle steps as a tick of the clock.
func (c *camera) shoot(a game.Action) error {
	if c.open() == 0 {
		c.idle, _ = c.page.idle(c.State)
	}
	if err := c.State.Step(a); err != nil {
		return err
	}
	c.steps = append(c.steps, a)
	if c.Turn() == 0 && (a != c.idle.Action || c.open() >= c.idle.Count) {
		c.endFrame()
	}
	return nil
}

// open counts the steps that no frame holds yet.
func (f *film) open() int { return len(f.steps) - int(f.ends[len(f.ends)-1]) }

func (f *film) endFrame() {
	if f.open() > 0 {
		f.ends = append(f.ends, int32(len(f.steps)))
	}
}

// advance takes a state from the frame before n to n, and gives the steps.
func (f *film) advance(s game.State, n int) []game.Action {
	steps := f.steps[f.ends[n-1]:f.ends[n]]
	for _, a := range steps {
		_ = s.Step(a) // each was taken from this very state
	}
	return steps
}

// index keeps states to seek from, and gives the graph.
func (f *film) index(s game.State) (graph [][]int) {
	f.stride = max(chunkFrames, len(f.ends)/maxKeys+1)
	picks := graphFrames(len(f.ends))
	for n := range f.ends {
		if n > 0 {
			f.advance(s, n)
		}
		if n%f.stride == 0 {
			f.keys = append(f.keys, s.Clone(nil))
		}
		if n == picks[len(graph)] {
			graph = append(graph, scoresOf(s))
		}
	}
	return graph
}

func (f *film) cut(from, to int) []frame {
	key := max(from-1, 0) / f.stride
	m := moment{State: f.keys[key].Clone(nil)}
	frames := make([]frame, 0, to-from)
	for n := key * f.stride; n < to; n++ {
		if n > key*f.stride {
			m.Before = m.State.Clone(nil)
			m.Steps = f.advance(m.State, n)
		}
		if n >= from {
			frames = append(frames, f.page.frame(m))
		}
	}
	return frames
}
