package batch

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

// What is kept of setups that no environment may be using, so that going back to one makes no level again.
const (
	keptSetups     = 256
	keptSetupBytes = 256 << 20
)

// setup is what follows from one set of options. It never changes, so any number of environments share it.
type setup struct {
	key       string            // the options with the opponent's version, alike however they were written
	options   json.RawMessage   // the game's own, less the opponent
	agents    []string          // by seat, for replays
	opponents []*table.Opponent // one for each worker; nil if the caller holds every seat
	shape     game.Shape
	pooled    []game.State
}

// setupOf gives the setup of some options, which must leave the arrays their shapes.
func (b *batch) setupOf(ctx context.Context, options []byte) (*setup, error) {
	given := wire.Parse(options, "options")
	options = given.JSON()
	if err := given.Err(); err != nil {
		return nil, err
	}
	if string(options) == b.made.key {
		return b.made, nil
	}
	if s, kept := b.setups.Get(string(options)); kept {
		return s, nil
	}
	s, err := b.newSetup(ctx, options)
	if err != nil {
		return nil, err
	}
	const levelBytes = 8 << 10 // about what a pooled game takes
	b.setups.Put(string(options), s, len(options)+len(s.pooled)*levelBytes)
	return s, nil
}

func (b *batch) newSetup(ctx context.Context, options json.RawMessage) (*setup, error) {
	s := &setup{options: options}
	if err := b.seat(ctx, s); err != nil {
		return nil, err
	}
	if b.made != nil && s.shape != b.shape {
		return nil, fmt.Errorf("options: they give %s, and the environment has %s; its spaces cannot change, so make another",
			describe(s.shape), describe(b.shape))
	}
	return s, parallel.Ordered(ctx, b.pool, parallel.Cores(),
		func(ctx context.Context, _, i int) (game.State, error) { return b.start(ctx, s, b.poolStart+uint64(i)) },
		func(_ int, state game.State) error {
			s.pooled = append(s.pooled, state)
			return nil
		})
}

// alike reports that two setups' keys differ at most in defaults that one of them spells out.
func (b *batch) alike(one, other string) bool {
	if one == other {
		return true
	}
	var schema struct {
		Properties map[string]struct{ Default any }
	}
	_ = json.Unmarshal(b.game.Spec.OptionsSchema, &schema) // it is our own
	plain := func(key string) (options map[string]any) {
		_ = json.Unmarshal([]byte(key), &options) // one that is no object is refused when its setup is made
		maps.DeleteFunc(options, func(name string, value any) bool {
			return reflect.DeepEqual(value, schema.Properties[name].Default)
		})
		return options
	}
	return reflect.DeepEqual(plain(one), plain(other))
}

func describe(s game.Shape) string {
	return fmt.Sprintf("%d features and %d actions", s.Features, s.Actions)
}

// seat starts one game, to check the options and to learn the shape and who sits where.
func (b *batch) seat(ctx context.Context, s *setup) (err error) {
	var trial *table.Table
	if b.control == firstSeat {
		trial, err = table.OpenAgainst(ctx, b.game, b.poolStart, s.options)
	} else {
		trial, err = table.Open(ctx, b.game, game.Setup{Seed: b.poolStart, Options: s.options})
	}
	if err != nil {
		return err
	}
	s.options, s.agents, s.shape = trial.Record.Options, trial.Record.Agents, trial.Run.State.Shape()
	_, b.brisk = trial.Run.State.(brisk)
	for seat := len(s.agents); seat < s.shape.Seats; seat++ {
		s.agents = append(s.agents, fmt.Sprintf("player_%d", seat))
	}
	all := map[string]any{}
	_ = json.Unmarshal(s.options, &all) // no game starts on anything but an object
	for i := 0; trial.Opponent != nil && i < b.threads; i++ {
		opponent, err := table.NewOpponent(b.game, trial.Opponent.Name)
		if err != nil {
			return err
		}
		s.opponents, all[table.OpponentOption] = append(s.opponents, opponent), opponent.Name
	}
	s.key = string(wire.Canonical(wire.Marshal(all)))
	return nil
}

func (b *batch) start(ctx context.Context, s *setup, seed uint64) (game.State, error) {
	state, err := b.game.Start(ctx, game.Setup{Seed: seed, Options: s.options})
	if err != nil {
		return nil, fmt.Errorf("seed %d: %w", seed, err)
	}
	return state, nil
}
