package gametest

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

type schemas struct{ action, options, observation *jsonschema.Resolved }

func resolveSchemas(t testing.TB, spec game.Spec) schemas {
	t.Helper()
	resolve := func(text json.RawMessage) *jsonschema.Resolved {
		var schema jsonschema.Schema
		if err := json.Unmarshal(text, &schema); err != nil {
			t.Fatalf("reading a schema: %v", err)
		}
		resolved, err := schema.Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true})
		if err != nil {
			t.Fatalf("resolving a schema: %v", err)
		}
		return resolved
	}
	return schemas{resolve(spec.ActionSchema), resolve(spec.OptionsSchema), resolve(spec.ObservationSchema)}
}

func fits(t testing.TB, schema *jsonschema.Resolved, document json.RawMessage) {
	t.Helper()
	var value any
	err := json.Unmarshal(document, &value)
	if err == nil {
		err = schema.Validate(value)
	}
	if err != nil {
		t.Fatalf("%.2000s does not fit its schema: %v", document, err)
	}
}

// checkOptions tries values just outside all that the options schema allows, and its defaults.
func (s *suite) checkOptions(t *testing.T) {
	refused := func(name string, value any) {
		options := wire.Marshal(map[string]any{name: value})
		_, err := s.game.Start(t.Context(), game.Setup{Options: options})
		if err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("options %s: got error %v, want one that names %s", options, err, name)
		}
	}
	refused("noSuchOption", 1)
	plain := whole(start(t, s.game, game.Setup{}))
	for name, option := range s.schemas.options.Schema().Properties {
		refused(name, []any{[]any{}})
		if option.Minimum != nil {
			refused(name, *option.Minimum-1)
		}
		if option.Maximum != nil {
			refused(name, *option.Maximum+1)
		}
		if option.Type == "integer" {
			refused(name, 4.5)
		}
		if option.Enum != nil {
			refused(name, "no such choice")
		}
		if option.Default != nil {
			options := wire.Marshal(map[string]any{name: option.Default})
			same(t, "the schema gives the default of "+name, plain, whole(start(t, s.game, game.Setup{Options: options})))
		}
	}
}

func (s *suite) checkMalformed(t *testing.T) {
	state := start(t, s.game, game.Setup{})
	malformed := []string{``, `{`, `null`, `7`, `[]`, `{}`, `{"type": 1}`, `{"type": "no such type"}`, `"no such type"`}
	for _, action := range malformed {
		_, err := state.ParseMove([]byte(action))
		if _, refusal := errors.AsType[game.Refusal](err); err == nil || refusal {
			t.Errorf("action %q: got error %v, want one that says it is malformed", action, err)
		}
	}
}

func (s *suite) checkDamagedSnapshots(t *testing.T, state game.State) {
	snapshot := state.Snapshot(nil)
	halved, clipped, padded := snapshot[:len(snapshot)/2], snapshot[:len(snapshot)-1], append(slices.Clone(snapshot), 0)
	for _, damaged := range [][]byte{nil, halved, clipped, padded} {
		if _, err := s.game.Load(damaged); err == nil {
			t.Fatalf("a snapshot of %d bytes loaded at a length of %d", len(snapshot), len(damaged))
		}
	}
}

// FuzzLoad checks that whatever loads as a snapshot can be observed and played.
func FuzzLoad(f *testing.F, g game.Game) {
	f.Helper()
	run := game.Run{State: start(f, g, game.Setup{})}
	players := newPlayers(f, g, "greedy", run.State.Shape().Seats)
	for ; run.Steps < 1000 && !run.Over(); run.Steps++ {
		if run.Steps%100 == 0 {
			f.Add(run.State.Snapshot(nil))
		}
		step(f, run.State, run.Ask(players[run.State.Turn()]).Action)
	}
	f.Fuzz(func(t *testing.T, snapshot []byte) {
		if state, err := g.Load(snapshot); err == nil {
			whole(state)
			whole(wander(t, state, 5*future))
		}
	})
}

// FuzzParseMove checks that a wire action is malformed exactly when it does not fit the schema.
func FuzzParseMove(f *testing.F, g game.Game) {
	f.Helper()
	schema, state := resolveSchemas(f, g.Spec).action, start(f, g, game.Setup{})
	for walker, i := state.Clone(nil), 0; i < 3; i++ {
		for _, a := range walker.Legal(nil) {
			f.Add([]byte(walker.FormatMove(game.Move{Action: a, Count: i + 1})))
		}
		wander(f, walker, 1)
	}
	f.Fuzz(func(t *testing.T, action []byte) {
		_, err := state.ParseMove(action)
		_, refusal := errors.AsType[game.Refusal](err)
		var value any
		if err := json.Unmarshal(action, &value); err != nil {
			return
		}
		if misfit := schema.Validate(value); (misfit == nil) != (err == nil || refusal) {
			t.Fatalf("action %s: the parser says %v and the schema says %v", action, err, misfit)
		}
	})
}
