package llm

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/playfield/playfield/internal/rules/wire"
)

func TestARequestIsWordedInItsModelsFormat(t *testing.T) {
	plain := Question{Messages: []Message{{Role: "system", Content: "s"}, {Role: "user", Content: "u"}}}
	full := Question{
		Messages:    []Message{{Role: "system", Content: "s"}, {Role: "user", Content: "u", Picture: []byte("png")}},
		Temperature: new(0.5), ReplyTokens: 9,
		Tool: &Tool{Name: "act", Description: "d", Schema: json.RawMessage(`{"type": "object"}`)},
	}
	const both = `"messages": [{"role": "system", "content": "s"}, {"role": "user", "content": "u"}]`
	const folded = `"messages": [{"role": "user", "content": "s\n\nu"}]`
	for _, test := range []struct {
		model Model
		q     Question
		want  string
	}{
		{Model{Tools: true}, full, `"max_completion_tokens": 9, "temperature": 0.5,
			"messages": [{"role": "system", "content": "s"}, {"role": "user", "content": [
				{"type": "image_url", "image_url": {"url": "data:image/png;base64,cG5n"}}, {"type": "text", "text": "u"}]}],
			"tools": [{"type": "function", "function": {"name": "act", "description": "d", "parameters": {"type": "object"}}}]`},
		{Model{API: Anthropic, Tools: true}, full, `"max_tokens": 9, "temperature": 0.5, "system": "s",
			"messages": [{"role": "user", "content": [
				{"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "cG5n"}}, {"type": "text", "text": "u"}]}],
			"tools": [{"name": "act", "description": "d", "input_schema": {"type": "object"}}]`},
		{Model{API: Anthropic}, Question{Messages: plain.Messages, Tool: full.Tool},
			`"max_tokens": 8192, "system": "s", "messages": [{"role": "user", "content": "u"}]`},
		{Model{System: new(false)}, plain, folded},
		{Model{API: Anthropic, System: new(false)}, plain, `"max_tokens": 8192, ` + folded},
		{Model{Body: object{"temperature": 1, "extra": object{"on": true}}}, Question{Messages: plain.Messages, Temperature: new(0.5)},
			both + `, "temperature": 1, "extra": {"on": true}`},
		{Model{Body: object{"max_tokens": 5}}, Question{Messages: plain.Messages, ReplyTokens: 9}, both + `, "max_tokens": 5`},
		{Model{Drop: []string{"temperature"}}, Question{Messages: plain.Messages, Temperature: new(0.5)}, both},
	} {
		test.model.Model = "theirs"
		got, err := test.model.requestBody(test.q)
		want := wire.Canonical([]byte(`{"model": "theirs", ` + test.want + `}`))
		if string(wire.Canonical(got)) != string(want) || err != nil {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}
	if plain.Messages[1].Content != "u" {
		t.Error("the caller's messages were changed")
	}
}

func TestAListedModelIsSentOnlyItsOwnKey(t *testing.T) {
	t.Setenv(keyVariable, "shared")
	t.Setenv(organizationVariable, "o")
	t.Setenv(headersVariable, "X-Custom: c")
	t.Setenv("OWN_KEY", "own\r\n")
	unsetenv(t, projectVariable)
	for want, m := range map[string]Model{
		"map[]":                           {},
		"map[Authorization:[Bearer own]]": {KeyEnv: "OWN_KEY"},
		"map[Anthropic-Version:[2023-06-01] X-Api-Key:[own]]":                     {API: Anthropic, KeyEnv: "OWN_KEY"},
		"map[Authorization:[Bearer shared] Openai-Organization:[o] X-Custom:[c]]": {KeyEnv: keyVariable},
	} {
		header := Models{"m": m}.Find("m").requestHeader()
		for _, name := range []string{"Accept", "Content-Type", "User-Agent"} {
			header.Del(name)
		}
		if got := fmt.Sprint(header); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEveryKeyInUseIsRedacted(t *testing.T) {
	t.Setenv(keyVariable, "shared-key")
	t.Setenv("LONGER_KEY", "shared-key-and-more")
	t.Setenv("SHORT_KEY", "none")
	t.Setenv(headersVariable, "api-key: header-key\nProxy-Authorization: Basic proxy-key\nX-Title: Playfield")
	t.Setenv(urlVariable, "http://me:password1@h/v1?key=query-key&api-version=2024-10-21")
	Open(Limits{}, Models{"a": {KeyEnv: "LONGER_KEY"}, "b": {KeyEnv: "SHORT_KEY"}, "c": {}})
	got := Redact("shared-key shared-key-and-more header-key proxy-key password1 query-key none Playfield 2024-10-21")
	if got != "[key] [key] [key] [key] [key] [key] none Playfield 2024-10-21" {
		t.Errorf("got %s", got)
	}
}
