// Package replay is the file format that holds one game: its setup, its actions and how it ended.
package replay

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

const format = 1

// End is how a game stopped.
type End string

// The ways to stop.
const (
	Ended      End = "ended"      // by its rules
	Truncated  End = "truncated"  // at the game's cut-off
	Forfeit    End = "forfeit"    // the seat to act gave no action
	Unfinished End = "unfinished" // the actions ran out
)

// EndOf is how a run would end if it stopped now with no one at fault.
func EndOf(run *game.Run) End {
	switch {
	case run.State.Over():
		return Ended
	case run.Truncated():
		return Truncated
	}
	return Unfinished
}

// Replay is one game. docs/replays.md describes each field.
type Replay struct {
	Format        int               `json:"format"`
	Game          string            `json:"game"`
	Version       int               `json:"version"`
	Seed          uint64            `json:"seed"`
	Options       json.RawMessage   `json:"options"`
	Agents        []string          `json:"agents"`
	Scores        []int             `json:"scores"`
	End           End               `json:"end"`
	Digest        string            `json:"digest"`
	ActionsDigest string            `json:"actionsDigest,omitempty"`
	Generator     int               `json:"generator,omitempty"`
	Level         json.RawMessage   `json:"level,omitempty"`
	Actions       []json.RawMessage `json:"actions"`
}

// New begins the replay of a game that has just been started. It has no agents and no actions yet.
func New(g game.Game, setup game.Setup, state game.State) *Replay {
	r := &Replay{
		Format: format, Game: g.Name, Version: g.Version, Seed: setup.Seed,
		Options: wire.Parse(setup.Options, "").JSON(), Actions: []json.RawMessage{},
	}
	if r.Options == nil {
		r.Options = json.RawMessage("{}")
	}
	if leveled, ok := state.(game.Leveled); ok {
		r.Generator, r.Level = g.Generator, leveled.Level()
	}
	return r
}

// Pool holds one copy of each action's text. A long game repeats a few actions, and so needs little more than its list.
type Pool map[string]json.RawMessage

// Share gives the pool's copy of an action, which must not be changed.
func (p Pool) Share(action json.RawMessage) json.RawMessage {
	const most = 1024 // actions in a pool, so that a file in which none repeats is not held twice
	shared, known := p[string(action)]
	if !known {
		shared = slices.Clip(slices.Clone(action))
		if len(p) < most {
			p[string(action)] = shared
		}
	}
	return shared
}

// Finish records where the run stands after the replay's actions.
func (r *Replay) Finish(run *game.Run, end End) {
	r.End, r.Scores, r.Digest, r.ActionsDigest = end, Scores(run.State), digestOf(run), actionsDigest(r.Actions)
}

// Scores gives each seat's score.
func Scores(state game.State) []int {
	scores := make([]int, state.Shape().Seats)
	for seat := range scores {
		scores[seat] = state.Score(seat)
	}
	return scores
}

// digestOf hashes the seed and then the state's fingerprint, each number as 8 bytes, highest first.
func digestOf(run *game.Run) string {
	var data []byte
	for _, n := range run.State.Fingerprint([]int64{int64(run.Seed)}) {
		data = binary.BigEndian.AppendUint64(data, uint64(n))
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// actionsDigest catches an edit that leaves no trace in the final state, such as a jump in mid-air.
// It hashes each action as a line of compact JSON with its keys in order, so a file may be reformatted.
func actionsDigest(actions []json.RawMessage) string {
	hash, lines := sha256.New(), map[string][]byte{}
	for _, action := range actions {
		line, known := lines[string(action)]
		if !known {
			line = append(wire.Canonical(action), '\n')
			lines[string(action)] = line
		}
		hash.Write(line)
	}
	return hex.EncodeToString(hash.Sum(nil))
}
