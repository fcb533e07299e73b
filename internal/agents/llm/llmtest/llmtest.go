// Package llmtest is a stand-in for a model's provider, on loopback.
package llmtest

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"sync"
	"testing"

	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Key is the key that the provider expects.
const Key = "sk-stand-in-0123456789"

// Request is one call.
type Request struct {
	Number              int // from 1
	Model               string
	Messages            []llm.Message
	Temperature         *float64
	MaxCompletionTokens int `json:"max_completion_tokens"`

	Writer http.ResponseWriter `json:"-"`
	Gone   <-chan struct{}     `json:"-"` // closed when the caller gives up
}

// Provider answers calls, and keeps them.
type Provider struct {
	URL      string
	mutex    sync.Mutex
	requests []Request
}

// Start serves until the test ends. The answer may be called concurrently.
func Start(t testing.TB, answer func(Request)) *Provider {
	p := &Provider{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request := Request{Writer: w, Gone: r.Context().Done()}
		body, err := io.ReadAll(r.Body)
		if err == nil {
			err = json.Unmarshal(body, &request)
		}
		if err != nil || r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+Key {
			request.Fail(http.StatusBadRequest, "not a call that the stand-in knows")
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

// Env points a process at the provider.
func (p *Provider) Env() []string {
	return []string{"OPENAI_BASE_URL=" + p.URL, "OPENAI_API_KEY=" + Key}
}

// Use points this process at the provider until the test ends.
func (p *Provider) Use(t testing.TB) {
	t.Setenv("OPENAI_BASE_URL", p.URL)
	t.Setenv("OPENAI_API_KEY", Key)
}

// Requests lists the calls so far.
func (p *Provider) Requests() []Request {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Clip(p.requests)
}

// Reply answers with some text, for 100 tokens in and 10 out.
func (r Request) Reply(text, finishReason string) {
	r.Writer.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(r.Writer, `{"choices": [{"message": {"role": "assistant", "content": %s}, "finish_reason": %q}],
		"usage": {"prompt_tokens": 100, "completion_tokens": 10}}`, wire.Marshal(text), finishReason)
}

// Fail answers with an error in the API's form.
func (r Request) Fail(status int, message string) {
	r.Writer.Header().Set("Content-Type", "application/json")
	r.Writer.WriteHeader(status)
	fmt.Fprintf(r.Writer, `{"error": {"message": %s}}`, wire.Marshal(message))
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
