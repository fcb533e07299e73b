package mcp

import (
	"context"
	"errors"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/session"
	"github.com/playfield/playfield/internal/rules/wire"
)

func toolsOf(t *tables) []tool {
	var names []string
	for _, g := range games.All() {
		names = append(names, g.Name)
	}
	game := field{"game", true, map[string]any{"type": "string", "enum": names}}
	id := field{"session", true, map[string]any{"type": "string", "description": "From start_game."}}
	seed := field{"seed", false, map[string]any{"type": "integer", "minimum": 0, "description": "Without one, the server draws one."}}
	options := field{"options", false, map[string]any{"type": "object", "description": "As describe_game's optionsSchema allows."}}
	action := field{"action", true, map[string]any{
		"type": []string{"object", "string"}, "description": "Any item of legalActions, or anything else that fits the game's actionSchema.",
	}}
	return []tool{
		{"list_games", "List the games.", true, nil, listGames},
		{"describe_game", "Read a game's goal, rules, scoring, actions and options.", true, []field{game}, describeGame},
		{"start_game", "Start a game. It gives a session, the spec and the first observation.", false, []field{game, seed, options}, t.start},
		{"act", "Take one action. If the rules refuse it, ok is false and nothing changes.", false, []field{id, action}, t.act},
		{"observe", "See a game as it stands.", true, []field{id}, t.observe},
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
	return summary{g.Name, g.Title, g.Description, new(session.Spec(g))}, nil
}

type step struct {
	OK      bool   `json:"ok"`
	Reason  string `json:"reason,omitempty"`
	Session string `json:"session"`
	Picture string `json:"picture"`
	session.Step
	Replay  string     `json:"replay,omitempty"`
	Warning string     `json:"warning,omitempty"`
	Spec    *game.Spec `json:"spec,omitempty"`
}

func (t *table) step() step {
	s := step{OK: true, Session: t.id, Picture: t.play.Run.State.Text(0), Step: t.play.Step(), Replay: t.saved}
	if t.failure != nil {
		s.Warning = "the replay could not be saved: " + t.failure.Error()
	}
	return s
}

func (ts *tables) start(ctx context.Context, arguments wire.Value) (any, error) {
	seed, options := session.ReadSetup(arguments)
	g, err := games.Named(arguments.Field("game").Text(1, 100))
	if err != nil || arguments.Err() != nil {
		return nil, err
	}
	play, err := session.Serve(ctx, g, seed, options)
	if err != nil {
		return nil, err
	}
	t := newTable(play)
	first := t.step()
	first.Spec = new(session.Spec(g))
	ts.seat(t)
	return first, nil
}

func (ts *tables) observe(ctx context.Context, arguments wire.Value) (any, error) {
	t, err := ts.lock(ctx, arguments)
	if err != nil {
		return nil, err
	}
	defer ts.unlock(t)
	return t.step(), nil
}

func (ts *tables) act(ctx context.Context, arguments wire.Value) (any, error) {
	t, err := ts.lock(ctx, arguments)
	if err != nil {
		return nil, err
	}
	defer ts.unlock(t)
	given := arguments.Field("action")
	action := given.JSON()
	// Some clients hand an object over as a string.
	if given.IsString() && strings.HasPrefix(strings.TrimSpace(given.Text(0, maxBody)), "{") {
		action = []byte(given.Text(0, maxBody))
	}
	err = t.act(ctx, action)
	if refusal, ok := errors.AsType[game.Refusal](err); ok {
		unchanged := t.step()
		unchanged.OK, unchanged.Reason = false, string(refusal)
		return unchanged, nil
	} else if err != nil {
		return nil, err
	}
	if t.play.Run.Over() {
		t.saved, t.failure = ts.save(t)
	}
	return t.step(), nil
}
