package mcp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/serve/gate"
)

const largestLevel = `"width": 64, "height": 64, "colors": 12, "columns": 12, "attempts": 1`

// wantSmall measures an answer as a client might write it: with a space after each separator, and in ASCII.
func wantSmall(t *testing.T, a answer) {
	t.Helper()
	size := len(a.text) + strings.Count(a.text, `,"`) + strings.Count(a.text, `,{`) + strings.Count(a.text, `":`) +
		(len(`\u00d7`)-len("×"))*strings.Count(a.text, "×")
	if size > 10<<10 || a.Observation != nil {
		t.Fatalf("it has %d bytes: %.200s", size, a.text)
	}
}

func TestEveryAnswerOfTheTextViewIsSmall(t *testing.T) {
	setups := [][2]string{
		{"paintvolley", `"players": 36`},
		{"conveyor", largestLevel},
		{"conveyor", largestLevel + `, "boosters": true, "ammo": [1], "links": 1, "rules": {"bench": 16}`},
		{"intricacy", `"name": "hard-4"`},
	}
	for _, g := range games.All() {
		setups = append(setups, [2]string{g.Name, ""})
	}
	for _, setup := range setups {
		t.Run(setup[0], func(t *testing.T) {
			call := mustCaller(t, newSessions("", gate.New()))
			wantSmall(t, call("describe_game", `{"game": %q, "view": "text"}`, setup[0]))
			a := call("start_game", `{"game": %q, "seed": 7, "options": {%s}, "view": "text"}`, setup[0], setup[1])
			if setup[1] == "" && (a.Spec["rules"] == nil || a.Spec["actionSchema"] == nil || a.Omitted != nil) {
				t.Errorf("it begins with %v, and without %v", slices.Collect(maps.Keys(a.Spec)), a.Omitted)
			}
			for moves := 0; moves < 20 && !a.GameOver; moves++ {
				wantSmall(t, a)
				a = call("act", `{"session": %q, "action": %s}`, a.Session, a.LegalActions[0])
			}
			wantSmall(t, a)
			if seen := call("observe", `{"session": %q}`, a.Session); seen.text != a.text || seen.Picture == "" {
				t.Errorf("observe gives %.200s", seen.text)
			}
		})
	}
}

func TestTheTextViewSaysWhatItHadNoRoomFor(t *testing.T) {
	call := mustCaller(t, newSessions("", gate.New()))
	const start = `{"game": "conveyor", "seed": 7, "options": {` + largestLevel + `, "boosters": true}, "view": %q}`
	full, text := call("start_game", start, "full"), call("start_game", start, "text")
	listed := len(text.LegalActions)
	want := fmt.Sprintf("[%d more legal actions, which act takes all the same the spec, which", len(full.LegalActions)-listed)
	if !strings.HasPrefix(fmt.Sprint(text.Omitted), want) || text.Picture != full.Picture ||
		!slices.EqualFunc(text.LegalActions, full.LegalActions[:listed], func(a, b json.RawMessage) bool { return bytes.Equal(a, b) }) {
		t.Errorf("it lists %s, and omits %v", text.LegalActions, text.Omitted)
	}
	if next := full.LegalActions[listed]; bytes.Contains(next, []byte("launch")) {
		t.Errorf("%s is not listed", next)
	}
	if a := call("act", `{"session": %q, "action": %s}`, text.Session, full.LegalActions[listed]); !a.OK {
		t.Errorf("an action that is not listed is refused: %s", a.Reason)
	}
	refused := call("act", `{"session": %q, "action": {"type": "launch", "id": "nobody"}}`, text.Session)
	wantSmall(t, refused)
}

func TestTheDefaultViewLeavesNothingOut(t *testing.T) {
	call := mustCaller(t, newSessions("", gate.New()))
	a := call("start_game", `{"game": "conveyor", "seed": 7}`)
	for _, spec := range []map[string]any{a.Spec, call("describe_game", `{"game": "conveyor"}`).Spec} {
		want := []string{"actionSchema", "goal", "observationSchema", "optionsSchema", "rules", "scoring"}
		if got := slices.Sorted(maps.Keys(spec)); !slices.Equal(got, want) {
			t.Errorf("the spec has %v", got)
		}
	}
	a = call("observe", `{"session": %q}`, a.Session)
	if !bytes.Contains(a.Observation, []byte(`"config"`)) {
		t.Errorf("the observation is %.200s", a.Observation)
	}
}
