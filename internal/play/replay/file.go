package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Limits on a replay.
const (
	MaxFile    = 128 << 20 // bytes
	MaxSeats   = 1000
	MaxActions = 2_000_000

	maxHead   = 4 << 20                   // bytes, of everything but the actions
	maxAction = 4 << 10                   // bytes
	maxScore  = min(1<<53-1, math.MaxInt) // exact in JavaScript
)

// Text is the replay's file, with an action a line.
func (r *Replay) Text() []byte {
	head := *r
	head.Actions = nil
	const tail = "\n]}\n"
	size := len(tail)
	for _, action := range r.Actions {
		size += len(",\n") + len(action)
	}
	data := append(bytes.TrimSuffix(wire.Marshal(head), []byte("null}")), '[')
	data = slices.Grow(data, size)
	for i, action := range r.Actions {
		if i > 0 {
			data = append(data, ',')
		}
		data = append(append(data, '\n'), action...)
	}
	return append(data, tail...)
}

// Parse reads a replay's text. Fields that it does not know are passed over.
func Parse(data []byte) (*Replay, error) {
	if err := wire.Syntax(data); err != nil {
		return nil, err
	}
	head, actions, err := split(data)
	if err != nil {
		return nil, err
	}
	r, err := parseHead(wire.Parse(head, ""))
	if err != nil {
		return nil, err
	}
	r.Actions, err = parseActions(actions)
	return r, err
}

// split sets the actions apart from the other fields, since a tree of them would take many times their size.
func split(data []byte) (head, actions json.RawMessage, err error) {
	fields, size := map[string]json.RawMessage{}, 0
	decoder := json.NewDecoder(bytes.NewReader(data))
	for opening, _ := decoder.Token(); opening == json.Delim('{') && decoder.More() && size <= maxHead; {
		var value json.RawMessage
		token, _ := decoder.Token() // the text is known to be JSON
		if err := decoder.Decode(&value); err != nil {
			return nil, nil, err
		}
		if name, _ := token.(string); name == "actions" {
			actions = value
		} else {
			fields[name], size = value, size+len(`"":,`)+len(name)+len(value)
		}
	}
	var found float64
	formatErr := json.Unmarshal(fields["format"], &found)
	switch {
	case formatErr == nil && found > format:
		return nil, nil, fmt.Errorf("replay format %v is newer than this release reads (%d); upgrade Playfield",
			found, format)
	case size > maxHead:
		return nil, nil, fmt.Errorf("past the limit of %d MiB beside the actions", maxHead>>20)
	case fields["format"] == nil:
		return nil, nil, errors.New(`not a Playfield replay, which is a JSON object with a "format"`)
	}
	return wire.Marshal(fields), actions, nil
}

func parseHead(head wire.Value) (*Replay, error) {
	// The lists begin empty, since nil would be written as null.
	r := &Replay{Format: head.Field("format").Int(1, format), Agents: []string{}, Scores: []int{}}
	r.Game = head.Field("game").Text(1, 100)
	r.Version = head.Field("version").Int(1, math.MaxInt32)
	r.Seed = uint64(head.Field("seed").Int64(0, game.MaxSeed))
	r.Options = head.Field("options").JSON()
	for _, name := range head.Field("agents").List(0, MaxSeats) {
		r.Agents = append(r.Agents, name.Text(0, maxHead))
	}
	for _, score := range head.Field("scores").List(0, MaxSeats) {
		r.Scores = append(r.Scores, score.Int(-maxScore, maxScore))
	}
	ends := []string{string(Ended), string(Truncated), string(Forfeit), string(Unfinished)}
	r.End = End(ends[head.Field("end").OneOf(ends...)])
	r.Digest = head.Field("digest").Text(0, 200)
	r.ActionsDigest = head.Field("actionsDigest").Or("").Text(0, 200)
	r.Generator = head.Field("generator").Or(0).Int(0, math.MaxInt32)
	r.Level = head.Field("level").JSON()
	return r, head.Err()
}

func parseActions(list json.RawMessage) ([]json.RawMessage, error) {
	decoder := json.NewDecoder(bytes.NewReader(list))
	if opening, _ := decoder.Token(); opening != json.Delim('[') {
		return nil, errors.New("actions: want a list")
	}
	actions, pool := []json.RawMessage{}, Pool{}
	var action json.RawMessage
	for decoder.More() {
		if err := decoder.Decode(&action); err != nil {
			return nil, fmt.Errorf("actions[%d]: %w", len(actions), err)
		}
		if len(action) > maxAction || len(actions) == MaxActions {
			return nil, fmt.Errorf("actions[%d]: past the limit of %d actions of %d bytes each",
				len(actions), MaxActions, maxAction)
		}
		actions = append(actions, pool.Share(action))
	}
	return actions, nil
}
