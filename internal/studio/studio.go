// Package studio reads, checks and steps through Conveyor levels. The packages under it import
// pictures, grade, render and make packs. All of them use only the game's public API.
package studio

import (
	"errors"
	"fmt"
	"io"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/files"
)

// MaxLevelFile is the most bytes in a level's file.
const MaxLevelFile = 8 << 20

// ErrNoSolution says that a file is a bare config.
var ErrNoSolution = errors.New("it holds no solution")

// ReadLevel reads a file that holds a level or a bare config. The path "-" is stdin.
func ReadLevel(path string, stdin io.Reader) (conveyor.Level, error) {
	var level conveyor.Level
	data, err := files.ReadText(path, stdin, MaxLevelFile)
	if err != nil {
		return level, err
	}
	if err := level.UnmarshalJSON(data); err != nil {
		return level, fmt.Errorf("%s: %w", path, err)
	}
	return level, nil
}

// Check plays a level's solution, which must win with the bench peak that the level claims, if any.
// Links that cross are a fault, whatever the solution.
func Check(level conveyor.Level) error {
	if err := level.Config.CheckLinks(); err != nil {
		return fmt.Errorf("its %w", err)
	}
	if level.Solution == nil {
		return ErrNoSolution
	}
	end, err := conveyor.Replay(level.Config, level.Solution)
	switch {
	case err != nil:
		return fmt.Errorf("its solution cannot be played: %w", err)
	case !end.Won:
		return errors.New("its solution does not clear the picture")
	case level.BenchPeak >= 0 && end.BenchPeak != level.BenchPeak:
		return fmt.Errorf("its solution has a bench peak of %d, but benchPeak says %d", end.BenchPeak, level.BenchPeak)
	}
	return nil
}

// Walk makes launches one at a time, and calls visit after each launch and each step, with the
// steps run so far and what has just happened. It stops at a refusal or an error from visit.
func Walk(s *conveyor.Sort, launches []string, visit func(tick int64, events []conveyor.Event) error) error {
	tick := s.State().Tick
	for _, id := range launches {
		result := s.Launch(id)
		if !result.Valid {
			return result.Reason
		}
		err := visit(tick, result.Events)
		for err == nil && s.Busy() > 0 && s.Status() == conveyor.Playing {
			tick++
			err = visit(tick, s.Tick())
		}
		if err != nil {
			return err
		}
	}
	return nil
}
