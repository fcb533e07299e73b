package llm

import (
	"cmp"
	"net/http"

	"github.com/tidwall/gjson"
)

const (
	// anthropicVersion is the version of the format that other servers have copied.
	anthropicVersion = "2023-06-01"
	// anthropicReplyTokens is the limit on a reply when none is given, since the format requires one.
	anthropicReplyTokens = 8192
)

// anthropic is the format of Anthropic's messages.
type anthropic struct{}

func (anthropic) defaultURL() string { return "https://api.anthropic.com/v1" }

func (anthropic) path() string { return "messages" }

func (anthropic) header(m Model) http.Header {
	header := http.Header{"Anthropic-Version": {anthropicVersion}}
	if m.key() != "" {
		header.Set("X-Api-Key", m.key())
	}
	return header
}

func (anthropic) body(q Question) any {
	system, rest := splitSystem(q.Messages)
	messages := make([]object, len(rest))
	for i, m := range rest {
		messages[i] = object{"role": m.role(), "content": m.Content}
		if len(m.Picture) > 0 {
			source := object{"type": "base64", "media_type": "image/png", "data": m.Picture} // bytes are written in base 64
			messages[i]["content"] = []object{{"type": "image", "source": source}, {"type": "text", "text": m.Content}}
		}
	}
	body := object{"model": q.Model, "messages": messages, "max_tokens": cmp.Or(q.ReplyTokens, anthropicReplyTokens)}
	if system != "" {
		body["system"] = system
	}
	if q.Temperature != nil {
		body["temperature"] = *q.Temperature
	}
	if t := q.Tool; t != nil {
		body["tools"] = []object{{"name": t.Name, "description": t.Description, "input_schema": t.Schema}}
	}
	return body
}

func (anthropic) optionalFields() []string { return []string{"max_tokens", "temperature", "model"} }

func (anthropic) read(root gjson.Result) completion {
	c := completion{present: root.Get("content").Exists(), finish: root.Get("stop_reason").Str}
	for _, field := range []string{"input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"} {
		c.input += count(root.Get("usage." + field))
	}
	c.output = count(root.Get("usage.output_tokens"))
	c.total = count(root.Get("usage.total_tokens"))
	c.addContent(root.Get("content"))
	return c
}
