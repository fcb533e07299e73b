package eval

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/rules/wire"
)

// spoilt calls back with each way to spoil one place of a JSON value, while that place is spoilt.
func spoilt(path string, value any, set func(any), try func(what string)) {
	blanks := []any{nil}
	switch value := value.(type) {
	case string:
		blanks = append(blanks, "")
	case []any:
		blanks = append(blanks, []any{})
		for i := range value {
			spoilt(fmt.Sprint(path, "/", i), value[i], func(v any) { value[i] = v }, try)
		}
	case map[string]any:
		blanks = append(blanks, map[string]any{})
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if strings.HasSuffix(path, "/options") {
				break // those are for the game to judge
			}
			kept := value[name]
			for _, wrong := range []string{name + "x", strings.ToUpper(name)} {
				delete(value, name)
				value[wrong] = kept
				try(path + "/" + wrong)
				delete(value, wrong)
			}
			value[name] = kept
			spoilt(path+"/"+name, kept, func(v any) { value[name] = v }, try)
		}
	}
	for _, blank := range blanks {
		set(blank)
		try(fmt.Sprintf("%s = %s", path, wire.Marshal(blank)))
	}
	set(value)
}

func TestEveryMisspeltNullOrEmptyFieldIsRefused(t *testing.T) {
	plan := madeFolder(t, "classic", 2, steady("a", 1), steady("m", 2).costing(9, &llm.Price{Input: 1})).Plan
	plan.Agents = append(plan.Agents, Agent{Spec: agent.Spec{Name: "p", Kind: agent.Python, Source: "p.py"}, Code: "ab"})
	plan.Settings = agent.Settings{Temperature: new(0.0), Prompt: "Win.", MoveTime: 5}
	var whole any
	must(t, json.Unmarshal(wire.Marshal(plan), &whole))
	tried := 0
	spoilt("", whole, func(v any) { whole = v }, func(what string) {
		tried++
		if _, err := parsePlan(wire.Marshal(whole)); err == nil {
			t.Errorf("%s is taken", what)
		}
	})
	if _, err := parsePlan(wire.Marshal(whole)); err != nil || tried < 100 {
		t.Errorf("after %d tries, the manifest itself gives %v", tried, err)
	}
}
