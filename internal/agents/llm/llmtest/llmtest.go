// Package llmtest is a stand-in for a model's provider, on loopback.
package llmtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Key is the key that the provider expects.
const Key = "sk-stand-in-0123456789"

// KeyVariable holds the key of the models that [Provider.Table] lists.
const KeyVariable = "STAND_IN_KEY"

// Request is one call, in either format.
type Request struct {
	Number              int    // from 1
	API                 string // llm.OpenAI or llm.Anthropic
	Model               string
	Messages            []llm.Message // with Anthropic's system field as the first
	Temperature         *float64
	MaxCompletionTokens int // under either format's name
	Body                []byte
	Header              http.Header

	Writer http.ResponseWriter
	Gone   <-chan struct{} // closed when the caller gives up
}

// Provider answers calls in both formats, and keeps them.
type Provider struct {
	URL      string
	mutex    sync.Mutex
	requests []Request
}

// Start serves until the test ends. The answer may be called concurrently.
func Start(t testing.TB, answer func(Request)) *Provider {
	p := &Provider{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request := Request{Header: r.Header, Writer: w, Gone: r.Context().Done()}
		if err := request.read(r); err != nil {
			request.Fail(http.StatusBadRequest, "not a call that the stand-in knows: "+err.Error())
			return
		}
		p.mutex.Lock()
		request.Number = len(p.requests) + 1
		p.requests = append(p.requests, request)
		p.mutex.Unlock()
		answer(request)
	}))
	t.Cleanup(server.Close)
	p.URL = server.URL + "/v1"
	return p
}

// Env points a process at the provider, and gives it the key of any model that [Provider.Table] lists.
func (p *Provider) Env() []string {
	return []string{"OPENAI_BASE_URL=" + p.URL, "OPENAI_API_KEY=" + Key, KeyVariable + "=" + Key}
}

// Use gives this process [Provider.Env] until the test ends.
func (p *Provider) Use(t testing.TB) {
	for _, setting := range p.Env() {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
}

// Model is a model at the provider, in one of the formats.
func (p *Provider) Model(api string) llm.Model {
	return llm.Model{API: api, URL: p.URL, KeyEnv: KeyVariable}
}

// Table is [Provider.Model] as a table of a models file. More fields may follow it.
func (p *Provider) Table(name, api string) string {
	return fmt.Sprintf("[models.%q]\napi = %q\nurl = %q\nkeyEnv = %q\n", name, api, p.URL, KeyVariable)
}

// Requests lists the calls so far.
func (p *Provider) Requests() []Request {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Clip(p.requests)
}

// Send answers with a body as it is.
func (r Request) Send(status int, body string) {
	r.Writer.Header().Set("Content-Type", "application/json")
	r.Writer.WriteHeader(status)
	fmt.Fprint(r.Writer, body)
}

// Reply answers with some text, for 100 tokens in and 10 out. The reasons stop and length are put in the words of
// the call's format.
func (r Request) Reply(text, finishReason string) {
	if r.API == llm.Anthropic {
		reason := cmp.Or(map[string]string{"stop": "end_turn", "length": "max_tokens"}[finishReason], finishReason)
		r.sendBlock(fmt.Sprintf(`{"type": "text", "text": %s}`, wire.Marshal(text)), reason)
		return
	}
	r.sendMessage(fmt.Sprintf(`"content": %s`, wire.Marshal(text)), finishReason)
}

// Call answers with a call of the tool act, for 100 tokens in and 10 out. The arguments are a JSON object.
func (r Request) Call(arguments string) {
	if r.API == llm.Anthropic {
		r.sendBlock(fmt.Sprintf(`{"type": "tool_use", "id": "1", "name": "act", "input": %s}`, arguments), "tool_use")
		return
	}
	r.sendMessage(fmt.Sprintf(`"content": null, "tool_calls": [{"id": "1", "type": "function",
		"function": {"name": "act", "arguments": %s}}]`, wire.Marshal(arguments)), "tool_calls")
}

func (r Request) sendMessage(fields, reason string) {
	r.Send(http.StatusOK, fmt.Sprintf(`{"choices": [{"message": {"role": "assistant", %s}, "finish_reason": %q}],
		"usage": {"prompt_tokens": 100, "completion_tokens": 10}}`, fields, reason))
}

func (r Request) sendBlock(block, reason string) {
	r.Send(http.StatusOK, fmt.Sprintf(`{"type": "message", "role": "assistant", "content": [%s], "stop_reason": %q,
		"usage": {"input_tokens": 100, "output_tokens": 10}}`, block, reason))
}

// Fail answers with an error, in a form that both formats share.
func (r Request) Fail(status int, message string) {
	r.Send(status, fmt.Sprintf(`{"type": "error", "error": {"message": %s}}`, wire.Marshal(message)))
}

var legalLine = regexp.MustCompile(`Legal actions: (.*)`)

// Play replies with prose and a decoy, and then a legal action that depends on the last message alone.
func (r Request) Play() {
	last := r.Messages[len(r.Messages)-1].Content
	var legal []json.RawMessage
	_ = json.Unmarshal([]byte(legalLine.FindStringSubmatch(last)[1]), &legal) // the default prompt has them
	chosen := legal[int(crc32.ChecksumIEEE([]byte(last)))%len(legal)]
	r.Reply(fmt.Sprintf("Hmm, {maybe} %s? No:\n```json\n%s\n```", legal[0], chosen), "stop")
}
