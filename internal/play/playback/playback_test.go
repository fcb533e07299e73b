package playback

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/wispbind"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

func TestAnyChunkIsWhatPlayingThroughGives(t *testing.T) {
	pages := page.Page{View: func(m page.Moment) any {
		for _, a := range m.Steps {
			_ = m.Before.Step(a)
		}
		if m.Before != nil && !slices.Equal(m.Before.Fingerprint(nil), m.State.Fingerprint(nil)) {
			t.Error("the steps do not lead from the state before")
		}
		return m.State.Observe(0)
	}}.For
	at, err := table.Open(t.Context(), wispbind.Game(), game.Setup{Seed: 7, Options: []byte(`{"stages": 1}`)})
	if err != nil {
		t.Fatal(err)
	}
	at.Record.Agents = []string{"best"}
	var want []page.Frame
	show := func(game.Action, int) {
		want = append(want, page.Frame{View: at.Run.State.Observe(0), Scores: replay.Scores(at.Run.State)})
	}
	show(0, 0)
	at.Stepped = show
	if err := at.PlayOut(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	p, err := Of(t.Context(), pages, at.Finish())
	if err != nil || p.Warning != "" {
		t.Fatal(p, err)
	}
	var got []json.RawMessage
	for n := (p.Frames - 1) / p.Chunk; n >= 0; n-- {
		frames, _ := p.ChunkAt(t.Context(), n)
		got = append(frames, got...)
	}
	if len(want) < 3*p.Chunk || string(wire.Marshal(got)) != string(wire.Marshal(want)) {
		t.Errorf("the %d frames are not the %d of the game", len(got), len(want))
	}
	if last := p.Graph[len(p.Graph)-1]; len(p.Graph) != graphPoints || last[0] != at.Run.State.Score(0) {
		t.Errorf("the graph has %d points and ends at %v", len(p.Graph), last)
	}
}
