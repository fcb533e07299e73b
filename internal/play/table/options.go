package table

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

// OpponentOption is the one option that is the table's and not the game's. Only a game of several
// seats has it.
const OpponentOption = "opponent"

const defaultOpponent = "greedy"

// Spec is a game's spec, with the table's option added.
func Spec(g game.Game) game.Spec {
	if g.MaxSeats == 1 {
		return g.Spec
	}
	var schema map[string]any
	if err := json.Unmarshal(g.Spec.OptionsSchema, &schema); err != nil {
		return g.Spec
	}
	if properties, ok := schema["properties"].(map[string]any); ok {
		properties[OpponentOption] = map[string]any{
			"enum": opponentNames(g), "default": defaultOpponent,
			"description": "The built-in player of every other seat. You hold seat 0.",
		}
	}
	g.Spec.OptionsSchema = wire.Marshal(schema)
	return g.Spec
}

// opponentNames lists each built-in player that plays differently: the newest, then their predecessors.
func opponentNames(g game.Game) []string {
	names := game.PlayerNames()
	for _, base := range game.PlayerNames() {
		for version := range NewestVersion(g, base) - 1 {
			names = append(names, PlayerAt(base, version+1))
		}
	}
	return names
}

// TakeOpponent splits options into the opponent's name and the game's own options. The name must be a built-in
// player's or one of others. In a game of one seat it is empty.
func TakeOpponent(g game.Game, options json.RawMessage, others ...string) (string, json.RawMessage, error) {
	if g.MaxSeats == 1 {
		return "", options, nil
	}
	var schema struct{ Properties map[string]json.RawMessage }
	if err := json.Unmarshal(g.Spec.OptionsSchema, &schema); err != nil {
		return "", nil, err
	}
	names := append(slices.Collect(maps.Keys(schema.Properties)), OpponentOption)
	slices.Sort(names)
	given, rest := wire.Parse(options, "options").Object(names...), map[string]json.RawMessage{}
	for name := range schema.Properties {
		if option := given.Field(name); option.Present() {
			rest[name] = option.JSON()
		}
	}
	asked := given.Field(OpponentOption).Or(defaultOpponent)
	var opponent string
	_ = json.Unmarshal(asked.JSON(), &opponent) // what is no string is no player, and is refused below
	if _, err := g.NewPlayer(opponent); err != nil {
		asked.OneOf(append(opponentNames(g), others...)...)
	}
	return opponent, wire.Marshal(rest), given.Err()
}

// Seat gives seat 0 to the driver and the rest to the named built-in player, which then plays up to the driver's
// first turn. If the two names are the same, the driver holds every seat.
func (t *Table) Seat(ctx context.Context, driver, opponent string) (err error) {
	t.Record.Agents = slices.Repeat([]string{opponent}, t.Seats())
	t.Record.Agents[0] = driver
	if t.Seats() == 1 || opponent == driver {
		return nil
	}
	t.Opponent, err = NewOpponent(*t.Game, opponent)
	if err != nil {
		return err
	}
	return t.PlayOpponents(ctx)
}

// OpenAgainst starts a game for a caller who holds seat 0, with options that may name its opponent.
// Any error but the context's own names what is wrong with the options.
func OpenAgainst(ctx context.Context, g game.Game, seed uint64, options json.RawMessage) (*Table, error) {
	opponent, options, err := TakeOpponent(g, options)
	if err != nil {
		return nil, err
	}
	t, err := Open(ctx, g, game.Setup{Seed: seed, Options: options})
	if err != nil {
		return nil, err
	}
	return t, t.Seat(ctx, "caller", opponent)
}

// Abridge writes options so that equal ones have equal bytes, and are short enough to be a key: a long
// value, such as a level, is replaced by its SHA-256 in hex. Stored scores are filed under the result,
// so it must stay as it is.
func Abridge(options map[string]json.RawMessage) json.RawMessage {
	const longest = 256 // bytes
	short := map[string]json.RawMessage{}
	for name, value := range options {
		value = wire.Canonical(value)
		if len(value) > longest {
			value = fmt.Appendf(nil, `"%x"`, sha256.Sum256(value))
		}
		short[name] = value
	}
	return wire.Marshal(short)
}
