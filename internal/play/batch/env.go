package batch

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/replay"
)

var errNotBegun = errors.New("no episode has begun; call reset first")

// env is one row of a batch.
type env struct {
	run      game.Run // its State is nil before the first episode
	drawn    uint64   // the seed that began the episode; the game's own, unless there is a pool
	steps    int      // asked of the episode, refused ones included
	current  episode
	previous episode
}

// episode is enough to play a game again.
type episode struct {
	begun   bool
	seed    uint64
	actions []game.Action // of every seat
}

// followingSeed chains an environment's episodes, so that they depend on its first seed alone.
func followingSeed(seed uint64) uint64 {
	rng := game.NewRand(seed, "next episode")
	return rng.Uint64() & game.MaxSeed
}

func (e *env) apply(a game.Action) error {
	err := e.run.Apply(game.Move{Action: a, Count: 1})
	if err == nil {
		e.current.actions = append(e.current.actions, a)
	}
	return err
}

// worker is one thread's scratch.
type worker struct {
	*batch
	opponent game.Player // it remembers nothing, so one serves every game
	legal    []game.Action
	next     atomic.Int64    // the first environment of its stretch that no worker has taken
	_        [cacheLine]byte // keeps the next worker off this cache line
}

// begin starts an episode. With a pool, a seed stands for the pooled one that is equal to it modulo the pool's size.
func (w *worker) begin(ctx context.Context, i int, drawn uint64) (err error) {
	e, seed := &w.rows[i], drawn
	var state game.State
	if n := uint64(w.pool); n > 0 {
		index := (drawn + n - w.poolStart%n) % n
		seed, state = w.poolStart+index, w.pooled[index].Clone(e.run.State)
	} else if state, err = w.start(ctx, seed); err != nil {
		return err
	}
	e.run, e.drawn, e.steps = game.Run{State: state, Seed: seed}, drawn, 0
	e.current, e.previous = episode{begun: true, seed: seed, actions: e.previous.actions[:0]}, e.current
	err = w.playOpponents(e)
	w.seeds[i], w.refused[i] = int64(seed), false
	for seat := range w.held {
		w.scores[i*w.held+seat], w.rewards[i*w.held+seat] = int64(state.Score(seat)), 0
	}
	return err
}

// act takes one of the caller's steps.
func (w *worker) act(i int) error {
	e, first := &w.rows[i], i*w.held
	refusal := e.apply(game.Action(w.actions[first]))
	for seat := 1; w.control == byRounds && seat < w.held && refusal == nil; seat++ {
		refusal = e.apply(game.Action(w.actions[first+seat]))
	}
	e.steps++
	w.refused[i] = refusal != nil
	err := w.playOpponents(e)
	for seat := range w.held {
		score := int64(e.run.State.Score(seat))
		w.scores[first+seat], w.rewards[first+seat] = score, float64(score-w.scores[first+seat])
	}
	return err
}

func (w *worker) playOpponents(e *env) error {
	for w.opponent != nil && e.run.State.Turn() >= w.held && !e.run.Over() {
		if err := e.apply(e.run.Ask(w.opponent).Action); err != nil {
			return fmt.Errorf("playing the other seats: %w", err)
		}
	}
	return nil
}

// observe writes all that follows from the state as it stands.
func (w *worker) observe(i, page int) {
	e := &w.rows[i]
	state := e.run.State
	ended, turn := state.Over(), state.Turn()
	cutOff := !ended && state.CutOff(e.run.Actions)
	w.terminated[i], w.truncated[i] = ended, cutOff || w.maxSteps > 0 && e.steps >= w.maxSteps
	w.turns[i] = int64(turn)
	w.legal = w.legal[:0]
	if !cutOff {
		w.legal = state.Legal(w.legal)
	}
	for seat := range w.held {
		view := i*w.held + seat
		state.Features(seat, row(w.observations, page*w.envs*w.held+view, w.shape.Features))
		mask := row(w.masks, view, w.shape.Actions)
		clear(mask)
		if seat == turn || w.control == byRounds {
			for _, a := range w.legal {
				mask[a] = 1
			}
		}
	}
}

func row[T any](table []T, i, width int) []T { return table[i*width : (i+1)*width] }

// replayOf plays an episode again, this time in wire actions.
func (b *batch) replayOf(ctx context.Context, e episode) (*replay.Replay, error) {
	record, run, err := replay.Begin(ctx, b.game, game.Setup{Seed: e.seed, Options: b.options})
	if err != nil {
		return nil, err
	}
	record.Agents = b.agents
	for _, a := range e.actions {
		move := game.Move{Action: a, Count: 1}
		record.Actions = append(record.Actions, run.State.FormatMove(move))
		if err := run.Apply(move); err != nil {
			return nil, fmt.Errorf("playing the episode again: %w", err)
		}
	}
	record.Finish(run, replay.EndOf(run))
	return record, nil
}
