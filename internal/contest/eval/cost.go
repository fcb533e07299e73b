package eval

import (
	"context"
	"slices"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/contest/task"
)

// Cost is what playing some tasks would take.
type Cost struct {
	Episodes      int `json:"episodes"`
	ModelEpisodes int `json:"modelEpisodes"`
	Calls         int `json:"calls"`       // if a model took as many moves as greedy, each at the first ask
	InputTokens   int `json:"inputTokens"` // at four characters a token
}

// Estimate plays greedy on each game that a model has yet to play, and counts its moves.
func (f *Folder) Estimate(ctx context.Context, tasks []task.Task) (Cost, error) {
	cost, episodes := Cost{Episodes: len(tasks)}, map[string]int{}
	for _, t := range tasks {
		if t.HasModel() {
			episodes[t.Game]++
			cost.ModelEpisodes++
		}
	}
	for _, g := range f.Games {
		if episodes[g.Name] == 0 {
			continue
		}
		t, err := f.sample(ctx, g)
		if err != nil {
			return cost, err
		}
		messages, err := agent.SamplePrompt(f.Settings, *t.Game, &t.Run)
		if err == nil {
			t.Record.Agents = slices.Repeat([]string{f.Versions[g.Name].Player("greedy")}, t.Seats())
			err = t.PlayOut(ctx, nil)
		}
		if err != nil {
			return cost, err
		}
		calls := episodes[g.Name] * t.Run.Actions / t.Seats()
		cost.Calls += calls
		cost.InputTokens += calls * (len(messages[0].Content) + (1+f.Settings.History)*len(messages[1].Content)) / 4
	}
	return cost, nil
}
