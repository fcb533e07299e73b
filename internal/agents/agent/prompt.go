package agent

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/play/picture"
	"github.com/playfield/playfield/internal/rules/wire"
)

// DefaultPrompt is the template, in Go's text/template, of all that a model is told.
//
//go:embed prompt.txt
var DefaultPrompt string

// prompt words the messages for one seat.
type prompt struct {
	template *template.Template
	game     game.Game
	seat     int
	calls    int // the allowance
}

// promptFields is all that a template can reach, and so holds no seed.
type promptFields struct {
	Title, Goal, Rules, Scoring, ActionSchema string
	Picture, Observation, LegalActions        string
	Seat, Score, Calls                        int
	turnFields
}

// turnFields are those that the game's state does not give.
type turnFields struct {
	News      string // what came of the last answer
	Reason    string // why nothing was played
	CallsLeft int    // of the allowance, with this one
}

func newPrompt(settings Settings, g game.Game, seat int) (prompt, error) {
	t, err := template.Must(template.New("system").Parse(DefaultPrompt)).Parse(settings.Prompt)
	if err != nil {
		return prompt{}, fmt.Errorf("prompt: %w", err)
	}
	return prompt{t, g, seat, settings.Calls}, nil
}

const maxMessage = 4 << 20 // bytes

// messageText stops a template that would write without end.
type messageText struct{ strings.Builder }

func (m *messageText) Write(data []byte) (int, error) {
	if m.Len()+len(data) > maxMessage {
		return 0, fmt.Errorf("a message is past the limit of %d MiB", maxMessage>>20)
	}
	return m.Builder.Write(data)
}

// message fills in "system", "turn" or "again".
func (p prompt) message(name string, run *game.Run, turn turnFields) (llm.Message, error) {
	spec := p.game.Spec
	var text messageText
	err := p.template.ExecuteTemplate(&text, name, promptFields{
		Title:        p.game.Title,
		Goal:         spec.Goal,
		Rules:        spec.Rules,
		Scoring:      spec.Scoring,
		ActionSchema: string(wire.Marshal(spec.ActionSchema)),
		Picture:      strings.TrimRight(run.State.Text(p.seat), "\n"),
		Observation:  string(wire.Marshal(run.State.Observe(p.seat))),
		LegalActions: string(wire.Marshal(run.LegalActions())),
		turnFields:   turn,
		Calls:        p.calls,
		Seat:         p.seat,
		Score:        run.State.Score(p.seat),
	})
	if err != nil {
		return llm.Message{}, fmt.Errorf("prompt: %w", err)
	}
	// The first line keeps its indent, since it may be the top of a picture.
	m := llm.Message{Role: "user", Content: strings.TrimLeft(strings.TrimRight(text.String(), " \t\r\n"), "\r\n")}
	if name == "system" {
		m.Role = name
	}
	return m, nil
}

// opening gives the system message and the present turn.
func (p prompt) opening(run *game.Run, turn turnFields) ([]llm.Message, error) {
	system, err := p.message("system", run, turn)
	if err != nil {
		return nil, err
	}
	user, err := p.message("turn", run, turn)
	return []llm.Message{system, user}, err
}

// question adds to some messages what a model's settings ask for: a picture of the game, and a tool to answer with.
func (p prompt) question(m llm.Model, state game.State, messages []llm.Message) (llm.Question, error) {
	q := llm.Question{Messages: slices.Clone(messages)}
	if m.Tools {
		name, schema := "action", any(p.game.Spec.ActionSchema)
		if p.calls > 0 {
			name, schema = "actions", map[string]any{"type": "array", "items": schema}
		}
		q.Tool = &llm.Tool{Name: "act", Description: "Give your answer.", Schema: wire.Marshal(map[string]any{
			"type": "object", "properties": map[string]any{name: schema}, "required": []string{name},
		})}
	}
	if !m.Pictures {
		return q, nil
	}
	png, err := picture.PNG(p.game.Name, state, p.seat)
	q.Messages[len(messages)-1].Picture = png
	return q, err
}

// SamplePrompt fills in each message of the settings' prompt for the seat to act, and so also checks it.
func SamplePrompt(settings Settings, g game.Game, run *game.Run) ([]llm.Message, error) {
	p, err := newPrompt(settings, g, run.State.Turn())
	messages := make([]llm.Message, 3)
	for i, name := range []string{"system", "turn", "again"} {
		if err == nil {
			messages[i], err = p.message(name, run, turnFields{Reason: noAction, CallsLeft: settings.Calls})
		}
	}
	return messages, err
}
