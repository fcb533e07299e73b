package bridge

import (
	"cmp"
	"context"
	"math"

	"github.com/playfield/playfield/games/conveyor"
)

// defaultPositions bounds the solver, since nothing can interrupt a call from JavaScript.
const defaultPositions = 200_000

// AddMakers adds the generators and the solver.
func (b *Bridge) AddMakers() {
	b.calls["conveyorPicture"], b.calls["generateConveyorSort"], b.calls["solveConveyor"] = newPicture, generate, solve
}

func newPicture(r request) (any, error) {
	const leastSide, mostColors = 4, 12
	v := r.value(0, "").Object("seed", "width", "height", "colors", "style", "palette", "fill")
	options := conveyor.PictureOptions{
		Seed:   uint32(v.Field("seed").Int64(0, math.MaxUint32)),
		Width:  v.Field("width").Int(leastSide, maxSide),
		Height: v.Field("height").Int(leastSide, maxSide),
	}
	if colors := v.Field("colors"); !colors.IsNull() {
		options.Colors = colors.Int(2, mostColors)
	}
	if style := v.Field("style"); !style.IsNull() {
		options.Style = conveyor.Style(style.Text(1, 100))
	}
	if palette := v.Field("palette"); !palette.IsNull() {
		options.Palette = texts(palette, maxSide*maxSide)
	}
	if fill := v.Field("fill"); !fill.IsNull() {
		options.Fill = new(fill.Bool())
	}
	if v.Err() != nil {
		return nil, v.Err()
	}
	return conveyor.NewPicture(options)
}

func generate(r request) (any, error) {
	var options conveyor.GenerateOptions
	if err := options.UnmarshalJSON(r.args[0]); err != nil {
		return nil, err
	}
	return conveyor.Generate(context.Background(), options)
}

func solve(r request) (any, error) {
	config, positions, err := r.configAndLimit("positions")
	if err != nil {
		return nil, err
	}
	var answer struct {
		conveyor.Solution
		Fault string `json:"fault,omitempty"`
	}
	if err := config.CheckLinks(); err != nil {
		answer.Fault = err.Error()
	}
	options := conveyor.SolveOptions{Positions: cmp.Or(positions, defaultPositions)}
	answer.Solution, err = conveyor.Solve(context.Background(), config, options)
	return answer, err
}
