package tournament

import (
	"testing"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/task"
)

func TestANewVersionReplaysOnlyTheGamesThatItBearsOn(t *testing.T) {
	dir, first := t.TempDir(), task.Versions{Rules: 1}
	plan := Plan{Terms: Terms{Game: "paintvolley", Version: first, GamesPerPair: 2}}
	quitter := func(name string) agent.Spec { return agent.Spec{Name: name, Kind: agent.Command, Source: "exit"} }
	for _, spec := range []agent.Spec{quitter("a"), quitter("b"), agent.Player("random")} {
		plan.Entries = append(plan.Entries, bundle.Submission{Entry: bundle.Entry{Spec: spec}})
	}
	contest, err := Open(t.Context(), dir, plan)
	if err == nil {
		defer contest.Close()
		_, err = contest.Trial(t.Context(), task.Local{})
	}
	if err == nil {
		err = contest.Play(t.Context(), task.Local{}, func() {})
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		versions task.Versions
		missing  int
	}{
		{first, 0},
		{task.Versions{Rules: 1, Players: map[string]int{"best": 2}}, 0},
		{task.Versions{Rules: 1, Players: map[string]int{"random": 2}}, 4},
		{task.Versions{Rules: 2}, 6},
	} {
		contest.Version = test.versions
		if forecast, err := contest.Forecast(t.Context()); err != nil || forecast.Missing != test.missing {
			t.Errorf("under %v, %d games are to play, want %d; %v", test.versions, forecast.Missing, test.missing, err)
		}
	}
}
