package llm

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// The formats that a provider may speak.
const (
	OpenAI    = "openai"
	Anthropic = "anthropic"
)

// format is one way of wording requests and replies.
type format interface {
	defaultURL() string
	path() string // under a model's URL
	// header holds the model's key, and whatever else the format asks for.
	header(m Model) http.Header
	// body is to be written as JSON. In the question, Model is the provider's name for it.
	body(q Question) any
	// optionalFields are those of a body that a model may drop.
	optionalFields() []string
	// read takes what it can from a response with a good status.
	read(root gjson.Result) completion
}

// limitFields are the names under which servers take the most tokens in a reply.
var limitFields = []string{"max_completion_tokens", "max_tokens"}

func (m Model) format() format {
	if m.API == Anthropic {
		return anthropic{}
	}
	return openAI{}
}

// requestURL puts the format's path under the model's, whether or not that ends in a slash. It keeps the query.
func (m Model) requestURL() (string, error) {
	base, err := url.Parse(m.URL)
	if err != nil {
		return "", err
	}
	if !strings.HasSuffix(base.Path, "/") {
		base.Path += "/"
	}
	return base.ResolveReference(&url.URL{Path: m.format().path(), RawQuery: base.RawQuery}).String(), nil
}

func (m Model) requestHeader() http.Header {
	header := http.Header{
		"Accept":       {"application/json"},
		"Content-Type": {"application/json"},
		"User-Agent":   {"playfield"},
	}
	maps.Copy(header, m.format().header(m))
	return header
}

// requestBody words a question for the model. The model's own fields replace those of the question.
func (m Model) requestBody(q Question) ([]byte, error) {
	q.Model = m.Model
	q.ReplyTokens = max(q.ReplyTokens, 0)
	if !m.Tools {
		q.Tool = nil
	}
	if !m.takesSystem() {
		q.Messages = foldSystem(q.Messages)
	}
	plain, err := encode(m.format().body(q))
	if err != nil || len(m.Body)+len(m.Drop) == 0 {
		return plain, err
	}
	fields := map[string]any{}
	for name, value := range gjson.ParseBytes(plain).Map() {
		fields[name] = json.RawMessage(value.Raw)
	}
	if m.Body["max_tokens"] != nil {
		delete(fields, "max_completion_tokens") // OpenAI refuses the two together
	}
	maps.Copy(fields, m.Body)
	for _, name := range m.Drop {
		delete(fields, name)
	}
	return encode(fields)
}

// splitSystem parts the system messages, joined, from the rest.
func splitSystem(messages []Message) (system string, rest []Message) {
	var parts []string
	for _, m := range messages {
		if m.Role == "system" {
			parts = append(parts, m.Content)
		} else {
			rest = append(rest, m)
		}
	}
	return strings.Join(parts, "\n\n"), rest
}

// foldSystem moves the system messages to the start of the first user message.
func foldSystem(messages []Message) []Message {
	system, rest := splitSystem(messages)
	if system == "" {
		return rest
	}
	if len(rest) == 0 || rest[0].role() != "user" {
		return slices.Insert(rest, 0, Message{Role: "user", Content: system})
	}
	rest[0].Content = system + "\n\n" + rest[0].Content
	return rest
}

func encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // a prompt's <, > and & stay readable in a server's log
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}

// object is a JSON object in a request.
type object = map[string]any
