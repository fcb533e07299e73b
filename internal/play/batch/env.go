package batch

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/table"
)

var errNotBegun = errors.New("no episode has begun; call reset first")

// env is one row of a batch. What every step touches comes first, so that it takes few cache lines.
type env struct {
	steps   int // asked of the episode, refused ones included
	current episode
	table   table.Table // it has no state before the first episode

	drawn     uint64   // the seed that began the episode; the game's own, unless there is a pool
	experts   []expert // that have been asked in this episode
	imagining []expert // the same, since it was put in a redrawn state
	previous  episode
}

// episode is all that a replay is made from.
type episode struct {
	table.Trace
	setup   *setup // which the episodes that follow keep; nil if there was no episode
	redrawn bool   // its chance is no longer its seed's, so it has no replay
}

func (e *env) state() game.State { return e.table.Run.State }

// followingSeed chains an environment's episodes, so that they depend on its first seed alone.
func followingSeed(seed uint64) uint64 {
	rng := game.NewRand(seed, "next episode")
	return rng.Uint64() & game.MaxSeed
}

// worker is one thread's scratch.
type worker struct {
	*batch
	number  int
	scratch game.State
	legal   []game.Action
	next    atomic.Int64    // the first environment of its stretch that no worker has taken
	_       [cacheLine]byte // keeps the next worker off this cache line
}

// begin starts an episode. With a pool, it plays the pooled seed that equals drawn modulo the pool's size.
func (w *worker) begin(ctx context.Context, i int, s *setup, drawn uint64) (err error) {
	e, seed := &w.rows[i], drawn
	var state game.State
	if n := uint64(w.pool); n > 0 {
		index := (drawn + n - w.poolStart%n) % n
		seed, state = w.poolStart+index, s.pooled[index].Clone(e.state())
	} else {
		state, err = w.start(ctx, s, seed)
		if err != nil {
			return err
		}
		state = state.Clone(e.state()) // which keeps the states side by side in memory
	}
	e.table = table.Table{Game: &w.game, Run: game.Run{State: state, Seed: seed}, Trace: &e.current.Trace}
	e.drawn, e.steps, e.experts = drawn, 0, nil
	e.current, e.previous = episode{Trace: table.Trace{Seed: seed, Steps: e.previous.Steps[:0]}, setup: s}, e.current
	err = w.playOpponents(e)
	w.arrive(i, false)
	return err
}

// arrive writes what a step would have, for a position that was not stepped to.
func (w *worker) arrive(i int, refused bool) {
	e := &w.rows[i]
	w.seeds[i], w.refused[i] = int64(e.current.Seed), refused
	for seat := range w.held {
		w.scores[i*w.held+seat], w.rewards[i*w.held+seat] = int64(e.state().Score(seat)), 0
	}
}

// The work of a step is split into short loops over a few environments. Go keeps nothing in a register across a call,
// so one long loop would spend much of its time saving its variables.

// act takes one of the caller's steps in each of some environments, and says which it has not come to.
func (w *worker) act(ctx context.Context, from, to int) (done int, err error) {
	for i := from; i < to; i++ {
		e := &w.rows[i]
		switch {
		case e.state() == nil:
			err = errNotBegun
		case (w.terminated[i] || w.truncated[i]) && w.autoreset:
			err = w.begin(ctx, i, e.current.setup, followingSeed(e.drawn))
		case w.shape.Seats == 1 && !w.truncated[i]:
			e.steps++
			w.refused[i] = e.table.Step(game.Action(w.actions[i])) != nil
		default:
			err = w.actFully(i)
		}
		if err != nil {
			return i, err
		}
	}
	return to, nil
}

// actFully serves any game, and one that may have been cut off.
func (w *worker) actFully(i int) error {
	e, first := &w.rows[i], i*w.held
	refusal := e.table.Play(game.Move{Action: game.Action(w.actions[first]), Count: 1})
	for seat := 1; w.control == byRounds && seat < w.held && refusal == nil; seat++ {
		refusal = e.table.Play(game.Move{Action: game.Action(w.actions[first+seat]), Count: 1})
	}
	e.steps++
	w.refused[i] = refusal != nil
	return w.playOpponents(e)
}

// reward gives each seat what its score has gained.
func (b *batch) reward(from, to int) {
	for seat := range b.held {
		for i := from; i < to; i++ {
			score, at := int64(b.rows[i].state().Score(seat)), i*b.held+seat
			b.scores[at], b.rewards[at] = score, float64(score-b.scores[at])
		}
	}
}

func (w *worker) playOpponents(e *env) error {
	if w.held == w.shape.Seats {
		return nil
	}
	e.table.Opponent = e.current.setup.opponents[w.number]
	return e.table.PlayOpponents(context.Background()) // one round is too short to be worth stopping
}

// observe writes all that follows from some environments' states as they stand.
func (w *worker) observe(from, to, page int) {
	w.writeRules(from, to, w.legal)
	w.writeFeatures(from, to, page)
}

func (b *batch) writeFeatures(from, to, page int) {
	width, stride := b.shape.Features, b.held*b.shape.Features
	for seat := range b.held {
		rows, rest := b.rows[from:to], b.observations[(page*b.envs+from)*stride+seat*width:]
		for i := range rows {
			rows[i].state().Features(seat, rest[i*stride:][:width])
		}
	}
}

// writeRules writes which episodes have ended, whose turn it is, and the masks.
func (b *batch) writeRules(from, to int, scratch []game.Action) {
	clear(b.masks[from*b.held*b.shape.Actions : to*b.held*b.shape.Actions])
	for i := from; i < to; i++ {
		e := &b.rows[i]
		cutOff := e.state().CutOff(e.table.Run.Actions)
		legal := e.state().Legal(scratch)
		ended := len(legal) == 0
		b.terminated[i], b.truncated[i] = ended, cutOff && !ended || b.maxSteps > 0 && e.steps >= b.maxSteps
		if cutOff {
			legal = nil
		}
		if b.shape.Seats == 1 {
			allow(b.masks[i*b.shape.Actions:], legal)
		} else {
			b.writeTurn(i, legal)
		}
	}
}

// brisk is a state of one seat whose step is so short that a call for each fact about it would be much of the cost.
type brisk interface {
	// Glance writes a 1 for each action that Legal gives and a 0 for each other. It gives Score, Over and CutOff.
	Glance(mask []int8, actions int) (score int, over, cutOff bool)
}

// glance is reward and writeRules, for a [brisk] game.
func (b *batch) glance(from, to int) {
	for i := from; i < to; i++ {
		e, mask := &b.rows[i], row(b.masks, i, b.shape.Actions)
		score, ended, cutOff := e.state().(brisk).Glance(mask, e.table.Run.Actions)
		b.terminated[i], b.truncated[i] = ended, cutOff && !ended || b.maxSteps > 0 && e.steps >= b.maxSteps
		b.scores[i], b.rewards[i] = int64(score), float64(int64(score)-b.scores[i])
		if cutOff {
			clear(mask)
		}
	}
}

func (b *batch) writeTurn(i int, legal []game.Action) {
	turn := b.rows[i].state().Turn()
	b.turns[i] = int64(turn)
	for seat := range b.held {
		if seat == turn || b.control == byRounds {
			allow(row(b.masks, i*b.held+seat, b.shape.Actions), legal)
		}
	}
}

func allow(mask []int8, legal []game.Action) {
	for _, a := range legal {
		mask[a] = 1
	}
}

func row[T any](rows []T, i, width int) []T { return rows[i*width : (i+1)*width] }
