package agent

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	noAction = "your reply holds no JSON object that fits the action schema"

	longestAction = 4 << 10  // bytes
	searchedReply = 64 << 10 // bytes from a reply's end in which an action is looked for
)

// Exchange is one question to a model, and its answer.
type Exchange struct {
	Request string `json:"request"`          // a hash of all the messages sent
	System  string `json:"system,omitempty"` // in a game's first exchange alone
	Prompt  string `json:"prompt"`           // the last message sent
	llm.Answer
}

// Journal keeps one game's exchanges. A game is deterministic, so one that was broken off is played
// again from its journal, up to where it stood, without asking anything.
type Journal interface {
	// Past is what has been added, in this run or an earlier one.
	Past() []Exchange
	// Add keeps an exchange for good before it returns. An error stops the game.
	Add(ctx context.Context, e Exchange) error
}

// model is a language model. It is told the spec, a few earlier turns and the present one.
type model struct {
	name   string
	config Config

	seat    match.Seat
	prompt  prompt
	history []llm.Message // a turn and the action taken, for each turn that is remembered
	asked   int
	trial   game.State
}

func (m *model) Join(_ context.Context, seat match.Seat) (err error) {
	m.seat, m.history, m.asked = seat, nil, 0
	m.prompt, err = newPrompt(m.config.Prompt, seat.Game, seat.Number)
	return err
}

func (m *model) Move(ctx context.Context, run *game.Run) (game.Move, error) {
	system, systemErr := m.prompt.message("system", run, "")
	turn, turnErr := m.prompt.message("turn", run, "")
	if err := errors.Join(systemErr, turnErr); err != nil {
		return game.Move{}, err
	}
	messages := slices.Concat([]llm.Message{system}, m.history, []llm.Message{turn})
	for range 1 + m.config.Reasks {
		answer, err := m.ask(ctx, messages)
		if err != nil {
			return game.Move{}, err
		}
		move, fault := m.read(run.State, answer)
		if fault == nil {
			taken := llm.Message{Role: "assistant", Content: string(run.State.FormatMove(move))}
			m.history = append(m.history, turn, taken)
			m.history = m.history[max(0, len(m.history)-2*m.config.History):]
			return move, nil
		}
		m.seat.Report(*fault)
		again, err := m.prompt.message("again", run, fault.Reason)
		if err != nil {
			return game.Move{}, err
		}
		messages = append(messages, llm.Message{Role: "assistant", Content: tail(answer.Text)}, again)
	}
	return game.Move{}, match.ErrForfeit
}

// tail shortens a failed reply before it is sent back, so that it does not fill the model's context. An empty
// reply becomes an ellipsis, since providers refuse an empty message.
func tail(reply string) string {
	const kept = 2000 // characters
	if text := []rune(reply); len(text) > kept || len(text) == 0 {
		return "…" + string(text[max(0, len(text)-kept):])
	}
	return reply
}

func (m *model) ask(ctx context.Context, messages []llm.Message) (llm.Answer, error) {
	e := Exchange{
		Request: fmt.Sprintf("%.8x", sha256.Sum256(wire.Marshal(messages))),
		Prompt:  messages[len(messages)-1].Content,
	}
	m.asked++
	if m.asked == 1 {
		e.System = messages[0].Content
	}
	journal := m.config.Journal
	if journal != nil && m.asked <= len(journal.Past()) {
		past := journal.Past()[m.asked-1]
		if past.Request != e.Request {
			return e.Answer, fmt.Errorf("answer %d of the transcript was given to another prompt; "+
				"remove the transcript to play this episode anew", m.asked)
		}
		return past.Answer, nil
	}
	var err error
	e.Answer, err = m.config.Endpoint.Ask(ctx, llm.Question{
		Model: m.name, Messages: messages, Temperature: m.config.Temperature, ReplyTokens: m.config.ReplyTokens,
	})
	if err == nil && journal != nil {
		err = journal.Add(ctx, e)
	}
	return e.Answer, err
}

// read finds a legal move in a reply, or gives the fault. It takes only a JSON action, never prose, and nothing
// from a reply that the token limit cut off.
func (m *model) read(state game.State, answer llm.Answer) (game.Move, *match.Fault) {
	if answer.CutOff {
		const reason = "your reply was cut off by the token limit, so make it shorter"
		return game.Move{}, &match.Fault{Kind: match.FaultCutOff, Reason: reason}
	}
	action := lastAction(state, []byte(answer.Text))
	if action == nil {
		return game.Move{}, &match.Fault{Kind: match.FaultInvalid, Reason: noAction}
	}
	move, err := state.ParseMove(action)
	if err == nil {
		m.trial = state.Clone(m.trial)
		err = m.trial.Step(move.Action)
	}
	if err != nil {
		return game.Move{}, new(match.Refused(action, err))
	}
	return move, nil
}

// lastAction finds the last JSON object that fits the action schema, even inside one that does not.
func lastAction(state game.State, reply []byte) (action json.RawMessage) {
	for reply = reply[max(0, len(reply)-searchedReply):]; ; {
		at := bytes.IndexByte(reply, '{')
		if at < 0 {
			return action
		}
		var object json.RawMessage
		err := json.NewDecoder(bytes.NewReader(reply[at:min(len(reply), at+longestAction)])).Decode(&object)
		if err == nil {
			_, err = state.ParseMove(object)
		}
		if _, refused := errors.AsType[game.Refusal](err); err == nil || refused {
			action, reply = object, reply[at+len(object):]
		} else {
			reply = reply[at+1:]
		}
	}
}

func (m *model) Leave(*game.Run) {}
func (m *model) Close()          {}
