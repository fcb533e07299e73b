package conveyor

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/playfield/playfield/internal/rules/heed"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Outcome is how a level ended when played one at a time: each launch made with the belt empty,
// and no boosters.
type Outcome struct {
	Won       bool     `json:"won"`
	Launches  []string `json:"launches"` // the shooters tapped, in order
	BenchPeak int      `json:"benchPeak"`
	Seconds   float64  `json:"seconds"`
}

// PlayOptions bounds [Play].
type PlayOptions struct {
	MaxLaunches int `json:"maxLaunches,omitempty"` // default 2000
}

// Play follows [Sort.Hint], one launch at a time, until the level ends or the hint finds nothing.
// A win proves that the level can be won. A loss proves nothing.
func Play(config Config, options PlayOptions) (Outcome, error) {
	s, err := New(config)
	if err == nil {
		err = checked(func(f form) { f.optionalWhole("maxLaunches", &options.MaxLaunches, 1, math.MaxInt32) })
	}
	if err != nil {
		return Outcome{}, err
	}
	return s.play(context.Background(), cmp.Or(options.MaxLaunches, defaultLaunches)), nil
}

const defaultLaunches = 2000

// play stops short if the context ends.
func (s *Sort) play(ctx context.Context, maxLaunches int) Outcome {
	var taps []shooterIndex
	for len(taps) < maxLaunches && heed.Err(ctx) == nil {
		who := s.followHint()
		if who == nobody {
			break
		}
		taps = append(taps, who)
	}
	return s.outcome(s.ids(taps))
}

// followHint makes the hint's launch, if it has one, settles, and returns who was tapped.
func (s *Sort) followHint() shooterIndex {
	o, found := s.hint()
	if !found {
		return nobody
	}
	return s.follow(o)
}

func (s *Sort) follow(o outlook) shooterIndex {
	who := s.occupant(o.place)
	s.send(o.place)
	s.settle()
	return who
}

// Replay makes the given launches one at a time. A loss ends it, and the outcome lists only the
// launches that were made. Any other launch that is refused, as one is after a win, gives an error
// that wraps the [Refusal], beside the outcome so far.
func Replay(config Config, launches []string) (Outcome, error) {
	s, err := New(config)
	if err != nil {
		return Outcome{}, err
	}
	return s.replay(context.Background(), launches)
}

func (s *Sort) replay(ctx context.Context, launches []string) (Outcome, error) {
	made := make([]string, 0, len(launches))
	for i, id := range launches {
		if err := ctx.Err(); err != nil {
			return Outcome{}, err
		}
		if s.Status() == Lost {
			break
		}
		if reason := s.launch(id); reason != "" {
			return s.outcome(made), fmt.Errorf("launches[%d]: %s is refused: %w", i, wire.Quote(id), reason)
		}
		s.settle()
		made = append(made, id)
	}
	return s.outcome(made), nil
}

func (s *Sort) outcome(launches []string) Outcome {
	return Outcome{s.cubes == 0, launches, s.benchPeak, s.Time()}
}
