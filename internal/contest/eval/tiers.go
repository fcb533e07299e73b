package eval

import (
	"context"
	"encoding/json"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/play/table"
)

// tokensPerCall is what an allowance of input tokens grants for each call, and once more for the whole episode. A
// call is made only while a token for each of its bytes would fit, and that last share is the room for this.
const tokensPerCall = 3000

// Tier is one way in which a suite plays a game.
type Tier struct {
	Name     string
	Options  json.RawMessage
	Opponent string // the built-in player of any other seat
	Calls    int    // a model's allowance for one episode

	merit meritRule // nil where the score itself is the merit
}

// meritRule rates a tier's finished game from 0 to about 1, so that tiers can be averaged. It is given a fresh game
// of the same seed.
type meritRule func(ctx context.Context, fresh *table.Table) (func(outcome.Record) float64, error)

// firstTiers are those of quick and standard, in both versions. Their calls add up to 150.
var firstTiers = map[string][]Tier{
	"wispbind": {
		{"easy", []byte(`{"stages":1}`), "", 14, shareOfOptimum},
		{"medium", []byte(`{"firstStage":6,"stages":6}`), "", 14, shareOfOptimum},
		{"hard", []byte(`{"firstStage":12,"stages":12}`), "", 12, shareOfOptimum},
	},
	"paintvolley": {
		{"easy", []byte(`{"ticks":300}`), "random", 8, matchResult},
		{"medium", []byte(`{"ticks":450}`), "greedy", 10, matchResult},
		{"hard", []byte(`{"ticks":600}`), "best", 10, matchResult},
	},
	"conveyor": {
		{
			"easy", []byte(`{"ammo":[4,6,8],"colors":3,"columns":3,"height":8,"oneAtATime":true,"width":8}`),
			"", 4, benchSpared,
		},
		{
			"medium", []byte(`{"ammo":[5,10],"difficulty":"hard","height":10,"oneAtATime":true,"width":10}`),
			"", 4, benchSpared,
		},
		{
			"hard", []byte(`{"ammo":[5,10],"colors":6,"difficulty":"expert","height":12,"oneAtATime":true,"width":12}`),
			"", 4, benchSpared,
		},
	},
	"intricacy": {
		{"easy", []byte(`{"difficulty":"easy"}`), "", 4, fewestMoves},
		{"medium", []byte(`{"difficulty":"medium"}`), "", 4, fewestMoves},
		{"hard", []byte(`{"difficulty":"hard"}`), "", 4, fewestMoves},
	},
	"switchtail": {
		{"easy", []byte(`{"exact":true,"pieces":1}`), "", 18, payPerPiece},
		{"medium", []byte(`{"pieces":1,"rank":3}`), "", 20, payPerPiece},
		{"hard", []byte(`{"pieces":1,"rank":5}`), "", 20, payPerPiece},
	},
}

// settings adds the tier's allowance to a plan's settings.
func (t Tier) settings(s agent.Settings) agent.Settings {
	if t.Calls > 0 {
		s.Calls, s.InputTokens = t.Calls, (t.Calls+1)*tokensPerCall
	}
	return s
}

// optimum is the best score that a fresh game allows, which the game proves.
func optimum(ctx context.Context, fresh *table.Table) (int, error) {
	return fresh.Run.State.(interface {
		Optimum(context.Context) (int, error)
	}).Optimum(ctx)
}

// shareOfOptimum is the score over the best possible.
func shareOfOptimum(ctx context.Context, fresh *table.Table) (func(outcome.Record) float64, error) {
	best, err := optimum(ctx, fresh)
	return func(r outcome.Record) float64 { return float64(r.Score()) / float64(best) }, err
}

// benchSpared is a win's bonus over the greatest possible. The bonus is all of the score but a point for each cube.
func benchSpared(ctx context.Context, fresh *table.Table) (func(outcome.Record) float64, error) {
	var level struct{ Cells []struct{} }
	if err := json.Unmarshal(fresh.Record.Level, &level); err != nil {
		return nil, err
	}
	best, err := optimum(ctx, fresh)
	cubes := len(level.Cells)
	return func(r outcome.Record) float64 { return float64(max(r.Score()-cubes, 0)) / float64(best-cubes) }, err
}

// fewestMoves is the moves of a shortest solution over those made, or 0 if the lock stays shut.
func fewestMoves(ctx context.Context, fresh *table.Table) (func(outcome.Record) float64, error) {
	const noMoves = 1000 // the score, less one for each move
	best, err := optimum(ctx, fresh)
	return func(r outcome.Record) float64 {
		if r.Score() == 0 {
			return 0
		}
		return float64(noMoves-best) / float64(noMoves-r.Score())
	}, err
}

// matchResult is a half for a draw, and rises to 1 for a clear win or falls to 0 for a clear loss. A wider margin
// counts for no more, or crushing a weak opponent would outweigh beating a strong one.
func matchResult(context.Context, *table.Table) (func(outcome.Record) float64, error) {
	const clearLead = 100 // tiles
	return func(r outcome.Record) float64 {
		lead := r.Score() - r.Seats[1-r.Subject].Score
		return float64(clearLead+min(max(lead, -clearLead), clearLead)) / (2 * clearLead)
	}, nil
}

// payPerPiece is the pay over what one flawless piece fetches from a plain order.
func payPerPiece(context.Context, *table.Table) (func(outcome.Record) float64, error) {
	const fullQuality = 128
	return func(r outcome.Record) float64 { return float64(r.Score()) / fullQuality }, nil
}
