// Package remote drives a table for a program on the network. It is what HTTP and MCP have in
// common: what a request may say, which work goes through the gate, and what the caller is told.
package remote

import (
	"context"
	"encoding/json"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/gate"
)

const (
	callerSeat = 0

	slowOpponent  = "best" // the one opponent whose moves take time
	maxLightMoves = 40     // of its moves in a row; more are heavy work
)

// ReadSetup reads a request's fields seed and options, either of which may be absent or null.
func ReadSetup(request wire.Value) (seed uint64, options json.RawMessage) {
	seed = table.DrawSeed()
	if !request.Field("seed").IsNull() {
		seed = uint64(request.Field("seed").Int64(0, game.MaxSeed))
	}
	if !request.Field("options").IsNull() {
		options = request.Field("options").JSON()
	}
	return seed, options
}

// Start begins a game. Making a level goes through the gate.
func Start(ctx context.Context, load *gate.Gate, g game.Game, seed uint64, options []byte) (t *table.Table, err error) {
	if g.Generator == 0 {
		return table.OpenAgainst(ctx, g, seed, options)
	}
	err = load.Work(ctx, gate.Kind{Name: g.Name, Detail: options}, false, func(ctx context.Context) (err error) {
		t, err = table.OpenAgainst(ctx, g, seed, options)
		return err
	})
	return t, err
}

// Act takes the caller's wire action, and the opponent's answers. After any error nothing has changed.
func Act(ctx context.Context, load *gate.Gate, t *table.Table, action []byte) error {
	move, err := t.Run.State.ParseMove(action)
	if err != nil {
		return err
	}
	if t.Opponent != nil && move.Count*(t.Seats()-1) > maxLightMoves {
		if player, _, _ := table.SplitPlayer(t.Opponent.Name); player == slowOpponent {
			kind := gate.Kind{Name: t.Game.Name}
			return load.Work(ctx, kind, true, func(ctx context.Context) error { return t.Act(ctx, move) })
		}
	}
	return t.Act(ctx, move)
}

// Step is what the caller is told after each action.
type Step struct {
	Observation  any               `json:"observation"`
	LegalActions []json.RawMessage `json:"legalActions"`
	Score        int               `json:"score"`
	GameOver     bool              `json:"gameOver"`
	Truncated    bool              `json:"truncated"`
	Seed         *uint64           `json:"seed,omitempty"` // only once the game is over
}

// StepOf describes a game as it stands.
func StepOf(t *table.Table) Step {
	run := &t.Run
	step := Step{
		Observation: run.State.Observe(callerSeat), LegalActions: run.LegalActions(),
		Score: run.State.Score(callerSeat), GameOver: run.Over(), Truncated: run.Truncated(),
	}
	if step.GameOver {
		step.Seed = new(run.Seed)
	}
	return step
}
