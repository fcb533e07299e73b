//go:build !noeditors

package conveyor

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/grade"
	"github.com/playfield/playfield/internal/studio/palette"
)

const (
	solvePositions = 1_000_000 // the solver gives the best that it has when these or its time run out
	maxSolution    = 2000      // launches that are played to prove a win
)

func init() {
	calls["draw"] = page.Call{Run: draw}
	calls["check"] = page.Call{Run: check}
	calls["open"] = page.Call{Run: open, Heavy: true}
	calls["generate"] = page.Call{Run: generate}
	calls["solve"] = page.Call{Run: solve}
	calls["grade"] = page.Call{Run: measure, Heavy: true}
}

// decode decodes a call's input, whose type checks itself.
func decode[T any](input wire.Value) (value T, err error) {
	if input.IsNull() {
		input.Wantf("an object")
		return value, input.Err()
	}
	err = json.Unmarshal(input.JSON(), &value)
	return value, err
}

func draw(_ context.Context, _ game.State, input wire.Value) (any, error) {
	options, err := decode[conveyor.PictureOptions](input)
	if err != nil {
		return nil, err
	}
	return conveyor.NewPicture(options)
}

// proof is launches that win one at a time.
type proof struct {
	Solution  []string `json:"solution"`
	BenchPeak int      `json:"benchPeak"`
}

// prove plays a level's solution as far as a win. It gives nil if there is none, or the level is too large to try.
func prove(ctx context.Context, level conveyor.Level) *proof {
	s, err := conveyor.New(level.Config)
	if err != nil || tooLarge(level.Config) != nil {
		return nil
	}
	for i := range min(len(level.Solution), maxSolution) {
		err := studio.Walk(s, level.Solution[i:i+1], func(int64, []conveyor.Event) error { return ctx.Err() })
		if err != nil {
			return nil
		}
		if s.Status() == conveyor.Won {
			return &proof{level.Solution[:i+1], s.State().BenchPeak}
		}
	}
	return nil
}

// check fails with the fault in a level or a config. Otherwise it gives its warnings, and a proof if its solution wins.
func check(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	level, err := decode[conveyor.Level](input)
	if err == nil {
		err = level.Config.CheckLinks()
	}
	if err != nil {
		return nil, err
	}
	warnings := append([]string{}, palette.Warnings(level.Config.Cells)...)
	return map[string]any{"warnings": warnings, "proof": prove(ctx, level)}, ctx.Err()
}

func generate(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	options, err := decode[conveyor.GenerateOptions](input)
	if err != nil {
		return nil, err
	}
	level, err := conveyor.Generate(ctx, options)
	if err != nil {
		return nil, err
	}
	// The editor shows the difficulty that was reached, which may not be the one that was asked for.
	level.Difficulty = conveyor.DifficultyOf(level.BenchPeak, *level.Config.WithDefaults().Bench)
	return level, nil
}

func solve(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	config, err := decode[conveyor.Config](input)
	if err == nil {
		err = config.CheckLinks()
	}
	if err != nil {
		return nil, err
	}
	var found conveyor.Solution
	stopped := page.Search(ctx, page.SearchTime, func(ctx context.Context) bool {
		found, err = conveyor.Solve(ctx, config, conveyor.SolveOptions{Positions: solvePositions})
		return found.Minimal || found.Result == conveyor.VerdictNone
	})
	return found, cmp.Or(err, stopped)
}

func measure(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	level, err := decode[conveyor.Level](input)
	if err == nil {
		err = tooLarge(level.Config)
	}
	if err != nil {
		return nil, err
	}
	level.Solution = level.Solution[:min(len(level.Solution), maxSolution)]
	return grade.Measure(ctx, level, grade.Options{})
}
