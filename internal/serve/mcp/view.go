package mcp

import (
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/remote"
)

// Sizes in the text view, in bytes of JSON.
const (
	// Some clients cut an answer at 10 KiB, after writing it again with spaces and escapes of their own.
	smallStep  = 8 << 10
	fewActions = 1 << 10 // are listed however large the picture is
)

// textView reads the argument view.
func textView(arguments wire.Value) bool {
	return arguments.Field("view").Or("full").OneOf("full", "text") == 1
}

// spec is a [game.Spec] that can go without the schemas that its reader has no use for.
type spec struct {
	game.Spec
	OptionsSchema     json.RawMessage `json:"optionsSchema,omitempty"`
	ObservationSchema json.RawMessage `json:"observationSchema,omitempty"`
}

func specOf(g game.Game, text bool) *spec {
	whole := table.Spec(g)
	if text {
		return &spec{whole, whole.OptionsSchema, nil}
	}
	return &spec{whole, whole.OptionsSchema, whole.ObservationSchema}
}

type step struct {
	OK          bool   `json:"ok"`
	Reason      string `json:"reason,omitempty"`
	Session     string `json:"session"`
	Picture     string `json:"picture"`
	Observation any    `json:"observation,omitempty"` // in place of the Step's own, so that it can be left out
	remote.Step
	Replay  string   `json:"replay,omitempty"`
	Warning string   `json:"warning,omitempty"`
	Omitted []string `json:"omitted,omitempty"` // what the text view had no room for
	Spec    *spec    `json:"spec,omitempty"`
}

func (s *session) step() step {
	answer := step{
		OK: true, Session: s.id, Picture: s.table.Run.State.Text(0), Step: remote.StepOf(s.table), Replay: s.saved,
	}
	if s.failure != nil {
		answer.Warning = "the replay could not be saved: " + s.failure.Error()
	}
	if s.text {
		answer.shortenActions()
	} else {
		answer.Observation = answer.Step.Observation
	}
	return answer
}

// firstStep has the spec too.
func (s *session) firstStep() step {
	answer := s.step()
	answer.Spec = specOf(*s.table.Game, s.text)
	if !s.text {
		return answer
	}
	answer.Spec.OptionsSchema = nil // the options have been chosen
	if len(encode(answer)) > smallStep {
		answer.Spec = nil
		answer.Omitted = append(answer.Omitted, `the spec, which describe_game gives; ask it for the view "text"`)
	}
	return answer
}

// shortenActions lists as many of the legal actions as a small step has room for.
func (s *step) shortenActions() {
	all := s.LegalActions
	s.LegalActions = all[:0]
	room := max(smallStep-len(encode(s)), fewActions)
	for i, action := range all {
		room -= len(action) + len(",")
		if room < 0 && i > 0 {
			s.Omitted = append(s.Omitted, fmt.Sprintf("%d more legal actions, which act takes all the same", len(all)-i))
			return
		}
		s.LegalActions = all[:i+1]
	}
}
