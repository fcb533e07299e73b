// Package bridge is the Go side of the JavaScript package in npm/conveyor. It answers that package's
// calls, in JSON, from the one set of rules.
package bridge

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Bridge holds the games that JavaScript has in play, each in a numbered slot. JavaScript chooses the
// slots and uses them again, so nothing here is ever freed by a call.
type Bridge struct {
	calls map[string]call
	games map[int]*game

	// Numbers is the part of the last answer that is too long to pass quickly as JSON.
	Numbers []int32
}

type game struct {
	*conveyor.Sort
	ids      []string // in the config's order
	numberOf map[string]int32
}

type call func(request) (any, error)

// New is a bridge that plays levels. The linker leaves out the generators and the solver unless
// [Bridge.AddMakers] is called too.
func New() *Bridge {
	b := &Bridge{calls: map[string]call{}, games: map[int]*game{}}
	b.addHelpers()
	b.addMethods()
	return b
}

// Call answers a request about the game in a slot, if it is about one. The request is the name of a call and then
// its arguments, each on a line of its own, where an empty line is an absent argument.
func (b *Bridge) Call(slot int, text []byte) (answer []byte, err error) {
	defer func() { // a panic would stop the runtime, and every other game with it
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in playfield-conveyor: %v", fault)
		}
	}()
	lines := bytes.Split(text, []byte("\n"))
	result, err := b.calls[string(lines[0])](request{b.games[slot], slot, lines[1:]})
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

type request struct {
	game *game
	slot int
	args [][]byte
}

// value is an argument, under the name that its faults are reported by.
func (r request) value(i int, name string) wire.Value { return wire.Parse(r.args[i], name) }

// id is empty, and so no shooter's, if the argument is not a string.
func (r request) id(i int) (id string) {
	_ = json.Unmarshal(r.args[i], &id)
	return id
}

// whole is -1, and so neither a count nor a cell, if the argument is not a whole number.
func (r request) whole(i int) int {
	n := -1
	_ = json.Unmarshal(r.args[i], &n)
	return n
}

// number leaves its range for the rules to check.
func (r request) number(i int, name string) (x float64, err error) {
	if string(r.args[i]) != "null" && json.Unmarshal(r.args[i], &x) == nil {
		return x, nil
	}
	v := r.value(i, name)
	v.Wantf("a number")
	return 0, v.Err()
}

func texts(list wire.Value, most int) []string {
	items := list.List(0, most)
	found := make([]string, len(items))
	for i, item := range items {
		found[i] = item.Text(0, 1000)
	}
	return found
}

func orNull[T any](value T, found bool) any {
	if !found {
		return nil
	}
	return value
}
