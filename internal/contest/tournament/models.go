package tournament

import (
	"context"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/play/table"
)

// isAsked reports that an agent plays under a model's settings, and not against the clock.
func isAsked(s agent.Spec) bool { return s.Kind != agent.BuiltIn && !s.IsProgram() }

func (p Plan) specs() []agent.Spec {
	specs := make([]agent.Spec, len(p.Entries))
	for i, e := range p.Entries {
		specs[i] = e.Spec
	}
	return specs
}

func specsOf(seats []task.Seat) (specs []agent.Spec) {
	for _, seat := range seats {
		specs = append(specs, seat.Spec)
	}
	return specs
}

func countModels(specs ...agent.Spec) (n int) {
	for _, s := range specs {
		if s.Kind == agent.Model {
			n++
		}
	}
	return n
}

// settingsFor leaves out the settings that do not bear on some agents, so that changing those replays none of their
// games. With no model the clock is always kept, since stored ids hold it.
func (t Terms) settingsFor(specs ...agent.Spec) agent.Settings {
	settings := t.Settings
	if !slices.ContainsFunc(specs, isAsked) {
		return agent.Settings{MoveTime: settings.MoveTime, ThinkTime: settings.ThinkTime}
	}
	if !slices.ContainsFunc(specs, agent.Spec.IsProgram) {
		settings.MoveTime, settings.ThinkTime = 0, 0
	}
	return settings
}

// Journal opens the transcript of a game that has a model.
func (t *Tournament) Journal(id string) (agent.Journal, error) { return t.store.Journal(id) }

// maxCalls is the most calls that models can make from so many seats.
func (t *Tournament) maxCalls(ctx context.Context, seats int) (int, error) {
	if seats == 0 {
		return 0, nil
	}
	g, err := t.Version.Game(t.Game)
	if err != nil {
		return 0, err
	}
	sample, err := table.Open(ctx, g, game.Setup{Options: t.Options})
	if err != nil {
		return 0, err
	}
	return seats * t.Settings.MostCalls(sample.Run.State), nil
}
