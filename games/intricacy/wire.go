package intricacy

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/internal/rules/wire"
)

func (s *state) ParseMove(data []byte) (game.Move, error) {
	action := wire.Parse(data, "action")
	dirs := []string{"E", "NE", "NW", "W", "SW", "SE"}
	m := lock.Wait
	switch dir := action.Field("dir"); action.Field("type").OneOf("wait", "hook", "turn", "wrench") {
	case 1:
		m = lock.MoveHook + lock.Move(dir.OneOf(dirs...))
	case 2:
		m = lock.TurnCW + lock.Move(dir.OneOf("cw", "ccw"))
	case 3:
		m = lock.MoveWrench + lock.Move(dir.OneOf(dirs...))
	}
	return game.Move{Action: game.Action(m), Count: 1}, action.Err()
}

func (s *state) FormatMove(m game.Move) json.RawMessage {
	if kind, dir, aimed := strings.Cut(ActionName(m.Action), ":"); aimed {
		return fmt.Appendf(nil, `{"type":%q,"dir":%q}`, kind, dir)
	}
	return json.RawMessage(`{"type":"wait"}`)
}

// ParseAction reads a move as people write it: wait, hook:NE, wrench:W, turn:cw and so on.
func ParseAction(name string) (game.Action, error) {
	m, ok := lock.MoveNamed(name)
	if ok {
		return game.Action(m), nil
	}
	var names []string
	for m := range lock.Moves {
		names = append(names, m.String())
	}
	return 0, fmt.Errorf(
		"found %s%s, want wait, turn:cw, turn:ccw, or hook:D or wrench:D with D one of E, NE, NW, W, SW, SE",
		wire.Quote(name), wire.Suggest(name, names))
}

// ActionName undoes [ParseAction].
func ActionName(a game.Action) string { return lock.Move(a).String() }

func actionsOf(moves []lock.Move) []game.Action {
	actions := make([]game.Action, len(moves))
	for i, m := range moves {
		actions[i] = game.Action(m)
	}
	return actions
}

// moveOf takes an action that is no move for waiting.
func moveOf(a game.Action) lock.Move {
	if a < 0 || a >= game.Action(lock.Moves) {
		return lock.Wait
	}
	return lock.Move(a)
}
