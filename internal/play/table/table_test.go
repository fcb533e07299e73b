package table_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/games/switchtail"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func against(t *testing.T, g game.Game, options string) *table.Table {
	t.Helper()
	at, err := table.OpenAgainst(t.Context(), g, 7, []byte(options))
	must(t, err)
	return at
}

// whole is all of a table that play can change.
func whole(at *table.Table) string { return string(at.Snapshot(wire.Marshal(at.Record.Actions))) }

// wander takes up to n random turns for the driver, and calls each after every one.
func wander(t *testing.T, at *table.Table, n int, each func()) {
	t.Helper()
	rng := game.NewRand(1, "test")
	for ; n > 0 && !at.Run.Over(); n-- {
		legal := at.Run.State.Legal(nil)
		must(t, at.Act(t.Context(), game.Move{Action: legal[rng.IntN(len(legal))], Count: 1}))
		each()
	}
}

func TestUndoAndRedoPassThroughEveryEarlierTurn(t *testing.T) {
	for _, g := range games.All() {
		at := against(t, g, "{}")
		seen := []string{whole(at)}
		wander(t, at, 12, func() { seen = append(seen, whole(at)) })
		at, err := table.Restore(t.Context(), at.Record, at.Marks())
		must(t, err)
		for _, want := range slices.Backward(seen[:len(seen)-1]) {
			must(t, at.Undo())
			if whole(at) != want {
				t.Fatalf("%s: undo went elsewhere", g.Name)
			}
		}
		if err := at.Undo(); !errors.Is(err, game.Refusal("nothing_to_undo")) {
			t.Errorf("%s: at the start, got %v", g.Name, err)
		}
		for _, want := range seen[1:] {
			must(t, at.Redo())
			if whole(at) != want {
				t.Fatalf("%s: redo went elsewhere", g.Name)
			}
		}
		must(t, at.Undo())
		wander(t, at, 1, func() {})
		if at.CanRedo() {
			t.Errorf("%s: a turn can be taken again after another", g.Name)
		}
	}
}

func TestRetraceGoesToAnyPositionOrChangesNothing(t *testing.T) {
	at := against(t, intricacy.Game(), `{"name": "hard-1"}`)
	seen := []string{whole(at)}
	wander(t, at, 12, func() { seen = append(seen, whole(at)) })
	way := slices.Clone(at.Record.Actions)
	wait := json.RawMessage(`{"type":"wait"}`)
	for want, actions := range map[string][]json.RawMessage{
		`actions[1]: action.type: found "kick"`: {wait, json.RawMessage(`{"type":"kick"}`)},
		"actions[500]: game_over":               slices.Repeat([]json.RawMessage{wait}, 501),
	} {
		if err := at.Retrace(actions); err == nil || !strings.Contains(err.Error(), want) || whole(at) != seen[12] {
			t.Errorf("got %v, or another game; want %q", err, want)
		}
	}

	// Along the way that was taken, undo and redo go on from there.
	for _, n := range []int{3, 0, 9, 5} {
		must(t, at.Retrace(way[:n]))
		if whole(at) != seen[n] {
			t.Fatalf("%d turns lead elsewhere", n)
		}
	}
	must(t, at.Undo())
	for _, want := range seen[5:] {
		must(t, at.Redo())
		if whole(at) != want {
			t.Fatal("redo went elsewhere")
		}
	}

	// From another branch, nothing is left to take again.
	must(t, at.Retrace(slices.Repeat([]json.RawMessage{wait}, 20)))
	must(t, at.Retrace(way[:7]))
	if whole(at) != seen[7] || at.CanRedo() || len(at.Marks()) != 7 {
		t.Errorf("got another game, a turn to take again, or the marks %v", at.Marks())
	}
}

func TestMarksOutsideTheActionsAreRefused(t *testing.T) {
	at := against(t, switchtail.Game(), "{}")
	wander(t, at, 2, func() {})
	for _, marks := range [][]int{{-1}, {0, 2}, {1, 0}} {
		if _, err := table.Restore(t.Context(), at.Record, marks); err == nil {
			t.Errorf("%v was taken", marks)
		}
	}
}

func TestARecordATraceAndASnapshotAreOfTheSameGame(t *testing.T) {
	for _, g := range games.All() {
		recorded := against(t, g, "{}")
		traced, err := table.Resume(g, recorded.Snapshot(nil))
		must(t, err)
		traced.Trace = &table.Trace{Seed: 7}
		wander(t, recorded, 40, func() {})
		wander(t, traced, 40, func() {})
		written, err := traced.Trace.Replay(t.Context(), g, nil)
		must(t, err)
		written.Agents = recorded.Record.Agents
		differences, err := table.Verify(t.Context(), written)
		if err != nil || len(differences) > 0 || !bytes.Equal(written.Text(), recorded.Finish().Text()) {
			t.Errorf("%s: the two replays differ, or do not verify: %v, %v", g.Name, differences, err)
		}
	}
}

// countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestATurnThatIsStoppedIsTakenBack(t *testing.T) {
	stopped, other := against(t, paintvolley.Game(), `{"players": 3}`), against(t, paintvolley.Game(), `{"players": 3}`)
	move, err := stopped.Run.State.ParseMove([]byte(`{"type": "JUMP_LEFT", "count": 50}`))
	must(t, err)
	must(t, errors.Join(stopped.Act(t.Context(), move), stopped.Undo()))
	err = stopped.Act(&countdown{t.Context(), 31}, move)
	if !errors.Is(err, context.Canceled) || stopped.CanUndo() || !stopped.CanRedo() {
		t.Fatalf("got %v", err)
	}
	must(t, stopped.Act(t.Context(), move))
	must(t, other.Act(t.Context(), move))
	if whole(stopped) != whole(other) {
		t.Error("the game that was stopped went on differently")
	}
}

func TestAnOldOpponentStaysPlayableAndASnapshotKeepsItsVersion(t *testing.T) {
	now, later := paintvolley.Game(), testenv.WithNewerBest(paintvolley.Game())
	now.Best = func() game.Player { return later.Best().(interface{ Previous() game.Player }).Previous() }
	// course plays on from a table's snapshot, under the later release.
	course := func(at *table.Table) string {
		resumed, err := table.Resume(later, at.Snapshot(nil))
		must(t, err)
		wander(t, resumed, 60, func() {})
		return fmt.Sprint(resumed.Run.State.Fingerprint(nil))
	}
	first, greedy := course(against(t, later, `{"opponent": "best@1"}`)), course(against(t, now, "{}"))
	if first == greedy || course(against(t, now, `{"opponent": "best"}`)) != first {
		t.Error("a game begun against best@1 did not go on against it")
	}
	if at := against(t, later, `{"opponent": "best"}`); at.Opponent.Name != "best@2" || course(at) != greedy {
		t.Errorf("a name alone gave %s, and not the newest", at.Opponent.Name)
	}
	if schema := string(table.Spec(later).OptionsSchema); !strings.Contains(schema, `["random","greedy","best","best@1"]`) {
		t.Errorf("the options are %s", schema)
	}
}

func TestBadOpponentsAreRefusedByName(t *testing.T) {
	for options, want := range map[string]string{
		`{"opponent": "best@9"}`:  `options.opponent: found "best@9", want one of random, greedy, best, best@1`,
		`{"opponent": "best@01"}`: `options.opponent: found "best@01"`,
		`{"opponent": "person"}`:  `options.opponent: found "person"`,
		`{"opponent": 1}`:         `options.opponent: found 1`,
		`{"oponent": "best"}`:     `did you mean "opponent"`, //nolint:misspell // the mistake is what is tested
		`[]`:                      `want an object`,
	} {
		if _, err := table.OpenAgainst(t.Context(), paintvolley.Game(), 7, []byte(options)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", options, err, want)
		}
	}
}

// Scores are stored under these bytes.
func TestAbridgedOptionsStayAsTheyAre(t *testing.T) {
	long := wire.Marshal(strings.Repeat("x", 255))
	got := table.Abridge(map[string]json.RawMessage{"z": []byte(`{"b": 5.0, "a": [ 1 ]}`), "level": long})
	if want := fmt.Sprintf(`{"level":"%x","z":{"a":[1],"b":5}}`, sha256.Sum256(long)); string(got) != want {
		t.Errorf("got %s", got)
	}
}
