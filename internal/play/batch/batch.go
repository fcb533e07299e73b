// Package batch steps many games of one kind at once, into memory that it shares with the Python package.
package batch

import (
	"context"
	"encoding/json"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	maxEnvs    = 1 << 20
	maxPool    = 1 << 20
	maxThreads = 1024

	// A thread takes this many shares of a step, so that a slow game holds up little.
	sharesPerThread = 16
)

// control says which seats the caller holds, and how far a step goes.
type control int

const (
	firstSeat control = iota // seat 0; a built-in player takes the others
	byTurns                  // every seat; a step is one action, in seat 0's place, for the seat to act
	byRounds                 // every seat; a step is an action from each
)

// config is what the caller asks for.
type config struct {
	game      game.Game
	options   json.RawMessage
	control   control
	envs      int
	threads   int
	autoreset bool // the step after an episode's last begins the next
	maxSteps  int  // that cut an episode off, refused ones included; 0 for no limit
	pool      int  // games made once and drawn from; 0 to make each afresh
	poolStart uint64
}

// readConfig names its fields as Python's keyword arguments are named, for the sake of its errors.
func readConfig(request wire.Value) (c config, err error) {
	name := request.Field("game").Text(1, 100)
	c.options = request.Field("options").JSON()
	c.control = control(request.Field("control").Or("first").OneOf("first", "turns", "rounds"))
	c.envs = request.Field("num_envs").Or(1).Int(1, maxEnvs)
	c.threads = min(c.envs, request.Field("threads").Or(min(parallel.Cores(), maxThreads)).Int(1, maxThreads))
	c.autoreset = request.Field("autoreset").Or(false).Bool()
	if limit := request.Field("max_episode_steps"); limit.Present() {
		c.maxSteps = limit.Int(1, 1<<31-1)
	}
	c.pool = request.Field("pool").Or(0).Int(0, maxPool)
	c.poolStart = uint64(request.Field("pool_start").Or(0).Int64(0, game.MaxSeed-maxPool))
	err = request.Err()
	if err == nil {
		c.game, err = games.Named(name)
	}
	return c, err
}

// batch is a row of environments, each a series of episodes of the same game.
type batch struct {
	config
	arrays
	shape    game.Shape
	held     int      // seats that the caller holds, from 0
	agents   []string // by seat, for replays
	opponent string   // the built-in player of the other seats, if there are any
	pooled   []game.State
	rows     []env
	workers  []worker
}

// newBatch makes all but the arrays.
func newBatch(ctx context.Context, c config) (*batch, error) {
	b := &batch{config: c, rows: make([]env, c.envs), workers: make([]worker, c.threads)}
	if err := b.seat(ctx); err != nil {
		return nil, err
	}
	for i := range b.workers {
		b.workers[i].batch = b
		b.workers[i].legal = make([]game.Action, 0, b.shape.Actions+cacheLine) // so that two share no line
		if b.opponent != "" {
			var err error
			b.workers[i].opponent, err = table.NewOpponent(b.game, b.opponent)
			if err != nil {
				return nil, err
			}
		}
	}
	return b, parallel.Ordered(ctx, c.pool, parallel.Cores(),
		func(ctx context.Context, _, i int) (game.State, error) { return b.start(ctx, c.poolStart+uint64(i)) },
		func(_ int, state game.State) error {
			b.pooled = append(b.pooled, state)
			return nil
		})
}

// seat starts one game, to check the options and to learn the shape and who sits where.
func (b *batch) seat(ctx context.Context) error {
	if b.control == firstSeat {
		trial, err := table.OpenAgainst(ctx, b.game, b.poolStart, b.options)
		if err != nil {
			return err
		}
		b.options, b.agents = trial.Record.Options, trial.Record.Agents // the options less the opponent
		b.shape, b.held = trial.Run.State.Shape(), 1
		if trial.Opponent != nil {
			b.opponent = trial.Opponent.Name
		}
		return nil
	}
	trial, err := table.Open(ctx, b.game, game.Setup{Seed: b.poolStart, Options: b.options})
	if err != nil {
		return err
	}
	b.shape = trial.Run.State.Shape()
	for b.held = 0; b.held < b.shape.Seats; b.held++ {
		b.agents = append(b.agents, fmt.Sprintf("player_%d", b.held))
	}
	return nil
}

func (b *batch) start(ctx context.Context, seed uint64) (game.State, error) {
	state, err := b.game.Start(ctx, game.Setup{Seed: seed, Options: b.options})
	if err != nil {
		return nil, fmt.Errorf("seed %d: %w", seed, err)
	}
	return state, nil
}

// reset begins the episodes that the array starts asks for, and observes every environment into a page.
func (b *batch) reset(ctx context.Context, page int) error {
	for i, seed := range b.starts {
		if seed < keepEpisode || seed > game.MaxSeed || seed < 0 && b.rows[i].state() == nil {
			return fmt.Errorf("environment %d needs a seed from 0 to %d", i, uint64(game.MaxSeed))
		}
	}
	return b.each(func(w *worker, i int) (err error) {
		switch seed := b.starts[i]; seed {
		case keepEpisode:
		case nextEpisode:
			err = w.begin(ctx, i, followingSeed(b.rows[i].drawn))
		default:
			err = w.begin(ctx, i, uint64(seed))
		}
		if err == nil {
			w.observe(i, page)
		}
		return err
	})
}

// step plays the array actions, and observes every environment into a page.
func (b *batch) step(ctx context.Context, page int) error {
	for i, a := range b.actions {
		if a < 0 || a >= int64(b.shape.Actions) {
			return fmt.Errorf("action for environment %d: found %d, want 0 to %d", i/b.held, a, b.shape.Actions-1)
		}
	}
	return b.each(func(w *worker, i int) (err error) {
		switch {
		case b.rows[i].state() == nil:
			err = errNotBegun
		case b.autoreset && (b.terminated[i] || b.truncated[i]):
			err = w.begin(ctx, i, followingSeed(b.rows[i].drawn))
		default:
			err = w.act(i)
		}
		if err == nil {
			w.observe(i, page)
		}
		return err
	})
}

// each calls do for every environment. A worker begins on a stretch of its own, which it is likely to
// have in its cache, and then helps with the others'.
func (b *batch) each(do func(w *worker, i int) error) error {
	for k := range b.workers {
		b.workers[k].next.Store(int64(k * b.envs / b.threads))
	}
	if b.threads == 1 {
		return b.work(0, do)
	}
	var group errgroup.Group
	for k := range b.workers {
		group.Go(func() error { return b.work(k, do) })
	}
	return group.Wait()
}

func (b *batch) work(k int, do func(w *worker, i int) error) error {
	share := max(1, b.envs/(b.threads*sharesPerThread))
	for n := range b.threads {
		owner := (k + n) % b.threads
		next, end := &b.workers[owner].next, (owner+1)*b.envs/b.threads
		for from := int(next.Add(int64(share))) - share; from < end; from = int(next.Add(int64(share))) - share {
			for i := from; i < min(from+share, end); i++ {
				if err := do(&b.workers[k], i); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
