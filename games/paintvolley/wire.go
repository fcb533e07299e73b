package paintvolley

import (
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

const maxCount = 90 // turns in one batch

func actionNames() []string {
	return []string{"NONE", "LEFT", "RIGHT", "JUMP", "JUMP_LEFT", "JUMP_RIGHT"}
}

func (s *state) ParseMove(data []byte) (game.Move, error) {
	action := wire.Parse(data, "action")
	name, count := action, 1
	if !action.IsString() {
		name, count = action.Field("type"), action.Field("count").Or(1).Int(1, maxCount)
	}
	move := game.Move{Action: game.Action(name.OneOf(actionNames()...)), Count: count}
	return move, action.Err()
}

func (s *state) FormatMove(m game.Move) json.RawMessage {
	if m.Count > 1 {
		return fmt.Appendf(nil, `{"type":%q,"count":%d}`, actionNames()[m.Action], m.Count)
	}
	return []byte(`{"type":"` + actionNames()[m.Action] + `"}`)
}
