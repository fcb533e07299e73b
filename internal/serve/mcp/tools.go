package mcp

import (
	"context"
	"errors"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/remote"
)

func toolsOf(all *sessions) []tool {
	var names []string
	for _, g := range games.All() {
		names = append(names, g.Name)
	}
	gameName := field{"game", true, map[string]any{"type": "string", "enum": names}}
	id := field{"session", true, map[string]any{"type": "string", "description": "From start_game."}}
	seed := field{"seed", false, map[string]any{
		"type": "integer", "minimum": 0, "description": "Without one, the server draws one.",
	}}
	options := field{"options", false, map[string]any{
		"type": "object", "description": "As describe_game's optionsSchema allows.",
	}}
	action := field{"action", true, map[string]any{
		"type":        []string{"object", "string"},
		"description": "Any item of legalActions, or anything else that fits the game's actionSchema.",
	}}
	return []tool{
		{name: "list_games", description: "List the games.", readOnly: true, call: listGames},
		{
			name: "describe_game", description: "Read a game's goal, rules, scoring, actions and options.",
			readOnly: true, fields: []field{gameName}, call: describeGame,
		},
		{
			name: "start_game", description: "Start a game. It gives a session, the spec and the first observation.",
			fields: []field{gameName, seed, options}, call: all.start,
		},
		{
			name: "act", description: "Take one action. If the rules refuse it, ok is false and nothing changes.",
			fields: []field{id, action}, call: all.act,
		},
		{
			name: "observe", description: "See a game as it stands.",
			readOnly: true, fields: []field{id}, call: all.observe,
		},
	}
}

type summary struct {
	Slug        string     `json:"slug"`
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Spec        *game.Spec `json:"spec,omitempty"`
}

func listGames(context.Context, wire.Value) (any, error) {
	var list []summary
	for _, g := range games.All() {
		list = append(list, summary{g.Name, g.Title, g.Description, nil})
	}
	return map[string]any{"count": len(list), "games": list}, nil
}

func describeGame(_ context.Context, arguments wire.Value) (any, error) {
	g, err := games.Named(arguments.Field("game").Text(1, 100))
	if err != nil {
		return nil, err
	}
	return summary{g.Name, g.Title, g.Description, new(table.Spec(g))}, nil
}

type step struct {
	OK      bool   `json:"ok"`
	Reason  string `json:"reason,omitempty"`
	Session string `json:"session"`
	Picture string `json:"picture"`
	remote.Step
	Replay  string     `json:"replay,omitempty"`
	Warning string     `json:"warning,omitempty"`
	Spec    *game.Spec `json:"spec,omitempty"`
}

func (s *session) step() step {
	answer := step{
		OK: true, Session: s.id, Picture: s.table.Run.State.Text(0), Step: remote.StepOf(s.table), Replay: s.saved,
	}
	if s.failure != nil {
		answer.Warning = "the replay could not be saved: " + s.failure.Error()
	}
	return answer
}

func (all *sessions) start(ctx context.Context, arguments wire.Value) (any, error) {
	seed, options := remote.ReadSetup(arguments)
	g, err := games.Named(arguments.Field("game").Text(1, 100))
	if err != nil || arguments.Err() != nil {
		return nil, err
	}
	t, err := remote.Start(ctx, all.gate, g, seed, options)
	if err != nil {
		return nil, err
	}
	s := newSession(t)
	first := s.step()
	first.Spec = new(table.Spec(g))
	all.keep(s)
	return first, nil
}

func (all *sessions) observe(ctx context.Context, arguments wire.Value) (any, error) {
	s, err := all.lock(ctx, arguments)
	if err != nil {
		return nil, err
	}
	defer all.unlock(s)
	return s.step(), nil
}

func (all *sessions) act(ctx context.Context, arguments wire.Value) (any, error) {
	s, err := all.lock(ctx, arguments)
	if err != nil {
		return nil, err
	}
	defer all.unlock(s)
	given := arguments.Field("action")
	action := given.JSON()
	// Some clients hand an object over as a string.
	if given.IsString() && strings.HasPrefix(strings.TrimSpace(given.Text(0, maxBody)), "{") {
		action = []byte(given.Text(0, maxBody))
	}
	err = remote.Act(ctx, all.gate, s.table, action)
	if refusal, ok := errors.AsType[game.Refusal](err); ok {
		unchanged := s.step()
		unchanged.OK, unchanged.Reason = false, string(refusal)
		return unchanged, nil
	} else if err != nil {
		return nil, err
	}
	if s.table.Run.Over() {
		s.saved, s.failure = all.save(ctx, s)
	}
	return s.step(), nil
}
