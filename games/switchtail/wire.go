package switchtail

import (
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
	"github.com/playfield/playfield/internal/rules/wire"
)

const maxPointID = 64 // characters

// pointID names a point after the wheels that it joins. No two wheels meet twice.
func pointID(a, b layout.Wheel) string { return min(a, b).String() + "-" + max(a, b).String() }

func (s *state) ParseMove(data []byte) (game.Move, error) {
	action := wire.Parse(data, "action")
	if action.Field("type").OneOf("turn", "swap") == 0 {
		return game.Move{Action: rules.Turn(readDir(action.Field("dir"))), Count: 1}, action.Err()
	}
	id := action.Field("point").Text(1, maxPointID)
	if err := action.Err(); err != nil {
		return game.Move{}, err
	}
	board := s.served()
	if board.Over() {
		return game.Move{}, game.GameOver
	}
	for p := range layout.Point(layout.Points) {
		if a, b, exists := board.Ends(p); exists && pointID(a.Wheel, b.Wheel) == id {
			return game.Move{Action: rules.Swap(p), Count: 1}, nil
		}
	}
	return game.Move{}, rules.UnknownPoint
}

// readDir reads 1 or -1. It parses the number apart, because the usual message, "from -1 to 1", would suggest 0.
func readDir(field wire.Value) int {
	number := wire.Parse(field.JSON(), "")
	dir := number.Int(-1, 1)
	if dir == 0 || number.Err() != nil {
		field.Wantf("1 or -1")
	}
	return dir
}

func (s *state) FormatMove(m game.Move) json.RawMessage {
	if dir := rules.Dir(m.Action); dir != 0 {
		return fmt.Appendf(nil, `{"type":"turn","dir":%d}`, dir)
	}
	board := s.served()
	a, b, _ := board.Ends(rules.Point(m.Action))
	return fmt.Appendf(nil, `{"type":"swap","point":%q}`, pointID(a.Wheel, b.Wheel))
}
