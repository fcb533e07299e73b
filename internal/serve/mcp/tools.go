package mcp

import (
	"context"
	"errors"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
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
		"type": "integer", "description": "From 0. Without one, the server draws one.",
	}}
	options := field{"options", false, objectOrText("As describe_game's optionsSchema allows.")}
	action := field{"action", true,
		objectOrText("Any item of legalActions, or anything else that fits the game's actionSchema.")}
	view := field{"view", false, map[string]any{
		"type": "string", "enum": []string{"full", "text"},
		"description": "text keeps answers small: it has the text picture and no JSON observation. The default is full.",
	}}
	return []tool{
		{name: "list_games", description: "List the games.", readOnly: true, call: listGames},
		{
			name: "describe_game", description: "Read a game's goal, rules, scoring, actions and options.",
			readOnly: true, fields: []field{gameName, view}, call: describeGame,
		},
		{
			name: "start_game", description: "Start a game. It gives a session, the spec and the first step.",
			fields: []field{gameName, seed, options, view}, call: all.start,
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
	Slug        string `json:"slug"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Spec        *spec  `json:"spec,omitempty"`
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
	return summary{g.Name, g.Title, g.Description, specOf(g, textView(arguments))}, nil
}

func (all *sessions) start(ctx context.Context, arguments wire.Value) (any, error) {
	seed, options := remote.ReadSetup(arguments)
	text := textView(arguments)
	g, err := games.Named(arguments.Field("game").Text(1, 100))
	if err != nil || arguments.Err() != nil {
		return nil, err
	}
	t, err := remote.Start(ctx, all.gate, g, seed, options)
	if err != nil {
		return nil, err
	}
	s := newSession(t, text)
	first := s.firstStep()
	all.keep(ctx, s)
	return first, nil
}

func (all *sessions) observe(ctx context.Context, arguments wire.Value) (any, error) {
	s, err := all.lock(ctx, arguments)
	if err != nil {
		return nil, err
	}
	defer all.unlock(ctx, s)
	return s.step(), nil
}

func (all *sessions) act(ctx context.Context, arguments wire.Value) (any, error) {
	s, err := all.lock(ctx, arguments)
	if err != nil {
		return nil, err
	}
	defer all.unlock(ctx, s)
	err = remote.Act(ctx, all.gate, s.table, arguments.Field("action").JSON())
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
