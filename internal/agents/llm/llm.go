// Package llm asks a model behind an OpenAI-compatible endpoint, and rides out the provider's troubles.
package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

const (
	keyVariable = "OPENAI_API_KEY"
	urlVariable = "OPENAI_BASE_URL"

	maxReply = 16 << 20 // bytes

	longestBackOff    = time.Minute
	longestRetryAfter = 15 * time.Minute // past this, waiting is no better than running again
)

// ErrTokenCap says that the endpoint has used the tokens that it was allowed.
var ErrTokenCap = errors.New("the cap on tokens is reached")

// Limits say how hard to try. They do not bear on a score.
type Limits struct {
	Tokens  int64         // after this many, ask no more; 0 for no cap
	Tries   int           // for one answer
	Timeout time.Duration // for one try
	BackOff time.Duration // before the second try; it then doubles
}

// DefaultLimits wait out about half a minute of failures.
func DefaultLimits() Limits {
	return Limits{Tries: 7, Timeout: 2 * time.Minute, BackOff: 500 * time.Millisecond}
}

// Endpoint is the provider that the environment names. It is safe for concurrent use.
type Endpoint struct {
	chat   openai.ChatCompletionService
	limits Limits
	used   atomic.Int64 // tokens
}

// Open reads OPENAI_BASE_URL and OPENAI_API_KEY. It connects to nothing.
func Open(limits Limits) *Endpoint {
	options := append(openai.DefaultClientOptions(), option.WithMaxRetries(0), option.WithMiddleware(limitReply))
	return &Endpoint{chat: openai.NewChatCompletionService(options...), limits: limits}
}

// limitReply counts a reply's bytes as they are once unpacked.
func limitReply(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	response, err := next(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxReply)
	}
	return response, err
}

// Configured says what the environment lacks, if anything.
func Configured() error {
	if os.Getenv(keyVariable) == "" && os.Getenv(urlVariable) == "" {
		return fmt.Errorf("a model needs %s, or %s for a server of your own", keyVariable, urlVariable)
	}
	return nil
}

// Redact takes the key out of text that is to be shown or kept. A placeholder too short to be a
// secret is left, since replacing it would garble the text.
func Redact(text string) string {
	if key := os.Getenv(keyVariable); len(key) >= 8 {
		return strings.ReplaceAll(text, key, "[key]")
	}
	return text
}

// Message is one turn of a chat. Its role is system, user or assistant.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Question is one request.
type Question struct {
	Model       string
	Messages    []Message
	Temperature *float64 // nil for the provider's own
	ReplyTokens int      // 0 for the provider's own limit
}

// Answer is a reply, with the cost of all the tries that it took.
type Answer struct {
	Text         string   `json:"reply"`
	CutOff       bool     `json:"cutOff,omitempty"` // by the limit on a reply's tokens
	InputTokens  int64    `json:"inputTokens"`
	OutputTokens int64    `json:"outputTokens"`
	Setbacks     []string `json:"setbacks,omitempty"` // why each earlier try failed
}

// setback is a failed try.
type setback struct {
	reason string
	final  bool // trying again would not help
	wait   time.Duration
}

// Ask gets a reply. An error is the provider's fault or the cap, and never the model's play.
func (e *Endpoint) Ask(ctx context.Context, q Question) (Answer, error) {
	var answer Answer
	if err := Configured(); err != nil {
		return answer, err
	}
	for backOff := e.limits.BackOff; ; backOff = min(2*backOff, longestBackOff) {
		if e.limits.Tokens > 0 && e.used.Load() >= e.limits.Tokens {
			return answer, fmt.Errorf("%w: %d used of %d", ErrTokenCap, e.used.Load(), e.limits.Tokens)
		}
		failed := e.try(ctx, q, &answer)
		if failed == nil {
			return answer, nil
		}
		answer.Setbacks = append(answer.Setbacks, failed.reason)
		if failed.final || len(answer.Setbacks) >= e.limits.Tries || ctx.Err() != nil {
			return answer, cmp.Or(ctx.Err(), fmt.Errorf("model %s, try %d: %s", q.Model, len(answer.Setbacks), failed.reason))
		}
		select {
		case <-time.After(max(failed.wait, backOff/2+rand.N(backOff/2+1))):
		case <-ctx.Done():
			return answer, ctx.Err()
		}
	}
}

func (e *Endpoint) try(ctx context.Context, q Question, answer *Answer) *setback {
	ctx, cancel := context.WithTimeout(ctx, e.limits.Timeout)
	defer cancel()
	var response *http.Response
	completion, err := e.chat.New(ctx, q.params(), option.WithResponseInto(&response))
	_, tooLong := errors.AsType[*http.MaxBytesError](err)
	switch {
	case response != nil && response.StatusCode >= 400:
		return refusalOf(response, err)
	case tooLong:
		return &setback{reason: fmt.Sprintf("a reply past the limit of %d MiB", maxReply>>20), final: true}
	case errors.Is(err, context.DeadlineExceeded):
		return &setback{reason: fmt.Sprintf("no reply in %v", e.limits.Timeout)}
	case err != nil:
		return &setback{reason: Redact(err.Error())}
	case completion == nil:
		return &setback{reason: "an empty reply"}
	}
	answer.InputTokens += completion.Usage.PromptTokens
	answer.OutputTokens += completion.Usage.CompletionTokens
	e.used.Add(completion.Usage.PromptTokens + completion.Usage.CompletionTokens)
	if len(completion.Choices) > 0 {
		choice := completion.Choices[0]
		answer.Text, answer.CutOff = Redact(cmp.Or(choice.Message.Content, choice.Message.Refusal)), choice.FinishReason == "length"
	}
	if strings.TrimSpace(answer.Text) == "" && !answer.CutOff {
		return &setback{reason: "an empty reply"}
	}
	return nil
}

func (q Question) params() openai.ChatCompletionNewParams {
	params := openai.ChatCompletionNewParams{Model: q.Model}
	for _, m := range q.Messages {
		switch m.Role {
		case "system":
			params.Messages = append(params.Messages, openai.SystemMessage(m.Content))
		case "assistant":
			params.Messages = append(params.Messages, openai.AssistantMessage(m.Content))
		default:
			params.Messages = append(params.Messages, openai.UserMessage(m.Content))
		}
	}
	if q.Temperature != nil {
		params.Temperature = openai.Float(*q.Temperature)
	}
	if q.ReplyTokens > 0 {
		params.MaxCompletionTokens = openai.Int(int64(q.ReplyTokens))
	}
	return params
}

// refusalOf goes by the status, since a proxy's error page is not in the API's form.
func refusalOf(response *http.Response, err error) *setback {
	status := response.StatusCode
	s := &setback{reason: fmt.Sprintf("%d %s", status, http.StatusText(status)), wait: retryAfter(response.Header.Get("Retry-After"))}
	passing := status >= 500 || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status == http.StatusConflict
	s.final = !passing || s.wait > longestRetryAfter
	if apiErr, ok := errors.AsType[*openai.Error](err); ok && apiErr.Message != "" {
		s.reason += fmt.Sprintf(": %.300s", Redact(apiErr.Message))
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
