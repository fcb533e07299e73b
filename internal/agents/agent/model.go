package agent

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	noAction = "your reply holds no JSON object that fits the action schema"
	cutOff   = "your reply was cut off by the token limit, so make it shorter"

	keptReply = 2000 // characters of a failed reply that are sent back
)

// model is a language model. Without an allowance it is a [match.Agent], which is asked for each move and shown a
// few earlier turns. With one it is the [adviser] of a [rationed] agent.
type model struct {
	spec   Spec
	config Config

	seat    match.Seat
	prompt  prompt
	caller  *caller
	history []llm.Message // a turn and the action taken, for each turn that is remembered
	news    string        // what came of the last move
	trial   game.State
}

func (m *model) Join(_ context.Context, seat match.Seat) (err error) {
	m.seat, m.history, m.news = seat, nil, ""
	m.prompt, err = newPrompt(m.config.Settings, seat.Game, seat.Number)
	if err == nil {
		m.caller, err = newCaller(m.spec, m.config, seat.Number)
	}
	return err
}

func (m *model) Move(ctx context.Context, run *game.Run) (game.Move, error) {
	messages, err := m.prompt.opening(run, turnFields{News: m.news})
	if err != nil {
		return game.Move{}, err
	}
	turn := messages[1]
	messages = slices.Insert(messages, 1, m.history...)
	for range 1 + m.config.Reasks {
		e, fault, err := m.ask(ctx, run, messages)
		if err != nil {
			return game.Move{}, err
		}
		if fault == nil {
			move, refusal := tryAction(run.State, e.Action, &m.trial)
			if refusal == nil {
				m.remember(turn, run.State, move)
				return move, nil
			}
			fault = new(match.Refused(e.Action, refusal))
		}
		m.seat.Report(*fault)
		again, err := m.prompt.message("again", run, turnFields{Reason: fault.Reason})
		if err != nil {
			return game.Move{}, err
		}
		messages = append(messages, llm.Message{Role: "assistant", Content: tail(e.Text + e.ToolCall)}, again)
	}
	return game.Move{}, match.ErrForfeit
}

func (m *model) remember(turn llm.Message, state game.State, move game.Move) {
	taken := llm.Message{Role: "assistant", Content: string(state.FormatMove(move))}
	m.history = append(m.history, turn, taken)
	m.history = m.history[max(0, len(m.history)-2*m.config.History):]
	m.news = ""
	if why := obstacle(state, move); why != "" {
		m.news = "Your last action was blocked. " + why
	}
}

// tail shortens a failed reply before it is sent back, so that it does not fill the model's context. An empty
// reply becomes an ellipsis, since providers refuse an empty message.
func tail(reply string) string {
	if text := []rune(reply); len(text) > keptReply || len(text) == 0 {
		return "…" + string(text[max(0, len(text)-keptReply):])
	}
	return reply
}

func (m *model) advise(ctx context.Context, run *game.Run, turn turnFields) ([]json.RawMessage, *match.Fault, error) {
	messages, err := m.prompt.opening(run, turn)
	if err != nil {
		return nil, nil, err
	}
	e, fault, err := m.ask(ctx, run, messages)
	var list []json.RawMessage
	if json.Unmarshal(e.Action, &list) != nil && e.Action != nil {
		list = []json.RawMessage{e.Action}
	}
	return list, fault, err
}

// ask makes one call. The fault is that of an answer that holds no action.
func (m *model) ask(ctx context.Context, run *game.Run, messages []llm.Message) (Exchange, *match.Fault, error) {
	q, err := m.prompt.question(m.caller.model(), run.State, messages)
	if err != nil {
		return Exchange{}, nil, err
	}
	reader := newReader(m.seat.Game, run.State, m.config.Calls > 0)
	e := Exchange{After: run.Actions, Position: hash(wire.Marshal(run.State.Fingerprint(nil)))}
	e, err = m.caller.call(ctx, q, e, reader.read)
	if e.Position == "" && !e.CutOff {
		e.Action = reader.readAsFirstReleased(e.Text)
	}
	switch {
	case err != nil || e.Action != nil:
		return e, nil, err
	case e.CutOff:
		return e, &match.Fault{Kind: match.FaultCutOff, Reason: cutOff}, nil
	}
	return e, &match.Fault{Kind: match.FaultInvalid, Reason: reader.fault(e.Answer)}, nil
}

func (m *model) Leave(*game.Run) {}
func (m *model) Close()          {}
