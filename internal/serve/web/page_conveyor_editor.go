package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/play/session"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/grade"
	"github.com/playfield/playfield/internal/studio/palette"
	"github.com/playfield/playfield/internal/studio/pixelart"
)

const (
	conveyorSolvePositions = 1_000_000 // the solver gives the best that it has when these or its time run out
	conveyorMaxSolution    = 2000      // launches that are checked when a file is opened
)

// conveyorInput decodes a call's input, whose type checks itself.
func conveyorInput[T any](input wire.Value) (value T, err error) {
	if input.IsNull() {
		input.Wantf("an object")
		return value, input.Err()
	}
	err = json.Unmarshal(input.JSON(), &value)
	return value, err
}

func conveyorDraw(_ context.Context, _ game.State, input wire.Value) (any, error) {
	options, err := conveyorInput[conveyor.PictureOptions](input)
	if err != nil {
		return nil, err
	}
	return conveyor.NewPicture(options)
}

// conveyorCheck fails with the fault in a config, and otherwise gives its warnings.
func conveyorCheck(_ context.Context, _ game.State, input wire.Value) (any, error) {
	config, err := conveyorInput[conveyor.Config](input)
	if err != nil {
		return nil, err
	}
	return append([]string{}, palette.Warnings(config.Cells)...), nil
}

// conveyorFile is what the editor makes of a file. A picture has no columns, and only a win is kept as a solution.
type conveyorFile struct {
	conveyor.Level
	Paints map[string]string `json:"paints"`
	Notes  []string          `json:"notes"`
}

// conveyorOpen reads a level, a config, a picture in JSON or an image, which is made to fit a side and some colours.
func conveyorOpen(_ context.Context, _ game.State, input wire.Value) (any, error) {
	given, err := conveyorInput[struct {
		Data []byte `json:"data"`
	}](input)
	side, colors := input.Field("side").Int(1, 64), input.Field("colors").Int(1, 12)
	if err != nil {
		return nil, err
	} else if input.Err() != nil {
		return nil, input.Err()
	}
	var file conveyorFile
	if text, isLevel := conveyorLevelText(given.Data); isLevel {
		if err := file.UnmarshalJSON(text); err != nil {
			return nil, err
		}
		if file.BenchPeak < 0 || len(file.Solution) > conveyorMaxSolution || conveyorTooLarge(file.Config) != nil || studio.Check(file.Level) != nil {
			file.Solution = nil
		}
	} else {
		art, err := pixelart.Read(given.Data, pixelart.Options{Width: side, Height: side, Colors: colors})
		if err != nil {
			return nil, err
		}
		file.Config, file.Notes = conveyor.Config{Width: art.Picture.Width, Height: art.Picture.Height, Cells: art.Picture.Cells}, art.Notes
	}
	file.Paints = conveyorPaints(file.Config)
	return file, nil
}

// conveyorLevelText gives a file's text, if it is a level or a config.
func conveyorLevelText(data []byte) (text []byte, isLevel bool) {
	text, err := files.DecodeText(data)
	if err != nil || !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return nil, false
	}
	doc := wire.Parse(text, "")
	return text, doc.Field("config").Present() || doc.Field("columns").Present()
}

func conveyorGenerate(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	options, err := conveyorInput[conveyor.GenerateOptions](input)
	if err != nil {
		return nil, err
	}
	level, err := conveyor.Generate(ctx, options)
	if err != nil {
		return nil, err
	}
	level.Difficulty = conveyor.DifficultyOf(level.BenchPeak, *level.Config.WithDefaults().Bench) // as reached, not as asked for
	return level, nil
}

func conveyorSolve(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	config, err := conveyorInput[conveyor.Config](input)
	if err != nil {
		return nil, err
	}
	var found conveyor.Solution
	stopped := search(ctx, session.WorkTime, func(ctx context.Context) bool {
		found, err = conveyor.Solve(ctx, config, conveyor.SolveOptions{Positions: conveyorSolvePositions})
		return found.Minimal || found.Result == conveyor.VerdictNone
	})
	return found, cmp.Or(err, stopped)
}

func conveyorGrade(ctx context.Context, _ game.State, input wire.Value) (any, error) {
	level, err := conveyorInput[conveyor.Level](input)
	if err == nil {
		err = conveyorTooLarge(level.Config)
	}
	if err != nil {
		return nil, err
	}
	level.Solution = level.Solution[:min(len(level.Solution), conveyorMaxSolution)]
	return grade.Measure(ctx, level, grade.Options{})
}
