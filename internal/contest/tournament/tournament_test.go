package tournament

import (
	"testing"
	"time"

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

func TestAModelsSettingsChangeNoGameWithoutOne(t *testing.T) {
	bot := task.Seat{Entry: bundle.Entry{Spec: agent.Spec{Name: "a", Kind: agent.Command, Source: "exit"}}}
	clock := agent.Settings{ThinkTime: time.Minute}
	planned := func(settings agent.Settings) task.Task {
		contest := Tournament{Plan: Plan{Terms: Terms{Game: "paintvolley", Settings: settings}}}
		return contest.schedule(1, bot, task.PlayerSeat("random")).task
	}
	all := agent.Settings{ThinkTime: time.Minute, Reasks: 2, History: 4, Calls: 9, Prompt: "Win."}
	if got := planned(all); got.Settings != clock || task.Hash(got) != task.Hash(planned(clock)) {
		t.Errorf("got %+v", got)
	}
}
