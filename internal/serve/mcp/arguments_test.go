package mcp

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/gate"
)

func asText(value string) string { return string(wire.Marshal(value)) }

func TestArgumentsAreReadFromJSONText(t *testing.T) {
	call := mustCaller(t, newSessions("", gate.New()))
	play := func(start, action string) string {
		id := call("start_game", "%s", start).Session
		return strings.ReplaceAll(call("act", `{"session": %s, "action": %s}`, asText(asText(id)), action).text, id, "")
	}
	const options, left = `{"players": 3}`, `{"type": "LEFT"}`
	const start = `{"game": "paintvolley", "seed": 7, "options": ` + options + `, "view": "text"}`
	want := play(start, left)
	for _, c := range [][2]string{
		{start, `"LEFT"`},
		{start, asText(`"LEFT"`)},
		{start, asText("\n " + left)},
		{start, asText(asText(left))},
		{asText(start), left},
		{strings.Replace(start, options, asText(options), 1), left},
		{strings.Replace(start, options, asText(asText(options)), 1), left},
		{`{"game": "\"paintvolley\"", "seed": " 7 ", "options": ` + options + `, "view": "\"text\""}`, left},
	} {
		if got := play(c[0], c[1]); got != want {
			t.Errorf("%s and %s give %s", c[0], c[1], got)
		}
	}
	for _, nothing := range []string{`null`, `"null"`, `""`, `" "`, `"\"\""`} {
		a := call("start_game", `{"game": "wispbind", "seed": %[1]s, "options": %[1]s, "view": %[1]s}`, nothing)
		if a.Observation == nil {
			t.Errorf("%s for each optional argument gives %s", nothing, a.text)
		}
		call("list_games", "%s", nothing)
	}
}

func TestBadTextIsNamed(t *testing.T) {
	call := caller(newSessions("", gate.New()))
	for _, c := range [][3]string{
		{"start_game", `{"game": "wispbind", "options": "{\"stages\": "}`, "options: not JSON: it stops short at column 11"},
		{"start_game", `{"game": "wispbind", "options": "{\"stages\": -1}"}`, "options.stages: found -1"},
		{"start_game", `{"game": "wispbind", "options": "stages=1"}`, `options: found "stages=1", want an object`},
		{"start_game", `{"game": "wispbind", "seed": "seven"}`, `seed: found "seven", want a whole number`},
		{"start_game", `{"game": "wispbind", "seed": "9007199254740992"}`, "seed: found 9007199254740992, want"},
		{"start_game", `{"game": "wispbind", "view": "png"}`, `view: found "png", want one of full, text`},
		{"start_game", `{"game": ""}`, "game: found nothing"},
		{"start_game", `"{"`, "the arguments: not JSON"},
		{"start_game", `[]`, "found a list of 0, want an object"},
		{"observe", `{"session": "2345672345672E34"}`, `there is no session "2345672345672E34"`},
	} {
		if _, err := call(t.Context(), c[0], c[1]); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %s", c[1], err, c[2])
		}
	}
}

// checkPlain records a fault in a schema that has anything that some clients refuse.
func checkPlain(schema wire.Value) {
	if schema.Field("anyOf").Present() {
		for _, branch := range schema.Object("anyOf").Field("anyOf").List(2, 2) {
			checkPlain(branch)
		}
		return
	}
	schema.Object("type", "description", "enum", "properties", "required").Field("type").OneOf("object", "string", "integer")
	if required := schema.Field("required"); required.Present() {
		required.List(1, 10)
	}
	if properties := schema.Field("properties"); properties.Present() {
		for _, name := range properties.Names() {
			checkPlain(properties.Field(name))
		}
	}
}

func TestSchemasArePlain(t *testing.T) {
	for _, tool := range toolsOf(nil) {
		schema := wire.Parse(wire.Marshal(schemaOf(tool.fields)), tool.name)
		checkPlain(schema)
		if schema.Err() != nil {
			t.Error(schema.Err())
		}
	}
}

// A client may check a call against the schema before it sends it.
func TestSchemasAdmitObjectsAndText(t *testing.T) {
	tools := toolsOf(nil)
	for _, c := range [][2]string{
		{"act", `{"session": "x", "action": {"type": "tick", "dir": 1}}`},
		{"act", `{"session": "x", "action": "LEFT"}`},
		{"start_game", `{"game": "wispbind", "seed": 7, "options": {"stages": 1}}`},
		{"start_game", `{"game": "wispbind", "options": "{}", "view": "text"}`},
	} {
		var schema jsonschema.Schema
		var call any
		fields := tools[slices.IndexFunc(tools, func(t tool) bool { return t.name == c[0] })].fields
		_, _ = json.Unmarshal(wire.Marshal(schemaOf(fields)), &schema), json.Unmarshal([]byte(c[1]), &call)
		resolved, err := schema.Resolve(nil)
		if err == nil {
			err = resolved.Validate(call)
		}
		if err != nil {
			t.Errorf("%s: %v", c[1], err)
		}
	}
}
