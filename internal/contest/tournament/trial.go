package tournament

import (
	"context"
	"time"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/play/match"
)

const trialOpponent = "greedy"

// Trial is how an entry did in its trial.
type Trial struct {
	Name   string        `json:"name"`
	From   string        `json:"from"`
	Scores []int         `json:"scores"` // its own, then its opponent's
	Faults []match.Fault `json:"faults"`
}

// Trial has each entry play one game that does not count, unless it has before. An entry that never
// finishes loading is not waited for again.
func (t *Tournament) Trial(ctx context.Context, runner task.Runner) (results []Trial, err error) {
	trials := make([]*Game, len(t.entries))
	for i, e := range t.entries {
		trials[i] = t.schedule(0, e.Seat, task.PlayerSeat(trialOpponent))
		trials[i].Record, err = t.store.Get(ctx, trials[i].task.ID)
		if err != nil {
			return nil, err
		}
	}
	if err := t.play(ctx, runner, trials, func() {}); err != nil {
		return nil, err
	}
	for i := range t.entries {
		e := &t.entries[i]
		e.trial = trials[i]
		results = append(results, Trial{e.Name, e.from, e.trial.Scores(), append([]match.Fault{}, e.trial.Faults...)})
		for _, fault := range e.trial.Faults {
			if fault.Reason == agent.StillLoading {
				e.Absent = fault.Reason + " in its trial"
			}
		}
	}
	return results, nil
}

// Forecast is the work ahead.
type Forecast struct {
	Games, Missing int
	Time           time.Duration // for the missing games on one core, going by the trials
}

// Forecast estimates the work ahead. Call it after [Tournament.Trial]. For Swiss rounds that are yet to be paired
// it is approximate.
func (t *Tournament) Forecast(ctx context.Context) (Forecast, error) {
	var f Forecast
	var total time.Duration
	cost := make([]time.Duration, len(t.entries))
	for i, e := range t.entries {
		if e.Absent == "" {
			cost[i] = e.trial.Elapsed
		}
		total += cost[i]
	}
	for round := range t.rounds() {
		pairs, unpaired, err := t.knownPairs(ctx, round)
		if err != nil {
			return f, err
		}
		games, err := t.gamesOf(ctx, pairs)
		if err != nil {
			return f, err
		}
		unmet := len(t.entries)*(len(t.entries)-1)/2*t.GamesPerPair - f.Games - len(games) // no two meet twice
		ahead := max(0, min((len(unpaired)+1)/2*t.GamesPerPair, unmet))
		f.Games, f.Missing = f.Games+len(games)+ahead, f.Missing+ahead
		f.Time += time.Duration(2*ahead) * total / time.Duration(len(t.entries))
		for _, g := range games {
			if g.Record == nil {
				f.Missing, f.Time = f.Missing+1, f.Time+cost[g.seats[0]]+cost[g.seats[1]]
			}
		}
	}
	return f, nil
}
