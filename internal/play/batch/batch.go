// Package batch steps many games of one kind at once, into memory that it shares with the Python package.
package batch

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/base/cache"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	maxEnvs    = 1 << 20
	maxPool    = 1 << 20
	maxThreads = 1024

	// A thread takes this many shares of a step, so that a slow game holds up little.
	sharesPerThread = 16
	// A share is stepped and then observed, so its states should fit the nearest cache.
	largestShare = 32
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
	shape   game.Shape
	brisk   bool                 // the game's states are each a [brisk]
	held    int                  // seats that the caller holds, from 0
	made    *setup               // of the config's options
	origin  uint64               // see [originOf]
	setups  *cache.Cache[*setup] // the others used last, by their options
	rows    []env
	workers []worker
}

// newBatch makes all but the arrays.
func newBatch(ctx context.Context, c config) (b *batch, err error) {
	b = &batch{config: c, rows: make([]env, c.envs), workers: make([]worker, c.threads)}
	b.origin, b.setups = originOf(c.options), cache.New[*setup](keptSetups, keptSetupBytes)
	b.made, err = b.newSetup(ctx, c.options)
	if err != nil {
		return nil, err
	}
	b.shape, b.held = b.made.shape, b.made.shape.Seats
	if c.control == firstSeat {
		b.held = 1
	}
	for i := range b.workers {
		w := &b.workers[i]
		w.batch, w.number = b, i
		w.legal = make([]game.Action, 0, b.shape.Actions+cacheLine) // so that two share no line
	}
	return b, nil
}

// reset begins the episodes that the array starts asks for, and observes every environment into a page. Those
// environments take up the setup, unless it is nil.
func (b *batch) reset(ctx context.Context, page int, s *setup) error {
	for i, seed := range b.starts {
		if seed < keepEpisode || seed > game.MaxSeed || seed < 0 && b.rows[i].state() == nil {
			return fmt.Errorf("environment %d needs a seed from 0 to %d", i, uint64(game.MaxSeed))
		}
	}
	return b.each(func(w *worker, i int) (err error) {
		s := cmp.Or(s, b.rows[i].current.setup, b.made)
		switch seed := b.starts[i]; seed {
		case keepEpisode:
		case nextEpisode:
			err = w.begin(ctx, i, s, followingSeed(b.rows[i].drawn))
		default:
			err = w.begin(ctx, i, s, uint64(seed))
		}
		if err == nil {
			w.observe(i, i+1, page)
		}
		return err
	})
}

// step plays the array actions, and observes every environment into a page.
func (b *batch) step(ctx context.Context, page int) error {
	for i, a := range b.actions {
		if a < 0 || a >= int64(b.shape.Actions) {
			return fmt.Errorf("action for environment %d: found %d, want 0 to %d", i, a, b.shape.Actions-1)
		}
	}
	return b.eachShare(func(w *worker, from, to int) error {
		done, err := w.act(ctx, from, to)
		if b.brisk {
			w.glance(from, done)
		} else {
			w.reward(from, done)
			w.writeRules(from, done, w.legal)
		}
		w.writeFeatures(from, done, page)
		return err
	})
}

// each calls do for every environment.
func (b *batch) each(do func(w *worker, i int) error) error {
	return b.eachShare(func(w *worker, from, to int) (err error) {
		for i := from; i < to && err == nil; i++ {
			err = do(w, i)
		}
		return err
	})
}

// eachShare calls do for a few environments at a time, from one up to another. A worker begins on a stretch of its own,
// which it is likely to have in its cache, and then helps with the others'.
func (b *batch) eachShare(do func(w *worker, from, to int) error) error {
	for k := range b.workers {
		b.workers[k].next.Store(int64(k * b.envs / b.threads))
	}
	if b.threads == 1 {
		return b.work(0, do)
	}
	var group errgroup.Group
	for k := 1; k < b.threads; k++ {
		group.Go(func() error { return b.work(k, do) })
	}
	err := b.work(0, do)
	return cmp.Or(group.Wait(), err)
}

func (b *batch) work(k int, do func(w *worker, from, to int) error) error {
	share := max(1, min(largestShare, b.envs/(b.threads*sharesPerThread)))
	for n := range b.threads {
		owner := (k + n) % b.threads
		next, end := &b.workers[owner].next, (owner+1)*b.envs/b.threads
		for from := int(next.Add(int64(share))) - share; from < end; from = int(next.Add(int64(share))) - share {
			if err := do(&b.workers[k], from, min(from+share, end)); err != nil {
				return err
			}
		}
	}
	return nil
}
