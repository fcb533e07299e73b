package llmtest

import (
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/agents/llm"
)

// read fills in a call, and refuses what its format's own provider would.
func (r *Request) read(call *http.Request) (err error) {
	r.Body, err = io.ReadAll(call.Body)
	if err != nil || !gjson.ValidBytes(r.Body) {
		return errors.New("the body is not JSON")
	}
	body := gjson.ParseBytes(r.Body)
	r.Model = body.Get("model").Str
	r.MaxCompletionTokens = int(max(body.Get("max_completion_tokens").Int(), body.Get("max_tokens").Int()))
	if temperature := body.Get("temperature"); temperature.Exists() {
		r.Temperature = &temperature.Num
	}
	if system := body.Get("system"); system.Exists() {
		r.Messages = []llm.Message{{Role: "system", Content: system.Str}}
	}
	for _, message := range body.Get("messages").Array() {
		r.Messages = append(r.Messages, readMessage(message))
	}
	switch {
	case call.URL.Path == "/v1/chat/completions" && call.Header.Get("Authorization") == "Bearer "+Key:
		r.API = llm.OpenAI
		return nil
	case call.URL.Path == "/v1/messages" && call.Header.Get("X-Api-Key") == Key:
		r.API = llm.Anthropic
		return checkAnthropic(call.Header, body)
	}
	return errors.New("the path or the key is wrong")
}

func checkAnthropic(header http.Header, body gjson.Result) error {
	switch {
	case header.Get("Anthropic-Version") == "":
		return errors.New("anthropic-version is required")
	case body.Get("max_tokens").Int() < 1:
		return errors.New("max_tokens is required")
	case body.Get(`messages.#(role=="system")`).Exists():
		return errors.New("system is a field, not a role")
	case body.Get(`messages.#(content=="")`).Exists():
		return errors.New("a message is empty")
	}
	return nil
}

func readMessage(message gjson.Result) llm.Message {
	content := message.Get("content")
	m := llm.Message{Role: message.Get("role").Str, Content: content.Str}
	if content.IsArray() {
		m.Content = content.Get(`#(type=="text").text`).Str
		picture := content.Get(`#(type=="image").source.data`).Str +
			strings.TrimPrefix(content.Get(`#(type=="image_url").image_url.url`).Str, "data:image/png;base64,")
		m.Picture, _ = base64.StdEncoding.DecodeString(picture) // a test sees a wrong picture
	}
	return m
}
