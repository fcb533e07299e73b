package api

import (
	"bytes"
	"encoding/json"
	"net/http"
	"sync"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/table"
)

// openAPIDocument is pages/openapi.json with the games' own schemas filled in.
var openAPIDocument = sync.OnceValues(func() (any, error) {
	var document struct {
		OpenAPI    string                    `json:"openapi"`
		Info       json.RawMessage           `json:"info"`
		Paths      json.RawMessage           `json:"paths"`
		Components map[string]map[string]any `json:"components"`
	}
	text, err := pages.ReadFile("pages/openapi.json")
	if err == nil {
		err = json.Unmarshal(text, &document)
	}
	if err != nil {
		return nil, err
	}
	const home = "#/components/schemas/"
	schemas, choices := document.Components["schemas"], map[string][]any{}
	var slugs []string
	for _, g := range games.All() {
		slugs = append(slugs, g.Name)
		spec := table.Spec(g)
		byKind := map[string][]byte{
			"Action": spec.ActionSchema, "Options": spec.OptionsSchema, "Observation": spec.ObservationSchema,
		}
		for kind, schema := range byKind {
			// A reference inside a schema must start from its new root.
			rooted := bytes.ReplaceAll(schema, []byte(`"#/`), []byte(`"`+home+g.Title+kind+"/"))
			schemas[g.Title+kind] = json.RawMessage(rooted)
			choices[kind] = append(choices[kind], map[string]string{"$ref": home + g.Title + kind})
		}
	}
	for kind, each := range choices {
		schemas[kind] = map[string]any{"description": "The one that is named after the game in the path.", "anyOf": each}
	}
	schemas["Slug"] = map[string]any{"type": "string", "enum": slugs}
	return document, nil
})

func openAPI(w http.ResponseWriter, _ *http.Request) error {
	document, err := openAPIDocument()
	if err != nil {
		return err
	}
	return send(w, http.StatusOK, document)
}
