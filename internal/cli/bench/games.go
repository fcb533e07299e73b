package bench

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/rules/wire"
)

// workload is the game whose steps are timed. The zero value is best's, at the default options.
type workload struct {
	options string
	player  string // of every seat
	step    string // what a step by every seat is called
}

var workloads = map[string]workload{
	"wispbind":    {options: `{"stages": 30}`, step: "ticks"},
	"paintvolley": {step: "ticks"},
	"conveyor":    {step: "launches"},
	"intricacy":   {player: "random", step: "ticks"}, // best's way through is short, and meets little resistance
}

// recording is a game that can be played again with no player.
type recording struct {
	first    game.State
	actions  []game.Action
	thinking time.Duration // of all seats
}

func setupOf(options []byte) game.Setup { return game.Setup{Seed: 1, Options: options} }

func record(ctx context.Context, g game.Game, setup game.Setup, player string) (recording, error) {
	state, err := g.Start(ctx, setup)
	if err != nil {
		return recording{}, fmt.Errorf("%s: %w", g.Name, err)
	}
	players := make([]game.Player, state.Shape().Seats)
	for seat := range players {
		players[seat], err = g.NewPlayer(player)
		if err != nil {
			return recording{}, err
		}
	}
	r, began := recording{first: state.Clone(nil)}, time.Now()
	for run := (game.Run{State: state, Seed: setup.Seed}); !run.Over(); {
		move := run.Ask(players[state.Turn()])
		if err := cmp.Or(ctx.Err(), run.Apply(move)); err != nil {
			return recording{}, err
		}
		r.actions = append(r.actions, move.Action)
	}
	r.thinking = time.Since(began)
	if len(r.actions) == 0 {
		return recording{}, fmt.Errorf("%s: the game is over before its first step", g.Name)
	}
	return r, nil
}

// replay plays the game in a state that is reused, and gives that state.
func (r recording) replay(into game.State) (game.State, error) {
	state := r.first.Clone(into)
	for _, action := range r.actions {
		if err := state.Step(action); err != nil {
			return state, err
		}
	}
	return state, nil
}

func (b Bench) games(ctx context.Context) error {
	for _, g := range games.All() {
		if err := b.game(ctx, g); err != nil {
			return err
		}
	}
	return nil
}

func (b Bench) game(ctx context.Context, g game.Game) error {
	load := workloads[g.Name]
	options := []byte(load.options)
	if given, ok := b.Options[g.Name]; ok {
		options = wire.Marshal(given)
	}
	r, err := record(ctx, g, setupOf(options), cmp.Or(load.player, "best"))
	if err != nil {
		return err
	}
	seats, state := r.first.Shape().Seats, r.first.Clone(nil)
	step, err := b.fastest(ctx, func() (steps int, err error) {
		for ; steps < 10_000 && err == nil; steps += len(r.actions) { // so that reading the clock does not count
			state, err = r.replay(state)
		}
		return steps, err
	})
	if err != nil {
		return err
	}
	b.Report(Figure{g.Name, cmp.Or(load.step, "moves") + " on one core", 1e-6 / (step * float64(seats)), "million/s"})

	clone, err := b.fastest(ctx, func() (int, error) {
		const clones = 10_000
		for range clones {
			state = r.first.Clone(state)
		}
		return clones, nil
	})
	if err != nil {
		return err
	}
	b.Report(Figure{g.Name, "a clone", clone * 1e9, "ns"})

	if load.player == "" {
		b.Report(Figure{g.Name, "a decision by best", r.thinking.Seconds() * 1e6 / float64(len(r.actions)), "µs"})
	}
	return nil
}
