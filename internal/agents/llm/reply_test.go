package llm

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestRepliesThatStrayFromTheAPIAreRead(t *testing.T) {
	const hi = `{"message": {"content": "hi"}}`
	for body, want := range map[string]completion{
		`{"choices": [` + hi + `], "usage": null, "created": "today", "id": 7}`:       {text: "hi"},
		`{"choices": [` + hi + `, null], "usage": "none"} and more`:                   {text: "hi"},
		`{"choices": [{"message": {"content": null, "refusal": "no"}}]}`:              {text: "no"},
		`{"choices": [{"message": {"content": [{"text": "hi"}]}}]}`:                   {text: `[{"text": "hi"}]`},
		`{"choices": [{"message": {"content": {"type": "start"}}}]}`:                  {text: `{"type": "start"}`},
		`{"choices": [{"message": {"content": 1.50}, "finish_reason": 0}]}`:           {text: "1.5"},
		`{"choices": [{"message": {"Content": "a", "content": "b", "content": ""}}]}`: {text: "b"},
		`{"choices": [{"message": "hi", "finish_reason": "length"}]}`:                 {cutOff: true},
		`{"usage": {"prompt_tokens": 12.9, "completion_tokens": "7"}}`:                {inputTokens: 12, outputTokens: 7},
		`{"usage": {"prompt_tokens": "1e2", "completion_tokens": {"all": 7}}}`:        {inputTokens: 100},
		`{"choices": [` + hi + `, "stray"]}`:                                          {},
		`{"choices": ` + hi + `}`:                                                     {},
		`{"choices": []}`:                                                             {},
		`null`:                                                                        {},
	} {
		if got, err := parseCompletion("application/json", []byte(body)); got != want || err != nil {
			t.Errorf("%s: got %+v, %v", body, got, err)
		}
	}
}

func TestAReplyMustBeAJSONObjectAndSaySo(t *testing.T) {
	for _, test := range []struct {
		contentType, body string
		read              bool
	}{
		{"Application/JSON; charset=utf-8", `{}`, true},
		{"application/json; charset", `{}`, true},
		{"application/json-seq", `{}`, true},
		{"application/vnd.api+json", `{}`, true},
		{"text/plain", `{}`, false},
		{"", `{}`, false},
		{"application/json", `[{}]`, false},
		{"application/json", `{"choices": [`, false},
		{"application/json", ``, false},
	} {
		if _, err := parseCompletion(test.contentType, []byte(test.body)); (err == nil) != test.read {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

func TestAnErrorsMessageIsShownIfItCanBeFound(t *testing.T) {
	const key = "sk-0123456789"
	padding := strings.Repeat("x", 295)
	for body, want := range map[string]string{
		`{"error": {"message": "no", "code": 400, "param": null}}`: ": no",
		`{"error": {"message": ["a", "b"]}}`:                       `: ["a", "b"]`,
		`data: {"error": {"message": "no", "took": NaN`:            ": no",
		`{"error": {"message": "` + padding + key + ` is wrong"}}`: ": " + padding + "[key]",
		`{"error": "no"}`:                "",
		`{"message": "no"}`:              "",
		`[{"error": {"message": "no"}}]`: "",
	} {
		serve(t, func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, http.StatusBadRequest) })
		t.Setenv(keyVariable, key)
		if _, err := askOnce(t, Question{Model: "m"}); fmt.Sprint(err) != "model m, try 1: 400 Bad Request"+want {
			t.Errorf("%s: got %v", body, err)
		}
	}
}
