package llm

import (
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"
)

// answerTo gives what comes of a body with a good status, in one try. The question is 40 bytes long.
func answerTo(t *testing.T, api, contentType, body string) (Answer, error) {
	serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		fmt.Fprint(w, body)
	})
	models := Models{"m": {API: api, URL: openAI{}.defaultURL()}}
	q := Question{Model: "m", Messages: []Message{{Content: strings.Repeat("?", 40)}}}
	return Open(Limits{Tries: 1, Timeout: time.Minute}, models).Ask(t.Context(), q)
}

func checkWords(t *testing.T, api, body string, want Answer) {
	t.Helper()
	got, err := answerTo(t, api, "application/json", body)
	got.InputTokens, got.OutputTokens, got.Estimated = 0, 0, false
	if !reflect.DeepEqual(got, want) || err != nil {
		t.Errorf("%s:\ngot %+v, %v", body, got, err)
	}
}

func TestOpenAIMessagesOfEveryShapeAreRead(t *testing.T) {
	const calls = `"tool_calls": [{"function": {"arguments": "{\"a\":1}"}}, {"function": {"arguments": "{\"a\":2}"}}]`
	for message, want := range map[string]Answer{
		`"content": " hi ", "tool_calls": null, "reasoning": null`:                  {Text: " hi "},
		`"content": null, "refusal": "no"`:                                          {Text: "no"},
		`"content": {"type": "start"}`:                                              {Text: `{"type": "start"}`},
		`"content": {"type": "text", "text": "hi"}`:                                 {Text: "hi"},
		`"content": 1.50`:                                                           {Text: "1.5"},
		`"Content": "a", "content": "b", "content": ""`:                             {Text: "b"},
		`"content": [{"text": "h"}, "i", {"type": "image", "at": {}}]`:              {Text: "hi"},
		`"content": [{"type": "output_text", "text": {"value": "hi"}}]`:             {Text: "hi"},
		`"content": [{"type": "refusal", "refusal": "no"}]`:                         {Text: "no"},
		`"content": [{"type": "thinking", "thinking": [{"text": "hm"}]}, "hi"]`:     {Text: "hi", Reasoning: "hm"},
		`"content": [{"type": "reasoning", "summary": [{"text": "hm"}]}, "hi"]`:     {Text: "hi", Reasoning: "hm"},
		`"content": [{"type": "text", "thought": true, "text": "hm"}, "hi"]`:        {Text: "hi", Reasoning: "hm"},
		`"content": ["<think>h", "m</think>hi"]`:                                    {Text: "hi", Reasoning: "hm"},
		`"content": "hi", "reasoning_content": "hm", "reasoning": "hm"`:             {Text: "hi", Reasoning: "hm"},
		`"content": "<think>so</think>hi", "reasoning": "hm"`:                       {Text: "hi", Reasoning: "hm\n\nso"},
		`"content": "hi", "reasoning_details": [{"text": "h"}, {"summary": "m"}]`:   {Text: "hi", Reasoning: "hm"},
		`"content": "", "reasoning_content": "hm"`:                                  {Reasoning: "hm"},
		`"content": "<think>hm</think>"`:                                            {Reasoning: "hm"},
		`"content": "hi", ` + calls:                                                 {Text: "hi", ToolCall: `{"a":2}`},
		`"content": null, "tool_calls": [{"function": {"arguments": {"a": 1}}}]`:    {ToolCall: `{"a": 1}`},
		`"content": null, "function_call": {"name": "act", "arguments": "{\"a\"}"}`: {ToolCall: `{"a"}`},
	} {
		checkWords(t, OpenAI, `{"choices": [{"message": {`+message+`}}, null], "error": null, "usage": "none"} and more`, want)
	}
}

func TestAnthropicBlocksAreRead(t *testing.T) {
	const hi = `{"type": "text", "text": "hi"}`
	for blocks, want := range map[string]Answer{
		hi + "," + hi: {Text: "hihi"},
		`{"type": "thinking", "thinking": "hm", "signature": "s"},` + hi:                   {Text: "hi", Reasoning: "hm"},
		`{"type": "redacted_thinking", "data": "AAAA"}`:                                    {Reasoning: "[encrypted]"},
		`{"type": "server_tool_use", "input": {"a": 1}},` + hi:                             {Text: "hi"},
		`{"type": "tool_use", "input": {"a": 1}}, {"type": "tool_use", "input": {"a": 2}}`: {ToolCall: `{"a": 2}`},
	} {
		checkWords(t, Anthropic, `{"type": "message", "content": [`+blocks+`], "stop_reason": "end_turn"}`, want)
	}
}

func TestEveryFinishReasonIsSorted(t *testing.T) {
	bodies := map[string]string{
		OpenAI:    `{"choices": [{"message": {"content": %q}, "finish_reason": %q}]}`,
		Anthropic: `{"content": [{"type": "text", "text": %q}], "stop_reason": %q}`,
	}
	for api, body := range bodies {
		for _, reason := range []string{"", "stop", "STOP", "end_turn", "stop_sequence", "eos_token", "tool_calls", "tool_use"} {
			checkWords(t, api, fmt.Sprintf(body, "hi", reason), Answer{Text: "hi"})
		}
		for _, reason := range []string{"length", "model_length", "max_tokens", "MAX_TOKENS", "model_context_window_exceeded"} {
			checkWords(t, api, fmt.Sprintf(body, "hi", reason), Answer{Text: "hi", CutOff: true})
			checkWords(t, api, fmt.Sprintf(body, "", reason), Answer{CutOff: true})
		}
		for _, reason := range []string{"content_filter", "refusal", "SAFETY", "MALFORMED_FUNCTION_CALL", "schema_enforcement_failed"} {
			checkWords(t, api, fmt.Sprintf(body, "hi", reason), Answer{Reasoning: "hi"})
			checkWords(t, api, fmt.Sprintf(body, "", reason), Answer{})
		}
		for _, reason := range []string{"error", "abort", "aborted", "cancelled", "insufficient_system_resource", "pause_turn", "timeout"} {
			got, err := answerTo(t, api, "application/json", fmt.Sprintf(body, "hi", reason))
			if got.Text != "" || fmt.Sprint(err) != "model m, try 1: a reply that was broken off: "+reason {
				t.Errorf("%s, %s: got %+v, %v", api, reason, got, err)
			}
		}
	}
}

func TestTokensAreCountedOrEstimated(t *testing.T) {
	for _, test := range []struct {
		api, usage, want string
	}{
		{OpenAI, `{"prompt_tokens": 12.9, "completion_tokens": "7"}`, "12 7 false"},
		{OpenAI, `{"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 5110}`, "100 5010 false"},
		{OpenAI, `{"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 5}`, "100 10 false"},
		{OpenAI, `{"prompt_tokens": 100, "completion_tokens": 10, "prompt_tokens_details": {"cached_tokens": 60}}`, "100 10 false"},
		{OpenAI, `{"total_tokens": 50}`, "0 50 false"},
		{OpenAI, `{"prompt_tokens": 1e300, "completion_tokens": 1}`, "1000000000 1 false"},
		{OpenAI, `{"prompt_tokens": -100, "completion_tokens": 10}`, "10 10 true"},
		{OpenAI, `{"prompt_tokens": 100, "completion_tokens": -1, "total_tokens": -1}`, "100 2 true"},
		{OpenAI, `{"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}`, "10 2 true"},
		{OpenAI, `null`, "10 2 true"},
		{Anthropic, `{"input_tokens": 1, "cache_creation_input_tokens": 20, "cache_read_input_tokens": 300, "output_tokens": 4}`, "321 4 false"},
		{Anthropic, `{}`, "10 2 true"},
	} {
		body := `{"choices": [{"message": {"content": "hello"}}], "content": "hello", "usage": ` + test.usage + `}`
		a, err := answerTo(t, test.api, "application/json", body)
		if got := fmt.Sprint(a.InputTokens, a.OutputTokens, a.Estimated); got != test.want || err != nil {
			t.Errorf("%s: got %s, %v", test.usage, got, err)
		}
	}
}

func TestAReplyMustBeJSONWhateverItIsCalled(t *testing.T) {
	const hi = `{"choices": [{"message": {"content": "hi"}}]}`
	for _, test := range []struct {
		contentType, body string
		read              bool
	}{
		{"Application/JSON; charset=utf-8", hi, true},
		{"text/plain", hi, true},
		{"", hi, true},
		{"text/html", "<html>" + hi, false},
		{"application/json", `[` + hi + `]`, false},
		{"application/json", `{"choices": [`, false},
		{"application/json", `{"choices": []}`, false},
		{"application/json", `null`, false},
		{"application/json", ``, false},
	} {
		if _, err := answerTo(t, OpenAI, test.contentType, test.body); (err == nil) != test.read {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

func TestMarkedReasoningIsNoPartOfTheAnswer(t *testing.T) {
	for reply, want := range map[string]string{
		"a < b, I think":                              "a < b, I think|",
		"<think>x</think>\na":                         "a|x",
		"a <THINKING>x</THINKING>b":                   "a b|x",
		"<think>x</think>a<think>y</think>b":          "ab|xy",
		"x</think>a":                                  "a|x",
		"a<think>x":                                   "a|x",
		"<think>x<think>y</think>z</think>a":          "a|xyz",
		"<seed:think>x</seed:think>a":                 "a|x",
		"<thought>x</thought>a":                       "a|x",
		"<reasoning>x</reasoning>a":                   "a|x",
		"[THINK]x[/THINK]a":                           "a|x",
		"◁think▷x◁/think▷a":                           "a|x",
		"<|START_THINKING|>x<|END_THINKING|>a":        "a|x",
		"<|begin_of_thought|>x<|end_of_thought|>a":    "a|x",
		"<|channel>thought\nx<channel|>a":             "a|x",
		"<|open|>think<|sep|>x<|close|>think<|sep|>a": "a|x",
		"analysisxassistantfinala":                    "a|analysisx",
		"<|channel|>analysis<|message|>x<|end|><|channel|>final<|message|>a": "a|x<|end|>",
	} {
		if answer, reasoning := splitReasoning(reply); answer+"|"+reasoning != want {
			t.Errorf("%s: got %q and %q", reply, answer, reasoning)
		}
	}
}
