package agent

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/rules/wire"
)

// What a request may cost beyond a token for each byte of its text.
const (
	messageTokens = 100  // for a message's role and marks, and whatever a server's template adds
	pictureTokens = 1500 // for a picture of 640 by 512
	toolTokens    = 600  // for a provider's own words on how to call a tool
)

// Exchange is one question to a model, and its answer. It is stored, so no field may be renamed.
type Exchange struct {
	Request string `json:"request"`          // a hash of all the messages sent
	System  string `json:"system,omitempty"` // in a seat's first exchange alone
	Prompt  string `json:"prompt"`           // the last message sent
	llm.Answer

	// The first release kept none of these.

	Seat     int             `json:"seat,omitempty"`
	After    int             `json:"after,omitempty"`    // actions in the replay, of all seats, when it was asked
	Position string          `json:"position,omitempty"` // a hash of the game then, which outlasts a change of wording
	Action   json.RawMessage `json:"action,omitempty"`   // the action or list that was read from the reply
}

// Journal keeps one game's exchanges, of every seat. A game is deterministic, so one that was broken off is played
// again from its journal, up to where it stood, without asking anything.
type Journal interface {
	// Past is what has been added, in this run or an earlier one.
	Past() []Exchange
	// Add keeps an exchange for good before it returns. An error stops the game.
	Add(ctx context.Context, e Exchange) error
}

// errTokensSpent says that another call could pass the game's allowance of tokens.
var errTokensSpent = errors.New("it has used its allowance of input tokens for this game")

// ErrOtherGame says that a journal's answer does not fit the game as it has gone this time.
var ErrOtherGame = errors.New("was given in another game")

// caller makes one seat's calls to a model in one game, and never pays for the same one twice.
type caller struct {
	name   string
	config Config
	seat   int

	past   []Exchange // the seat's own, from an earlier run
	calls  int
	tokens int // of input, counted against the allowance
}

func newCaller(spec Spec, config Config, seat int) (*caller, error) {
	if config.Endpoint.Models().Digest(spec.Source) != spec.Profile {
		reason := fmt.Sprintf("model %s was entered with other settings than it has here; give the same --models",
			wire.Quote(spec.Source))
		return nil, &llm.Error{Model: spec.Source, Reason: reason, Unusable: true}
	}
	c := &caller{name: spec.Source, config: config, seat: seat}
	if config.Journal == nil {
		return c, nil
	}
	for _, e := range config.Journal.Past() {
		if e.Seat == seat || e.Position == "" { // the first release seated one model at most
			c.past = append(c.past, e)
		}
	}
	return c, nil
}

func (c *caller) model() llm.Model { return c.config.Endpoint.Models().Find(c.name) }

// call gives the next exchange: the journal's, or else a new one. That starts as e, and read fills in its Action.
func (c *caller) call(
	ctx context.Context, q llm.Question, e Exchange, read func(llm.Answer) json.RawMessage,
) (Exchange, error) {
	most := mostTokens(q)
	if c.calls < len(c.past) {
		past := c.past[c.calls]
		if past.Position != "" && past.Position != e.Position {
			return e, fmt.Errorf("answer %d of the transcript %w; "+
				"remove the transcript to play this episode anew", c.calls+1, ErrOtherGame)
		}
		c.count(past.Answer, most)
		return past, nil
	}
	if limit := c.config.InputTokens; limit > 0 && c.tokens+most > limit {
		return e, errTokensSpent
	}
	q.Model, q.Temperature, q.ReplyTokens = c.name, c.config.Temperature, c.config.ReplyTokens
	answer, err := c.config.Endpoint.Ask(ctx, q)
	if err != nil {
		return e, err
	}
	e.Request, e.Prompt = hash(wire.Marshal(q.Messages)), q.Messages[len(q.Messages)-1].Content
	e.Answer, e.Seat, e.Action = answer, c.seat, read(answer)
	if c.calls == 0 {
		e.System = q.Messages[0].Content
	}
	c.count(answer, most)
	if c.config.Journal == nil {
		return e, nil
	}
	return e, c.config.Journal.Add(ctx, e)
}

func (c *caller) count(answer llm.Answer, most int) {
	tokens := int(answer.InputTokens)
	if len(answer.Setbacks) > 0 {
		tokens = min(tokens, most/2) // a failed try may have been charged, and must not cost the model a call
	}
	c.calls++
	c.tokens += tokens
}

// mostTokens bounds a question's input, whatever the tokenizer: no token is shorter than a byte.
func mostTokens(q llm.Question) (tokens int) {
	for _, m := range q.Messages {
		tokens += messageTokens + len(m.Content)
		if m.Picture != nil {
			tokens += pictureTokens
		}
	}
	if q.Tool != nil {
		tokens += toolTokens + len(q.Tool.Description) + len(q.Tool.Schema)
	}
	return tokens
}

func hash(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }
