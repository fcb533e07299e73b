package agent

import (
	_ "embed"
	"fmt"
	"strings"
	"text/template"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/llm"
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
}

// promptFields is all that a template can reach, and so holds no seed.
type promptFields struct {
	Title, Goal, Rules, Scoring, ActionSchema  string
	Picture, Observation, LegalActions, Reason string
	Seat, Score                                int
}

func newPrompt(override string, g game.Game, seat int) (prompt, error) {
	t, err := template.Must(template.New("system").Parse(DefaultPrompt)).Parse(override)
	if err != nil {
		return prompt{}, fmt.Errorf("prompt: %w", err)
	}
	return prompt{t, g, seat}, nil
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
func (p prompt) message(name string, run *game.Run, reason string) (llm.Message, error) {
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
		Reason:       reason,
		Seat:         p.seat,
		Score:        run.State.Score(p.seat),
	})
	if err != nil {
		return llm.Message{}, fmt.Errorf("prompt: %w", err)
	}
	m := llm.Message{Role: "user", Content: strings.TrimSpace(text.String())}
	if name == "system" {
		m.Role = name
	}
	return m, nil
}

// SamplePrompt fills in each message of a prompt for the seat to act, and so also checks it.
func SamplePrompt(override string, g game.Game, run *game.Run) ([]llm.Message, error) {
	p, err := newPrompt(override, g, run.State.Turn())
	messages := make([]llm.Message, 3)
	for i, name := range []string{"system", "turn", "again"} {
		if err == nil {
			messages[i], err = p.message(name, run, noAction)
		}
	}
	return messages, err
}
