package gametest

import (
	"testing"

	"github.com/playfield/playfield/game"
)

// BenchmarkStep records a playthrough and times its steps, again and again, through the
// interface. One operation is a step by every seat, and going back to the start is included.
func BenchmarkStep(b *testing.B, g game.Game, p Playthrough) {
	b.Helper()
	run, players := p.begin(b, g)
	first := run.State.Clone(nil)
	var actions []game.Action
	for !run.Over() {
		move := run.Ask(players[run.State.Turn()])
		same(b, "a player's action is accepted", nil, run.Apply(move))
		actions = append(actions, move.Action)
	}

	state, next := run.State, len(actions)
	b.ReportAllocs()
	for b.Loop() {
		for range players {
			if next == len(actions) {
				state, next = first.Clone(state), 0
			}
			if err := state.Step(actions[next]); err != nil {
				b.Fatal(err)
			}
			next++
		}
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds()/1e6, "M/s")
}

// BenchmarkClone times cloning a default game, just begun, into a state that is reused.
func BenchmarkClone(b *testing.B, g game.Game) {
	b.Helper()
	state := wander(b, start(b, g, game.Setup{Seed: 1}), 3)
	clone := state.Clone(nil)
	b.ReportAllocs()
	for b.Loop() {
		clone = state.Clone(clone)
	}
}
