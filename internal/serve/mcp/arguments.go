package mcp

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/playfield/playfield/internal/rules/wire"
)

// field is one of a tool's arguments.
type field struct {
	name     string
	required bool
	schema   map[string]any
}

// objectOrText is the schema of an argument that may be either. Some clients refuse a list as a type, a
// schema with no type, or anything beside anyOf.
func objectOrText(description string) map[string]any {
	return map[string]any{"anyOf": []map[string]any{
		{"type": "object", "description": description},
		{"type": "string", "description": "The same, as JSON text."},
	}}
}

// schemaOf keeps to keywords that every provider takes. It is [read] that refuses an unknown argument.
func schemaOf(fields []field) map[string]any {
	properties, required := map[string]any{}, []string{}
	for _, f := range fields {
		properties[f.name] = f.schema
		if f.required {
			required = append(required, f.name)
		}
	}
	schema := map[string]any{"type": "object", "properties": properties}
	if len(required) > 0 {
		schema["required"] = required
	}
	return schema
}

// read gives a call's arguments with any JSON text decoded, and without those that are null or blank. It uses
// package wire, so that a mistake is worded as it is everywhere else.
func read(given json.RawMessage, fields []field) (wire.Value, error) {
	given, err := decoded(given, false)
	if err != nil {
		return wire.Value{}, fmt.Errorf("the arguments: %w", err)
	}
	var names []string
	for _, f := range fields {
		names = append(names, f.name)
	}
	arguments, plain := wire.Parse(given, "").Object(names...), map[string]json.RawMessage{}
	for _, f := range fields {
		value, err := decoded(arguments.Field(f.name).JSON(), f.schema["type"] == "string")
		if err != nil {
			return wire.Value{}, fmt.Errorf("%s: %w", f.name, err)
		}
		if value != nil {
			plain[f.name] = value
		}
	}
	return wire.Parse(wire.Marshal(plain), ""), arguments.Err()
}

// decoded is the value that a string spells as JSON, and any other value as it is. Null and blank text give nil.
// Where a string is wanted, text that spells a number stays text, as a session's id may.
func decoded(value json.RawMessage, wantString bool) (json.RawMessage, error) {
	const layers = 2 // a model may write JSON text, and its client encode that again
	for layer := 0; ; layer++ {
		var text string
		if len(value) > 0 && json.Unmarshal(value, &text) != nil {
			return value, nil
		}
		text = strings.TrimSpace(text)
		switch {
		case text == "" || text == "null":
			return nil, nil
		case layer == layers || wantString && text[0] != '"':
			return value, nil
		case json.Valid([]byte(text)):
			value = []byte(text)
		case strings.ContainsAny(text[:1], `{["`):
			return nil, wire.Syntax([]byte(text))
		default:
			return value, nil // a bare word, such as LEFT
		}
	}
}
