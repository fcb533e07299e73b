package llm

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/http"
	"os"
	"strings"

	"github.com/tidwall/gjson"
)

// The environment variables are those that OpenAI's own clients read.
const (
	keyVariable          = "OPENAI_API_KEY"
	urlVariable          = "OPENAI_BASE_URL"
	organizationVariable = "OPENAI_ORG_ID"
	projectVariable      = "OPENAI_PROJECT_ID"
	headersVariable      = "OPENAI_CUSTOM_HEADERS" // one "Name: value" a line
)

// openAI is the format of OpenAI's chat completions, which most other servers also speak.
type openAI struct{}

// defaultURL is empty if the variable is set but empty. Falling back then would send OpenAI a key that was meant
// for another server.
func (openAI) defaultURL() string {
	if address, set := os.LookupEnv(urlVariable); set {
		return address
	}
	return "https://api.openai.com/v1/"
}

func (openAI) path() string { return "chat/completions" }

// header sends the headers that the environment names only with the environment's own key, since they may hold
// credentials too. Custom headers replace any others of the same name, even Authorization.
func (openAI) header(m Model) http.Header {
	header := http.Header{}
	if m.key() != "" {
		header.Set("Authorization", "Bearer "+m.key())
	}
	if m.KeyEnv != keyVariable {
		return header
	}
	if organization, set := os.LookupEnv(organizationVariable); set {
		header.Set("OpenAI-Organization", organization)
	}
	if project, set := os.LookupEnv(projectVariable); set {
		header.Set("OpenAI-Project", project)
	}
	maps.Copy(header, customHeader())
	return header
}

func customHeader() http.Header {
	header := http.Header{}
	for line := range strings.Lines(os.Getenv(headersVariable)) {
		if name, value, ok := strings.Cut(line, ":"); ok {
			header.Set(strings.TrimSpace(name), strings.TrimSpace(value))
		}
	}
	return header
}

// body leaves out the settings that the question leaves to the provider.
func (openAI) body(q Question) any {
	body := struct {
		Messages    []object `json:"messages,omitempty"`
		Model       string   `json:"model,omitempty"`
		ReplyTokens int      `json:"max_completion_tokens,omitempty"`
		Temperature *float64 `json:"temperature,omitempty"`
		Tools       []object `json:"tools,omitempty"`
	}{Model: q.Model, ReplyTokens: q.ReplyTokens, Temperature: q.Temperature}
	for _, m := range q.Messages {
		message := object{"role": m.role(), "content": m.Content}
		if len(m.Picture) > 0 {
			picture := object{"url": "data:image/png;base64," + base64.StdEncoding.EncodeToString(m.Picture)}
			message["content"] = []object{{"type": "image_url", "image_url": picture}, {"type": "text", "text": m.Content}}
		}
		body.Messages = append(body.Messages, message)
	}
	if t := q.Tool; t != nil {
		function := object{"name": t.Name, "description": t.Description, "parameters": t.Schema}
		body.Tools = []object{{"type": "function", "function": function}}
	}
	return body
}

func (openAI) optionalFields() []string {
	return []string{"max_completion_tokens", "temperature", "model"}
}

func (openAI) read(root gjson.Result) completion {
	choice := root.Get("choices.0")
	message := choice.Get("message")
	c := completion{
		present: choice.IsObject(),
		finish:  cmp.Or(choice.Get("finish_reason").Str, choice.Get("native_finish_reason").Str),
		failure: choice.Get("error"),
		usage: usage{
			input:  count(root.Get("usage.prompt_tokens")), // with those that were cached
			output: count(root.Get("usage.completion_tokens")),
			total:  count(root.Get("usage.total_tokens")),
		},
	}
	// A server that fills several of these fields puts the same words in each.
	c.addReasoning(cmp.Or(
		wordsOf(message.Get("reasoning_content")),
		wordsOf(message.Get("reasoning")),
		wordsOf(message.Get("reasoning_details")),
	))
	c.addContent(message.Get("content"))
	c.text = cmp.Or(c.text, message.Get("refusal").String())
	c.toolCall = cmp.Or(
		message.Get("tool_calls|@reverse|0.function.arguments").String(),
		message.Get("function_call.arguments").String(),
		c.toolCall,
	)
	return c
}
