package llm

// This is the one call of the API that we make. OpenAI's own library would double the time that
// Playfield takes to build.

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/wire"
)

const maxReply = 16 << 20 // bytes, once unpacked

// completion is as much of a reply as we read.
type completion struct {
	Choices []struct {
		Message struct {
			Content content
			Refusal string
		}
		FinishReason string `json:"finish_reason"`
	}
	Usage struct {
		Input  int64 `json:"prompt_tokens"`
		Output int64 `json:"completion_tokens"`
	}
}

// content is a string, or from some providers a list of parts.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Text string }
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	var whole strings.Builder
	for _, part := range parts {
		whole.WriteString(part.Text)
	}
	*c = content(whole.String())
	return nil
}

func newClient() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = transport.MaxIdleConns // there is only one host
	return &http.Client{Transport: transport}
}

func newRequest(ctx context.Context, q Question) (*http.Request, error) {
	base, err := url.Parse(cmp.Or(os.Getenv(urlVariable), "https://api.openai.com/v1"))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, fmt.Errorf("%s is not a URL such as http://127.0.0.1:8000/v1", urlVariable)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, base.JoinPath("chat/completions").String(), bytes.NewReader(wire.Marshal(q)))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	for _, h := range []struct{ name, prefix, variable string }{
		{"Authorization", "Bearer ", keyVariable},
		{"OpenAI-Organization", "", "OPENAI_ORG_ID"},
		{"OpenAI-Project", "", "OPENAI_PROJECT_ID"},
	} {
		if value := strings.TrimSpace(os.Getenv(h.variable)); value != "" {
			request.Header.Set(h.name, h.prefix+value)
		}
	}
	return request, nil
}

func (e *Endpoint) complete(ctx context.Context, q Question) (c completion, failed *setback) {
	ctx, cancel := context.WithTimeout(ctx, e.limits.Timeout)
	defer cancel()
	request, err := newRequest(ctx, q)
	if err != nil {
		return c, &setback{reason: err.Error(), final: true}
	}
	var body []byte
	response, err := e.client.Do(request)
	if err == nil {
		defer response.Body.Close()
		if body, err = io.ReadAll(io.LimitReader(response.Body, maxReply+1)); response.StatusCode >= 400 {
			return c, refusalOf(response, body)
		}
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return c, &setback{reason: fmt.Sprintf("no reply in %v", e.limits.Timeout)}
	case err != nil:
		return c, &setback{reason: Redact(err.Error())}
	case len(body) > maxReply:
		return c, &setback{reason: fmt.Sprintf("a reply past the limit of %d MiB", maxReply>>20), final: true}
	}
	if err := json.Unmarshal(body, &c); err != nil {
		return c, &setback{reason: Redact("a reply that is no chat completion: " + err.Error())}
	}
	return c, nil
}

// refusalOf goes by the status, since a proxy's error page is not in the API's form.
func refusalOf(response *http.Response, body []byte) *setback {
	status := response.StatusCode
	s := &setback{reason: fmt.Sprintf("%d %s", status, http.StatusText(status)), wait: retryAfter(response.Header.Get("Retry-After"))}
	passing := status >= 500 || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status == http.StatusConflict
	s.final = !passing || s.wait > longestRetryAfter
	var refusal struct{ Error struct{ Message string } }
	if json.Unmarshal(body, &refusal) == nil && refusal.Error.Message != "" {
		s.reason += fmt.Sprintf(": %.300s", Redact(refusal.Error.Message))
	}
	return s
}

// retryAfter reads seconds or a date, and gives at most 0 for anything else.
func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	date, _ := http.ParseTime(header)
	return time.Until(date)
}
