// Package gametest is the suite that every game passes, and its golden playthroughs.
package gametest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"github.com/playfield/playfield/game"
)

// Config says which games the suite plays: one for each built-in player and set of options.
type Config struct {
	Options []string // JSON objects, tried beside the defaults
	Steps   int      // most steps in one game; 1,000 if 0
}

// probes is about how many states of a game get the costly checks.
const probes = 20

// Check holds a game to the contract of package game. It counts allocations, so the test that
// calls it must not be parallel.
func Check(t *testing.T, g game.Game, config Config) {
	t.Helper()
	s := &suite{game: g, steps: cmp.Or(config.Steps, 1000), schemas: resolveSchemas(t, g.Spec)}
	t.Run("unknown or out-of-range options are refused by name", s.checkOptions)
	t.Run("malformed actions are not refusals", s.checkMalformed)
	for i, options := range append([]string{"{}"}, config.Options...) {
		fits(t, s.schemas.options, json.RawMessage(options))
		shape := start(t, g, game.Setup{Seed: game.MaxSeed, Options: []byte(options)}).Shape()
		t.Run(fmt.Sprintf("what is hidden is redrawn with options %d", i), func(t *testing.T) {
			s.checkHiddenAtStart(t, options)
		})
		for j, player := range game.PlayerNames() {
			setup := game.Setup{Seed: uint64(3*i + j), Options: []byte(options)}
			t.Run(fmt.Sprintf("%s with seed %d", player, setup.Seed), func(t *testing.T) {
				s.checkGame(t, setup, player, shape)
			})
		}
	}
}

type suite struct {
	game    game.Game
	steps   int
	schemas schemas
}

// checkGame plays one game, then plays its actions again and probes the states on the way.
func (s *suite) checkGame(t *testing.T, setup game.Setup, player string, shape game.Shape) {
	first := start(t, s.game, setup)
	actions := s.playBlind(t, first, setup.Seed, player)

	state := start(t, s.game, setup)
	if leveled, ok := state.(game.Leveled); ok != (s.game.Generator > 0) {
		t.Fatal("a game has a generator version if and only if its states are Leveled")
	} else if ok {
		setup.Level = leveled.Level()
		same(t, "a stored level gives the same game", whole(state), whole(start(t, s.game, setup)))
	}
	stride := len(actions)/probes | 1 // odd, so that both of two seats are met
	for i, a := range actions {
		same(t, "the shape depends on the options alone", shape, state.Shape())
		if i < 3 || i%stride == 0 {
			s.probe(t, state)
		}
		step(t, state, a)
	}
	s.probe(t, state)
	same(t, "a seed replays exactly", whole(first), whole(state))
	s.checkDamagedSnapshots(t, state)
}

// playBlind plays a game while a second copy of each player sees it with all that is hidden redrawn.
func (s *suite) playBlind(t *testing.T, state game.State, seed uint64, name string) []game.Action {
	seats := state.Shape().Seats
	players, doubles := newPlayers(t, s.game, name, seats), newPlayers(t, s.game, name, seats)
	run, rng := game.Run{State: state, Seed: seed}, game.NewRand(seed, "redraw")
	var actions []game.Action
	var blind game.State
	for !run.Over() && run.Steps < s.steps {
		seat := state.Turn()
		if s.game.MaxSeats > 1 {
			doubles[seat] = newPlayers(t, s.game, name, 1)[0]
		}
		blind = state.Clone(blind)
		blind.Redraw(&rng)
		blindRun := game.Run{State: blind, Seed: seed, Steps: run.Steps}

		before := state.Snapshot(nil)
		move := run.Ask(players[seat])
		same(t, "choosing leaves the state as it is", before, state.Snapshot(nil))
		rule := fmt.Sprintf("step %d: a player's choice depends only on what it may see", run.Steps)
		same(t, rule, move, blindRun.Ask(doubles[seat]))
		if err := run.Apply(move); err != nil {
			t.Fatalf("step %d: the player's action %d was refused: %v", run.Steps, move.Action, err)
		}
		// This step's chance may have decided something else that is hidden, such as the next card.
		step(t, blind, move.Action)
		twins{state, blind}.checkRedraw(t)
		actions = append(actions, move.Action)
	}
	return actions
}

func start(t testing.TB, g game.Game, setup game.Setup) game.State {
	t.Helper()
	state, err := g.Start(t.Context(), setup)
	if err != nil {
		t.Fatalf("starting with seed %d and %s: %v", setup.Seed, setup.Options, err)
	}
	return state
}

func newPlayers(t testing.TB, g game.Game, name string, seats int) []game.Player {
	t.Helper()
	players := make([]game.Player, seats)
	for seat := range players {
		var err error
		players[seat], err = g.NewPlayer(name)
		if err != nil {
			t.Fatal(err)
		}
	}
	return players
}

func step(t testing.TB, state game.State, a game.Action) {
	t.Helper()
	if err := state.Step(a); err != nil {
		t.Fatalf("legal action %d was refused: %v", a, err)
	}
}

// wander takes up to n random legal steps, the same ones from the same state.
func wander(t testing.TB, state game.State, n int) game.State {
	t.Helper()
	rng := game.NewRand(0, "wander")
	var legal []game.Action
	for ; n > 0 && !state.Over(); n-- {
		legal = state.Legal(legal[:0])
		step(t, state, legal[rng.IntN(len(legal))])
	}
	return state
}

func same[T any](t testing.TB, rule string, want, got T) {
	t.Helper()
	if !reflect.DeepEqual(want, got) {
		t.Fatalf("broken: %s\nwant %.2000s\n got %.2000s", rule, fmt.Sprintf("%+v", want), fmt.Sprintf("%+v", got))
	}
}
