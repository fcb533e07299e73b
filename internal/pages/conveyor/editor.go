package conveyor

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/grade"
	"github.com/playfield/playfield/internal/studio/palette"
	"github.com/playfield/playfield/internal/studio/pixelart"
)

const (
	solvePositions = 1_000_000 // the solver gives the best that it has when these or its time run out
	maxSolution    = 2000      // launches that are checked when a file is opened
)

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

// check fails with the fault in a config, and otherwise gives its warnings.
func check(_ context.Context, _ game.State, input wire.Value) (any, error) {
	config, err := decode[conveyor.Config](input)
	if err == nil {
		err = config.CheckLinks()
	}
	if err != nil {
		return nil, err
	}
	return append([]string{}, palette.Warnings(config.Cells)...), nil
}

// openedFile is what the editor makes of a file. A picture has no columns, and only a win is kept as a solution.
type openedFile struct {
	conveyor.Level
	Paints map[string]string `json:"paints"`
	Notes  []string          `json:"notes"`
}

// open reads a level, a config, a picture in JSON or an image, which is made to fit a side and some colours.
func open(_ context.Context, _ game.State, input wire.Value) (any, error) {
	given, err := decode[struct {
		Data []byte `json:"data"`
	}](input)
	side, colors := input.Field("side").Int(1, 64), input.Field("colors").Int(1, 12)
	if err != nil {
		return nil, err
	} else if input.Err() != nil {
		return nil, input.Err()
	}
	var file openedFile
	if text, isLevel := levelText(given.Data); isLevel {
		if err := file.UnmarshalJSON(text); err != nil {
			return nil, err
		}
		checkable := file.BenchPeak >= 0 && len(file.Solution) <= maxSolution && tooLarge(file.Config) == nil
		if !checkable || studio.Check(file.Level) != nil {
			file.Solution = nil
		}
	} else {
		art, err := pixelart.Read(given.Data, pixelart.Options{Width: side, Height: side, Colors: colors})
		if err != nil {
			return nil, err
		}
		file.Config = conveyor.Config{Width: art.Picture.Width, Height: art.Picture.Height, Cells: art.Picture.Cells}
		file.Notes = art.Notes
	}
	file.Paints = paintsOf(file.Config)
	return file, nil
}

// levelText gives a file's text, if it is a level or a config.
func levelText(data []byte) (text []byte, isLevel bool) {
	text, err := files.DecodeText(data)
	if err != nil || !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return nil, false
	}
	doc := wire.Parse(text, "")
	return text, doc.Field("config").Present() || doc.Field("columns").Present()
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
