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
	"strings"
	"sync/atomic"
	"time"
)

const (
	keyVariable = "OPENAI_API_KEY"
	urlVariable = "OPENAI_BASE_URL"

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
	client *http.Client
	limits Limits
	used   atomic.Int64 // tokens
}

// Open connects to nothing yet.
func Open(limits Limits) *Endpoint { return &Endpoint{client: newClient(), limits: limits} }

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

// Question is the body of one request.
type Question struct {
	Model       string    `json:"model"`
	Messages    []Message `json:"messages"`
	Temperature *float64  `json:"temperature,omitempty"`           // nil for the provider's own
	ReplyTokens int       `json:"max_completion_tokens,omitempty"` // 0 for the provider's own limit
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
	c, failed := e.complete(ctx, q)
	if failed != nil {
		return failed
	}
	answer.InputTokens += c.Usage.Input
	answer.OutputTokens += c.Usage.Output
	e.used.Add(c.Usage.Input + c.Usage.Output)
	if len(c.Choices) > 0 {
		choice := c.Choices[0]
		answer.Text, answer.CutOff = Redact(cmp.Or(string(choice.Message.Content), choice.Message.Refusal)), choice.FinishReason == "length"
	}
	if strings.TrimSpace(answer.Text) == "" && !answer.CutOff {
		return &setback{reason: "an empty reply"}
	}
	return nil
}
