package lock

import (
	"strings"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
)

// Move is one of the fifteen things that a player can do in a tick.
type Move uint8

// The moves. The six that move a tool are numbered by direction from its first.
const (
	Wait       Move = 0
	MoveHook   Move = 1
	TurnCW     Move = 7
	TurnCCW    Move = 8
	MoveWrench Move = 9
	Moves      Move = 15 // how many there are
)

// Hook is the direction in which the move pushes the hook, if it does.
func (m Move) Hook() (hex.Dir, bool) { return hex.Dir(m - MoveHook), MoveHook <= m && m < TurnCW }

// Wrench is the direction in which the move sends the wrench, if it does.
func (m Move) Wrench() (hex.Dir, bool) { return hex.Dir(m - MoveWrench), m >= MoveWrench }

// Turn is the sense in which the move turns the hook, if it does.
func (m Move) Turn() (hex.Sense, bool) {
	if m == TurnCW {
		return hex.Clockwise, true
	}
	return hex.Anticlockwise, m == TurnCCW
}

// String is "wait", or as in "hook:NE", "turn:cw" and "wrench:W".
func (m Move) String() string {
	if d, ok := m.Hook(); ok {
		return "hook:" + d.String()
	}
	if d, ok := m.Wrench(); ok {
		return "wrench:" + d.String()
	}
	if sense, ok := m.Turn(); ok {
		return "turn:" + sense.String()
	}
	return "wait"
}

// MoveNamed undoes [Move.String], in any case of letters.
func MoveNamed(name string) (Move, bool) {
	for m := range Moves {
		if strings.EqualFold(m.String(), name) {
			return m, true
		}
	}
	return Wait, false
}
