package tournament

import (
	"context"
	"time"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/play/match"
)

// TrialOpponent has the other seat of a trial, if there is one.
const TrialOpponent = "greedy"

// Trial is how an entry did in its trial.
type Trial struct {
	Name   string        `json:"name"`
	From   string        `json:"from"`
	Scores []int         `json:"scores"` // its own, then any opponent's; none for a model
	Faults []match.Fault `json:"faults"`
}

// Trial has each entry play one game that does not count, unless it has before or is a model, whose calls cost
// money. An entry that never finishes loading is not waited for again.
func (t *Tournament) Trial(ctx context.Context, runner task.Runner) (results []Trial, err error) {
	var trials []*Game
	for i := range t.entries {
		e := &t.entries[i]
		if e.Kind == agent.Model || t.Published || t.IsLadder() {
			continue
		}
		seats := []task.Seat{e.Seat}
		if !t.Solo() {
			seats = append(seats, task.PlayerSeat(TrialOpponent))
		}
		e.trial = t.schedule(0, seats...)
		e.trial.Record, err = t.store.Get(ctx, e.trial.task.ID)
		if err != nil {
			return nil, err
		}
		trials = append(trials, e.trial)
	}
	if err := t.play(ctx, runner, trials, func() {}); err != nil {
		return nil, err
	}
	for i := range t.entries {
		e := &t.entries[i]
		if e.trial == nil {
			results = append(results, Trial{e.Name, e.from, []int{}, []match.Fault{}})
			continue
		}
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
	Time           time.Duration // for the missing games on one core, going by the trials; without models' answers
	MaxCalls       int           // the most that models can make in the missing games, if no provider fails
}

// Forecast estimates the work ahead. Call it after [Tournament.Trial]. For Swiss rounds that are yet to be paired
// it is approximate.
func (t *Tournament) Forecast(ctx context.Context) (Forecast, error) {
	var f Forecast
	var total time.Duration
	cost := make([]time.Duration, len(t.entries))
	for i, e := range t.entries {
		if e.Absent == "" && e.trial != nil {
			cost[i] = e.trial.Elapsed
		}
		total += cost[i]
	}
	models, modelSeats := countModels(t.specs()...), 0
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
		modelSeats += len(unpaired) * t.GamesPerPair * min(models, 2) // each may be given an opponent of its own
		for _, g := range games {
			if g.Record != nil {
				continue
			}
			f.Missing++
			modelSeats += countModels(specsOf(g.task.Seats)...)
			for _, number := range g.seats {
				f.Time += cost[number]
			}
		}
	}
	var err error
	mostEach := (len(t.entries)-1)*t.GamesPerPair + t.GamesEach
	f.MaxCalls, err = t.maxCalls(ctx, min(modelSeats, models*mostEach))
	return f, err
}
