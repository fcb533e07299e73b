package live_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/games/switchtail"
	"github.com/playfield/playfield/games/wispbind"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/rules/wire"
)

func TestTheClockTakesEveryPressAndJoinsItsActions(t *testing.T) {
	h := newHost(t)
	c := h.open(pages.Of, wispbind.Game())
	c.send(`"type": "start", "seed": 7`)
	c.send(`"type": "act", "action": {"type": "start"}`)
	c.send(`"type": "hold", "action": {"type": "tick", "dir": 1}`)
	c.send(`"type": "hold"`) // let go before the clock saw it
	c.tick(3)
	c.send(`"type": "hold", "action": {"type": "tick", "dir": -1}, "ticks": 4`)
	for range 9 {
		c.tick(11)
		c.send(`"type": "seen"`)
	}
	c.send(`"type": "resign"`)
	const want = `[{"type":"start"},{"type":"tick","dir":1},{"type":"tick","dir":0,"count":2},{"type":"tick","dir":-1,"count":4},` +
		`{"type":"tick","dir":0,"count":90},{"type":"tick","dir":0,"count":5}]`
	if got := string(wire.Marshal(h.kept[0].Replay.Actions)); got != want || c.errors != nil {
		t.Errorf("got %s, %v", got, c.errors)
	}
}

func TestTheClockStandsWhilePausedAndWhileThePageIsSilent(t *testing.T) {
	c := newHost(t).open(pages.Of, paintvolley.Game())
	at := func(tick int, period time.Duration) {
		t.Helper()
		if !strings.HasPrefix(string(c.frame.View), fmt.Sprintf(`{"tick":%d,`, tick)) || c.Period() != period {
			t.Fatalf("the view begins %.12s and the period is %v, want %d and %v", c.frame.View, c.Period(), tick, period)
		}
	}
	period := time.Second / time.Duration(paintvolley.Game().TickRate)
	c.send(`"type": "start", "seed": 7`)
	c.tick(5)
	at(0, 0)
	c.send(`"type": "pause", "paused": false`)
	c.tick(live.MaxLead + 5)
	at(live.MaxLead, 0)
	c.send(`"type": "seen"`)
	c.tick(1)
	at(live.MaxLead+1, period)
}

// A saved game must open in every later release.
func TestAGameThatTheFirstReleaseSavedOpens(t *testing.T) {
	h := newHost(t)
	h.saves["id"] = []byte(`{"link":{"rank":2},"variant":"Rank 2","replay":{"format":1,"game":"switchtail","version":1,
		"seed":7,"options":{"rank":2},"agents":["person"],"scores":null,"end":"","digest":"","actions":[{"type":"turn","dir":1}]},
		"marks":[0],"assisted":true,"practice":false,"result":null}`)
	c := h.open(pages.Of, switchtail.Game())
	c.send(`"type": "start", "seed": 1, "resume": "id"`)
	if c.id != "id" || c.variant != "Rank 2" || !c.frame.Status.Assisted || !strings.HasPrefix(string(c.frame.View), `{"move":1,`) {
		t.Fatalf("got %s, %s, %.20s; %v", c.id, c.variant, c.frame.View, c.errors)
	}
	c.send(`"type": "undo"`)
	if c.frame.Status.CanUndo || !strings.HasPrefix(string(c.frame.View), `{"move":0,`) {
		t.Errorf("after undo, got %.20s; %v", c.frame.View, c.errors)
	}
}

func TestAGameIsSavedAndFiledWithTheVersionOfItsOpponent(t *testing.T) {
	h := newHost(t)
	c := h.open(pages.Of, testenv.WithNewerBest(paintvolley.Game()))
	for opponent, want := range map[string][2]string{
		"best":   {"Against Expert", `{"opponent":"best@2"}`},
		"best@1": {"Against Veteran", `{"opponent":"best@1"}`},
		"person": {"Two people", `{"opponent":"person"}`},
	} {
		c.send(`"type": "start", "seed": 7, "options": {"opponent": %q, "players": 2.0}`, opponent)
		c.send(`"type": "resign"`)
		kept := h.kept[len(h.kept)-1]
		if got := [2]string{c.variant, string(kept.Variant)}; got != want {
			t.Errorf("against %s: got %v, want %v; %v", opponent, got, want, c.errors)
		}
		var saved struct{ Opponent string }
		_ = json.Unmarshal(h.saves[c.id], &saved)
		if saved.Opponent != kept.Opponent || (saved.Opponent == "") != (opponent == live.Person) {
			t.Errorf("against %s: saved with %q and kept with %q", opponent, saved.Opponent, kept.Opponent)
		}
	}
}

func TestRetracingIsAssistedAndOnlyWhereAPageAllowsIt(t *testing.T) {
	h := newHost(t)
	c := h.open(pages.Of, intricacy.Game())
	c.send(`"type": "start", "seed": 0, "options": {"name": "bolt"}`)
	for _, actions := range []string{`7`, `[{"type": "wait"}, 7]`, "[" + strings.Repeat(`{"type": "wait"},`, 500) + "{}]"} {
		c.send(`"type": "retrace", "actions": %s`, actions)
	}
	c.send(`"type": "resign"`)
	if len(c.errors) != 3 || c.frame.Status.Assisted || c.frame.Status.CanUndo {
		t.Fatalf("bad lists gave %q and %+v", c.errors, c.frame.Status)
	}
	c.send(`"type": "retrace", "actions": [{"type": "wait"}, {"type": "hook", "dir": "NE"}]`)
	if !c.frame.Status.Assisted || !strings.Contains(string(c.frame.View), `"trail":[0,2]`) {
		t.Errorf("got %+v and %s", c.frame.Status, c.frame.View)
	}
	c.send(`"type": "act", "action": {"type": "wait"}`)
	if len(c.errors) != 3 {
		t.Errorf("the finished game did not go on: %q", c.errors)
	}

	c = h.open(pages.Of, wispbind.Game())
	c.send(`"type": "start", "seed": 7`)
	c.send(`"type": "retrace", "actions": []`)
	if len(c.errors) != 1 {
		t.Errorf("a real-time game gave %q", c.errors)
	}
}

type busy struct{ error }

func (busy) Busy() {}

func TestABusyHostDoesNotCostASavedGame(t *testing.T) {
	h := newHost(t)
	c := h.open(pages.Of, switchtail.Game())
	c.send(`"type": "start", "seed": 7`)
	c.send(`"type": "act", "action": {"type": "turn", "dir": 1}`)
	id := c.id
	h.busy = busy{errors.New("later")}
	c.send(`"type": "start", "seed": 1, "resume": %q`, id)
	if c.refusal != "busy" || c.id != id {
		t.Fatalf("got the refusal %q, or a new game", c.refusal)
	}
	h.busy = nil
	c.send(`"type": "start", "seed": 1, "resume": %q`, id)
	if c.id != id || !c.frame.Status.CanUndo {
		t.Error("the game was lost")
	}
}

func TestLivePlayDependsOnNoTransportOrStorage(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the go command")
	}
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := list.Output()
	if err != nil || !strings.Contains(string(output), "/internal/play/table\n") {
		t.Fatal(err)
	}
	for path := range strings.FieldsSeq(string(output)) {
		first, _, _ := strings.Cut(path, "/")
		foreign := strings.Contains(first, ".") && !strings.Contains(path, "/playfield/")
		if foreign || first == "net" || first == "database" || path == "os/exec" || strings.HasSuffix(path, "/base/files") {
			t.Errorf("it depends on %s", path)
		}
	}
}

func TestLeavingSavesAGameAgainThatTheStorageDropped(t *testing.T) {
	h := newHost(t)
	c := h.open(pages.Of, switchtail.Game())
	c.send(`"type": "start", "seed": 7`)
	c.send(`"type": "act", "action": {"type": "turn", "dir": 1}`)
	c.Save()
	clear(h.saves)
	c.Leave()
	if h.saves[c.id] == nil {
		t.Error("it is lost")
	}
}

func TestJoinedMovesAreUndoneAndRedoneTogether(t *testing.T) {
	c := newHost(t).open(pages.Of, switchtail.Game())
	c.send(`"type": "start", "seed": 7`)
	for _, joined := range []bool{true, false, true, true} {
		c.send(`"type": "act", "action": {"type": "turn", "dir": 1}, "joined": %v`, joined)
	}
	for _, step := range []struct {
		message string
		move    int
	}{{"undo", 1}, {"redo", 4}, {"undo", 1}, {"undo", 0}} {
		c.send(`"type": %q`, step.message)
		if !strings.HasPrefix(string(c.frame.View), fmt.Sprintf(`{"move":%d,`, step.move)) {
			t.Fatalf("after %s the view begins %.12s, want move %d", step.message, c.frame.View, step.move)
		}
	}
}
