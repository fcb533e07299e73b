package eval

import (
	"cmp"
	"context"
	"slices"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/play/table"
)

// Cost is what a run would take.
type Cost struct {
	Episodes      int `json:"episodes"`
	ModelEpisodes int `json:"modelEpisodes"`
	Use               // of all models together

	Models []ModelCost `json:"models"`
}

// ModelCost is one agent's part of a cost.
type ModelCost struct {
	Agent string `json:"agent"`
	Use
}

// Use is what models would use if no provider failed. The bounds count every re-ask.
type Use struct {
	Calls       int `json:"calls"`       // if a model used its allowance, or else took as many moves as greedy
	InputTokens int `json:"inputTokens"` // of those calls, at four bytes a token

	MaxCalls       int `json:"maxCalls"`
	MaxInputTokens int `json:"maxInputTokens"`

	// These are nil unless they are known for every model: a price, and a limit on a reply.
	MaxOutputTokens *int     `json:"maxOutputTokens"`
	MaxInputPrice   *float64 `json:"maxInputPrice"`
	MaxPrice        *float64 `json:"maxPrice"`
}

func (u *Use) add(more Use) {
	u.Calls += more.Calls
	u.InputTokens += more.InputTokens
	u.MaxCalls += more.MaxCalls
	u.MaxInputTokens += more.MaxInputTokens
	u.MaxOutputTokens = sumIfKnown(u.MaxOutputTokens, more.MaxOutputTokens)
	u.MaxInputPrice = sumIfKnown(u.MaxInputPrice, more.MaxInputPrice)
	u.MaxPrice = sumIfKnown(u.MaxPrice, more.MaxPrice)
}

func sumIfKnown[T int | float64](a, b *T) *T {
	if a == nil || b == nil {
		return nil
	}
	return new(*a + *b)
}

// Estimate works out what this run has to play. It asks no model.
func (f *Folder) Estimate(ctx context.Context) (Cost, error) {
	cost := Cost{Models: []ModelCost{}, Use: Use{MaxOutputTokens: new(0), MaxInputPrice: new(0.0), MaxPrice: new(0.0)}}
	for p := range f.paired {
		cost.Episodes += len(f.due(p.agent, p.game))
	}
	for _, a := range f.Agents {
		own := f.writingUse(a)
		for i := 0; a.Kind == agent.Model && i < len(f.Games); i++ {
			episodes := f.due(a.Name, f.Games[i].Name)
			use, err := f.playingUse(ctx, a, episodes)
			if err != nil {
				return cost, err
			}
			own.add(use)
			cost.ModelEpisodes += len(episodes)
		}
		if own.MaxCalls > 0 {
			own.price(a, f.Settings.ReplyTokens)
			cost.add(own)
			cost.Models = append(cost.Models, ModelCost{a.Name, own})
		}
	}
	return cost, nil
}

func (u *Use) price(a Agent, replyTokens int) {
	limit := a.model().ReplyLimit(replyTokens)
	if limit > 0 {
		u.MaxOutputTokens = new(limit * u.MaxCalls)
	}
	price := a.model().Price
	if price == nil {
		return
	}
	u.MaxInputPrice = new(report.Round(price.Of(int64(u.MaxInputTokens), 0), 6))
	if limit > 0 || price.Output == 0 {
		u.MaxPrice = new(report.Round(price.Of(int64(u.MaxInputTokens), int64(limit*u.MaxCalls)), 6))
	}
}

// writingUse covers the bots that an agent has yet to write.
func (f *Folder) writingUse(a Agent) (use Use) {
	const usualRound = 4000 // tokens: the rules, and a bot of a hundred lines
	for _, g := range f.Games {
		if s := f.writingSettings(a); f.mustWrite(a, g.Name) {
			use.add(Use{
				Calls: s.Calls, InputTokens: min(s.Calls*usualRound, s.InputTokens),
				MaxCalls: s.Calls, MaxInputTokens: s.InputTokens,
			})
		}
	}
	return use
}

// playingUse covers a model's episodes of one game.
func (f *Folder) playingUse(ctx context.Context, a Agent, episodes []*Episode) (use Use, err error) {
	samples := map[*Tier]callSample{}
	for _, e := range episodes {
		settings := e.Tier.settings(f.Settings)
		s, sampled := samples[e.Tier]
		if !sampled {
			s, err = f.sampleCalls(ctx, a, e, settings)
			samples[e.Tier] = s
		}
		if err == nil && f.Versions[e.Game].Generator == 0 { // how long it lasts may depend on the seed
			s.fresh, err = f.start(ctx, e.Game, board{e.Tier, e.Seed})
		}
		if err != nil {
			return use, err
		}
		most := settings.MostCalls(s.fresh.Run.State)
		usual := min(cmp.Or(settings.Calls, s.moves), most)
		use.add(Use{
			Calls: usual, InputTokens: usual * s.Usual,
			MaxCalls: most, MaxInputTokens: cmp.Or(settings.InputTokens, most*s.Most),
		})
	}
	return use, nil
}

// callSample is what one game shows of a tier's calls.
type callSample struct {
	agent.CallSize
	moves int // that greedy takes in one seat
	fresh *table.Table
}

func (f *Folder) sampleCalls(ctx context.Context, a Agent, e *Episode, settings agent.Settings) (callSample, error) {
	var tables [3]*table.Table
	for i := range tables {
		t, err := f.start(ctx, e.Game, board{e.Tier, e.Seed})
		if err != nil {
			return callSample{}, err
		}
		tables[i] = t
	}
	size, err := settings.MeasureCalls(ctx, tables[0], a.model())
	greedy := tables[1]
	greedy.Record.Agents = slices.Repeat([]string{f.Versions[e.Game].Player("greedy")}, greedy.Seats())
	if err == nil {
		err = greedy.PlayOut(ctx, nil)
	}
	return callSample{size, greedy.Run.Actions / greedy.Seats(), tables[2]}, err
}
