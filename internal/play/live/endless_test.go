package live_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/wispbind"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/playback"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
)

func TestAPersonsEndlessRunIsNeverCutOffAndVerifies(t *testing.T) {
	h, best := newHost(t), wispbind.Game().Best()
	c := h.open(pages.Of, wispbind.Game())
	c.send(`"type": "start", "seed": 7, "options": {"firstStage": 2}`)
	for range 20_010 {
		run := game.Run{State: c.last}
		c.send(`"type": "act", "action": %s`, c.last.FormatMove(run.Ask(best)))
	}
	c.send(`"type": "resign"`)
	text := h.kept[0].Replay.Text()
	record, err := replay.Parse(text)
	if err != nil || c.errors != nil || len(record.Actions) != 20_010 {
		t.Fatal(err, c.errors)
	}
	if differences, err := table.Verify(t.Context(), record); differences != nil || err != nil {
		t.Error(differences, err)
	}
	if filed := string(h.kept[0].Variant); filed != `{"firstStage":2}` {
		t.Errorf("it is filed under %s", filed)
	}
	rematch, err := playback.Rematch(t.Context(), pages.Of, text, "", time.Hour)
	if err != nil || string(rematch.Options) != `{"firstStage":2}` {
		t.Errorf("best plays without its cut-off: %v", err)
	}
	if part, err := playback.Rematch(t.Context(), pages.Of, text, "", -1); err == nil {
		t.Errorf("with no time to play, best gives a game that is %s", part.End)
	}
}

func TestAnEndlessRunThatWasSavedWithACutOffLosesIt(t *testing.T) {
	h := newHost(t)
	c := h.open(pages.Of, wispbind.Game())
	c.send(`"type": "start", "seed": 7`)
	c.send(`"type": "act", "action": {"type": "start"}`)
	c.Leave()
	before, after, found := bytes.Cut(h.saves[c.id], []byte(`"cutOff":0`))
	h.saves[c.id] = append(before, after...)
	id := c.id
	c.send(`"type": "start", "seed": 7, "resume": %q`, id)
	if !found || c.id != id || c.last.CutOff(1<<30) {
		t.Error("it is lost, or is still cut off")
	}
}

func TestALinkCannotAskForACutOff(t *testing.T) {
	c := newHost(t).open(pages.Of, wispbind.Game())
	c.send(`"type": "start", "seed": 7, "options": {"cutOff": 5}`)
	if c.id != "" || len(c.errors) != 1 {
		t.Errorf("it began, with the errors %q", c.errors)
	}
}
