package web

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/wispbind"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	tinySim = `{"cols": 2, "rows": 1, "num_players": 1, "max_ticks": 1, "frames": [
{"tick": 0, "grid": [".."], "balls": [{"x": 1.0, "y": 0.5, "c": -1}], "players": [{"x": 1.0, "y": 0.5, "id": 0}], "scores": {"0": 0}},
{"tick": 1, "grid": [".0"], "balls": [{"x": 1.5, "y": 0.5, "c": 0}], "players": [{"x": 1.0, "y": 0.5, "id": 0}], "scores": {"0": 1}}],
"names": ["keeper"], "winner": 0, "final_scores": {"0": 1}}`
	shortRun = `{"format": 1, "game": "wispbind", "version": 1, "seed": 7, "options": {}, "agents": [], "scores": [0], "end": "unfinished",
"digest": "", "actions": [{"type": "start"}, {"type": "tick", "dir": 1, "count": 50}]}`
)

func TestAnyChunkIsWhatPlayingThroughGives(t *testing.T) {
	tweak(t, "wispbind", func(p *page) {
		p.View = func(m moment) any {
			for _, a := range m.Steps {
				_ = m.Before.Step(a)
			}
			if m.Before != nil && !slices.Equal(m.Before.Fingerprint(nil), m.State.Fingerprint(nil)) {
				t.Error("the steps do not lead from the state before")
			}
			return m.State.Observe(0)
		}
	})
	record, run, err := replay.Begin(t.Context(), wispbind.Game(), game.Setup{Seed: 7, Options: []byte(`{"stages": 1}`)})
	if err != nil {
		t.Fatal(err)
	}
	record.Agents = []string{"best"}
	tb, err := tableOf(t.Context(), record)
	if err != nil {
		t.Fatal(err)
	}
	r, err := tb.exhibit(t.Context(), func() bool { return false })
	if err != nil || r.Warning != "" {
		t.Fatal(r, err)
	}
	want := []frame{{run.State.Observe(0), []int{0}}}
	if err := record.Apply(run, func() { want = append(want, frame{run.State.Observe(0), scoresOf(run.State)}) }); err != nil {
		t.Fatal(err)
	}
	var got []json.RawMessage
	for n := (r.Frames - 1) / r.Chunk; n >= 0; n-- {
		frames, _ := r.chunk(t.Context(), n)
		got = append(frames, got...)
	}
	if len(want) < 3*r.Chunk || string(wire.Marshal(got)) != string(wire.Marshal(want)) {
		t.Errorf("the %d frames are not the %d of the game", len(got), len(want))
	}
	if last := r.Graph[len(r.Graph)-1]; len(r.Graph) != graphPoints || last[0] != run.State.Score(0) {
		t.Errorf("the graph has %d points and ends at %v", len(r.Graph), last)
	}
}

func TestFilesThatTheViewerIsGiven(t *testing.T) {
	edit := func(text, old, with string) string { return strings.Replace(text, old, with, 1) }
	for _, test := range []struct {
		file   string
		frames int
		says   string
	}{
		{shortRun, 52, ""},
		{"\ufeff" + strings.ReplaceAll(tinySim, "\n", "\r\n"), 2, ""},
		{edit(shortRun, `"scores": [0]`, `"scores": [9]`), 52, "claims scores of [9]"},
		{edit(shortRun, `50}`, `50}, {"type": "start"}`), 52, "stops early: actions[2]"},
		{edit(shortRun, "wispbind", "chess"), 0, `no game is called "chess"`},
		{edit(tinySim, `".0"`, `".1"`), 0, `frames[1].grid[0]: found ".1"`},
		{edit(tinySim, `"c": 0`, `"c": 4`), 0, "frames[1].balls[0].c: found 4"},
		{edit(tinySim, `"x": 1.5`, `"x": "far"`), 0, "frames.balls.x: found string"},
		{edit(tinySim, `"rows": 1`, `"rows": 2`), 0, "frames[0]: want 2 rows"},
		{tinySim[:100], 0, "not JSON: it stops short"},
		{"[]", 0, "not a Playfield replay"},
	} {
		r, err := reelOfFile(t.Context(), []byte(test.file))
		if err != nil {
			r = &reel{Warning: err.Error()}
		}
		if r.Frames != test.frames || !strings.Contains(r.Warning, test.says) || test.says == "" && r.Warning != "" {
			t.Errorf("got %d frames and %q, want %d and %q", r.Frames, r.Warning, test.frames, test.says)
		}
	}
}
