package eval

import (
	"encoding/json"
	"maps"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/rules/wire"
)

// The players that set the scale, and the one that takes a game's other seats.
const floor, ceiling, opponent = "random", "best", "greedy"

// suiteName stands for the scale that this file sets. Published scores cite it, so nothing in the file may
// change under it: not for a new game, new rules or a stronger player.
const suiteName = "1-a85eaa"

// suite pins each of its games. Every built-in player is at version 1.
var suite = []struct {
	game     string
	versions task.Versions
	options  map[string]json.RawMessage // where they are not the game's defaults
}{
	{"wispbind", task.Versions{Rules: 1}, map[string]json.RawMessage{"stages": json.RawMessage("3")}},
	{"paintvolley", task.Versions{Rules: 1}, nil},
	{"conveyor", task.Versions{Rules: 1, Generator: 1}, nil},
	{"intricacy", task.Versions{Rules: 1, Generator: 1}, nil},
	{"switchtail", task.Versions{Rules: 1}, nil},
}

// SuiteGames names the games that an evaluation plays unless it is given others.
func SuiteGames() (names []string) {
	for _, entry := range suite {
		names = append(names, entry.game)
	}
	return names
}

// NewGame lays some options over the suite's.
func NewGame(name string, options map[string]json.RawMessage) Game {
	all := map[string]json.RawMessage{}
	for _, entry := range suite {
		if entry.game == name {
			maps.Copy(all, entry.options)
		}
	}
	maps.Copy(all, options)
	return Game{name, wire.Canonical(wire.Marshal(all))}
}

// pins gives the versions to play some games under: those already pinned, or else the suite's, or else the
// newest. The suite's games are always listed.
func pins(chosen []Game, pinned map[string]task.Versions) (map[string]task.Versions, error) {
	versions := map[string]task.Versions{}
	for _, entry := range suite {
		versions[entry.game] = entry.versions
	}
	maps.Copy(versions, pinned)
	for _, g := range chosen {
		if _, ok := versions[g.Name]; ok {
			continue
		}
		rules, err := games.Named(g.Name)
		if err != nil {
			return nil, err
		}
		versions[g.Name] = task.Newest(rules)
	}
	return versions, nil
}
