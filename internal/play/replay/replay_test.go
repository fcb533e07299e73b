package replay_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

// played is the file of a game between greedy players, stopped after at most some actions.
func played(t testing.TB, name string, most int) []byte {
	t.Helper()
	g, _ := games.Named(name)
	at, err := table.Open(t.Context(), g, game.Setup{Seed: 7})
	if err == nil {
		at.Record.Agents = slices.Repeat([]string{"greedy"}, at.Seats())
		err = at.PlayOut(t.Context(), func() bool { return at.Run.Actions >= most })
	}
	if err != nil {
		t.Fatal(err)
	}
	return at.Finish().Text()
}

// problemsAfter reads a file after an edit, laid out anew, and gives what is wrong with it.
func problemsAfter(t testing.TB, data []byte, edit func(fields map[string]any)) string {
	t.Helper()
	var fields map[string]any
	if err := json.Unmarshal(data, &fields); err != nil {
		t.Fatal(err)
	}
	edit(fields)
	data, _ = json.MarshalIndent(fields, "", "\t")
	r, err := replay.Parse(data)
	var differences []string
	if err == nil {
		differences, err = table.Verify(t.Context(), r)
	}
	if err != nil {
		return "unreadable: " + err.Error()
	}
	return strings.Join(differences, "\n")
}

func TestEveryGamesReplayVerifiesUntilItsSeedIsEdited(t *testing.T) {
	for _, g := range games.All() {
		for _, most := range []int{0, 5000} {
			data := played(t, g.Name, most)
			if got := problemsAfter(t, data, func(f map[string]any) { f["later"] = true }); got != "" {
				t.Errorf("%s: %s", g.Name, got)
			}
			got := problemsAfter(t, data, func(f map[string]any) { f["seed"] = 8 })
			if !strings.Contains(got, "digest: seed 8") || strings.Contains(got, "level: seed 8") != (g.Generator > 0) {
				t.Errorf("%s with another seed: %s", g.Name, got)
			}
		}
	}
}

func TestNoGeneratorsNumberHidesAnotherLevel(t *testing.T) {
	for _, g := range games.All() {
		if g.Generator == 0 {
			continue
		}
		r, _ := replay.Parse(played(t, g.Name, 20))
		r.Seed = 8
		at, err := table.Restore(t.Context(), r, nil)
		if err != nil {
			t.Fatalf("%s does not play a stored level: %v", g.Name, err)
		}
		for _, generator := range []int{0, g.Generator, g.Generator + 1} {
			at.Record.Generator = generator
			if got := problemsAfter(t, wire.Marshal(at.Finish()), func(map[string]any) {}); !strings.Contains(got, "level: seed 8") {
				t.Errorf("%s, generator %d: %q", g.Name, generator, got)
			}
		}
	}
}

func TestAnEditIsNamed(t *testing.T) {
	data := played(t, "paintvolley", 3000)
	set := func(name string, value any) func(map[string]any) { return func(f map[string]any) { f[name] = value } }
	action := func(i int, value any) func(map[string]any) {
		return func(f map[string]any) { f["actions"].([]any)[i] = value }
	}
	for want, edit := range map[string]func(map[string]any){
		"scores: it claims [768 0], and playing it gives [":         set("scores", []int{768, 0}),
		"end: it claims forfeit, and playing it gives ended":        set("end", "forfeit"),
		"agents: it names 1, and the game seats 2":                  set("agents", []string{"x"}),
		"digest: seed 7 with these options and actions":             set("options", map[string]any{"rules": "wide"}),
		`actions[5]: "FLY" is refused: action: found "FLY"`:         action(5, "FLY"),
		"actions: they are not the ones that actionsDigest records": action(2998, map[string]any{"type": "JUMP_LEFT", "count": 2}),
		`actions[3000]: "NONE" is refused: game_over`: func(f map[string]any) {
			f["actions"] = append(f["actions"].([]any), "NONE")
		},
		"end: it claims ended, and playing it gives unfinished": func(f map[string]any) { f["actions"] = f["actions"].([]any)[:2999] },
		"digest: seed 7": func(f map[string]any) { delete(f, "actionsDigest"); action(0, "JUMP_RIGHT")(f) },

		"unreadable: replay format 2 is newer":           set("format", 2),
		"unreadable: paintvolley has no rules version 9": set("version", 9),
		"unreadable: no game is called":                  set("game", "chess"),
		"unreadable: seed: found -1":                     set("seed", -1),
		"unreadable: options.players: found 99":          set("options", map[string]any{"players": 99}),
		"unreadable: actions: want a list":               set("actions", nil),
		"unreadable: actions[0]: past the limit":         action(0, strings.Repeat("x", 4<<10)),
		"unreadable: not a Playfield replay":             func(f map[string]any) { delete(f, "format") },
	} {
		if got := problemsAfter(t, data, edit); !strings.Contains(got, want) {
			t.Errorf("got:\n%s\nwant: %s", got, want)
		}
	}
}

func TestTheDigestIsAsDocumented(t *testing.T) {
	// The seed, then a Wispbind game that has not started, as its page lists the numbers.
	data, _ := binary.Append(nil, binary.BigEndian, []int64{7, 0, 0, 0, 1, 0, 3, 0, 0, 0, 0, 12, 1, 1800, 0})
	if r, _ := replay.Parse(played(t, "wispbind", 0)); r.Digest != fmt.Sprintf("%x", sha256.Sum256(data)) {
		t.Errorf("the digest is %s", r.Digest)
	}
	const canonical = "{\"type\":\"start\"}\n{\"dir\":0,\"type\":\"tick\"}\n"
	if r, _ := replay.Parse(played(t, "wispbind", 2)); r.ActionsDigest != fmt.Sprintf("%x", sha256.Sum256([]byte(canonical))) {
		t.Errorf("the actions' digest is %s", r.ActionsDigest)
	}
}

func FuzzParse(f *testing.F) {
	for _, g := range games.All() {
		f.Add(played(f, g.Name, 3))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := replay.Parse(data)
		if err != nil {
			return
		}
		if again, err := replay.Parse(r.Text()); err != nil || !bytes.Equal(again.Text(), r.Text()) {
			t.Errorf("it does not read back as it was written: %v", err)
		}
		if differences, err := table.Verify(t.Context(), r); err == nil && len(differences) == 0 && r.Seed != 7 {
			t.Errorf("a replay of seed %d verified with the digest of seed 7", r.Seed)
		}
	})
}

func TestAScorePastThirtyTwoBitsIsRead(t *testing.T) {
	got := problemsAfter(t, played(t, "wispbind", 5), func(fields map[string]any) { fields["scores"] = []int64{3_534_582_355} })
	if strings.Contains(got, "unreadable") || !strings.Contains(got, "3534582355") {
		t.Error(got)
	}
}
