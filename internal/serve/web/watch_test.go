package web

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/play/playback"
)

const (
	tinySim = `{"cols": 2, "rows": 1, "num_players": 1, "max_ticks": 1, "frames": [
{"tick": 0, "grid": [".."], "balls": [{"x": 1.0, "y": 0.5, "c": -1}], "players": [{"x": 1.0, "y": 0.5, "id": 0}], "scores": {"0": 0}},
{"tick": 1, "grid": [".0"], "balls": [{"x": 1.5, "y": 0.5, "c": 0}], "players": [{"x": 1.0, "y": 0.5, "id": 0}], "scores": {"0": 1}}],
"names": ["keeper"], "winner": 0, "final_scores": {"0": 1}}`
	shortRun = `{"format": 1, "game": "wispbind", "version": 1, "seed": 7, "options": {}, "agents": [], "scores": [0], "end": "unfinished",
"digest": "", "actions": [{"type": "start"}, {"type": "tick", "dir": 1, "count": 50}]}`
)

func TestFilesThatTheViewerIsGiven(t *testing.T) {
	h := newHost(t)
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
		{edit(tinySim, `"x": 1.5`, `"x": "far"`), 0, "frames.balls.x: found a string"},
		{edit(tinySim, `"rows": 1`, `"rows": 2`), 0, "frames[0]: want 2 rows"},
		{tinySim[:100], 0, "not JSON: it stops short"},
		{"[]", 0, "not a Playfield replay"},
	} {
		r, err := h.readPlayback(t.Context(), strings.NewReader(test.file), -1, nil)
		if err != nil {
			r = &playback.Playback{Warning: err.Error()}
		}
		if r.Frames != test.frames || !strings.Contains(r.Warning, test.says) || test.says == "" && r.Warning != "" {
			t.Errorf("got %d frames and %q, want %d and %q", r.Frames, r.Warning, test.frames, test.says)
		}
	}
}
