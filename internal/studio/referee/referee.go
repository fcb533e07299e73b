// Package referee plays a person's Conveyor game again from its log, so that a server need not trust
// what a client says of it.
package referee

import (
	"context"
	"fmt"
	"strings"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Ruling is how a logged game really went.
type Ruling struct {
	conveyor.Outcome
	Status   conveyor.Status `json:"status"`
	Tick     int64           `json:"tick"`
	Boosters map[string]int  `json:"boosters"` // by type: the slots or trays added, or else the uses
}

// Replay makes each action at its tick. It then runs on to the claim's tick or, without one, until the belt is
// empty. An action that the rules refuse, or that is timed after a win or a loss, is an error.
func Replay(ctx context.Context, config conveyor.Config, log Log) (Ruling, error) {
	s, err := conveyor.New(config)
	if err != nil {
		return Ruling{}, err
	}
	r := Ruling{Outcome: conveyor.Outcome{Launches: []string{}}, Boosters: map[string]int{}}
	for i, a := range log.Actions {
		if err := r.runTo(ctx, s, a.Tick); err != nil {
			return Ruling{}, err
		}
		what := a.Type
		if a.ID != "" {
			what += " " + wire.Quote(a.ID)
		}
		if r.Tick < a.Tick {
			return Ruling{}, fmt.Errorf("actions[%d]: %s is at tick %d, but the level was %s at tick %d",
				i, what, a.Tick, s.Status(), r.Tick)
		}
		result := r.act(s, a)
		if !result.Valid {
			return Ruling{}, fmt.Errorf("actions[%d]: %s at tick %d is refused: %w", i, what, a.Tick, result.Reason)
		}
	}
	if log.Claim.Tick != nil {
		err = r.runTo(ctx, s, *log.Claim.Tick)
	} else {
		err = r.ride(ctx, s, maxTick)
	}
	r.Status, r.Won, r.BenchPeak = s.Status(), s.Status() == conveyor.Won, s.State().BenchPeak
	r.Seconds = float64(r.Tick) / float64(config.WithDefaults().TickRate)
	return r, err
}

// ride runs steps while anyone is out, up to a tick.
func (r *Ruling) ride(ctx context.Context, s *conveyor.Sort, tick int64) error {
	for r.Tick < tick && s.Busy() > 0 && s.Status() == conveyor.Playing && ctx.Err() == nil {
		s.Tick()
		r.Tick++
	}
	return ctx.Err()
}

// runTo counts the steps of an empty belt without running them, since they change nothing.
func (r *Ruling) runTo(ctx context.Context, s *conveyor.Sort, tick int64) error {
	err := r.ride(ctx, s, tick)
	if s.Status() == conveyor.Playing {
		r.Tick = tick
	}
	return err
}

func (r *Ruling) act(s *conveyor.Sort, a Action) conveyor.Result {
	if a.ID != "" {
		r.Launches = append(r.Launches, a.ID)
	}
	if a.Type == "launch" {
		return s.Launch(a.ID)
	}
	r.Boosters[a.Type] += max(a.Count, 1)
	switch a.Type {
	case "pick":
		return s.Pick(a.ID)
	case "addBench":
		return s.AddBench(a.Count)
	case "addTrays":
		return s.AddTrays(a.Count)
	case "continueRun":
		return s.ContinueRun(a.Count)
	}
	return s.Shuffle()
}

// Check names each part of a claim that is untrue.
func (r Ruling) Check(claim Claim) error {
	var untrue []string
	untrue = compare(untrue, "won", claim.Won, r.Won)
	untrue = compare(untrue, "benchPeak", claim.BenchPeak, r.BenchPeak)
	untrue = compare(untrue, "tick", claim.Tick, r.Tick)
	if untrue != nil {
		return fmt.Errorf("its claim does not hold: %s", strings.Join(untrue, "; "))
	}
	return nil
}

func compare[T comparable](untrue []string, name string, claimed *T, found T) []string {
	if claimed == nil || *claimed == found {
		return untrue
	}
	return append(untrue, fmt.Sprintf("%s is %v, not %v", name, found, *claimed))
}
