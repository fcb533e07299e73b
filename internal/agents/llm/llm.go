// Package llm asks a model behind an OpenAI-compatible endpoint, and tries again when the provider fails.
package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/sethvargo/go-retry"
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
	client *client
	limits Limits
	used   atomic.Int64 // tokens, in and out, over all tries
}

// Open reads the provider's address, key and extra headers from the environment. It connects to nothing.
func Open(limits Limits) *Endpoint {
	return &Endpoint{client: newClient(), limits: limits}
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

// Ask gets a reply. An error means that the provider failed, the cap on tokens is reached or ctx ended. It never
// reflects on how the model played.
func (e *Endpoint) Ask(ctx context.Context, q Question) (Answer, error) {
	var answer Answer
	if err := Configured(); err != nil {
		return answer, err
	}
	waits := newBackOff(e.limits)
	err := retry.Do(ctx, waits, func(ctx context.Context) error {
		if used := e.used.Load(); e.limits.Tokens > 0 && used >= e.limits.Tokens {
			return fmt.Errorf("%w: %d used of %d", ErrTokenCap, used, e.limits.Tokens)
		}
		failed := e.try(ctx, q, &answer)
		if failed == nil {
			return nil
		}
		answer.Setbacks = append(answer.Setbacks, failed.reason)
		err := fmt.Errorf("model %s, try %d: %s", q.Model, len(answer.Setbacks), failed.reason)
		if failed.final {
			return err
		}
		waits.atLeast = failed.wait
		return retry.RetryableError(err)
	})
	if err != nil {
		// Callers look for context.Canceled, whereas retry.Do returns the cancellation's cause.
		return answer, cmp.Or(ctx.Err(), err)
	}
	return answer, nil
}

// try sends the question once, and returns nil if that gave a reply to use. Even an empty reply costs tokens,
// which are added to the answer.
func (e *Endpoint) try(ctx context.Context, q Question, answer *Answer) *setback {
	ctx, cancel := context.WithTimeout(ctx, e.limits.Timeout)
	defer cancel()
	reply, err := e.client.complete(ctx, q)
	if err != nil {
		return setbackOf(err, e.limits.Timeout)
	}
	answer.InputTokens += reply.inputTokens
	answer.OutputTokens += reply.outputTokens
	e.used.Add(reply.inputTokens + reply.outputTokens)
	answer.Text, answer.CutOff = Redact(reply.text), reply.cutOff
	if strings.TrimSpace(answer.Text) == "" && !answer.CutOff {
		return &setback{reason: "an empty reply"}
	}
	return nil
}
