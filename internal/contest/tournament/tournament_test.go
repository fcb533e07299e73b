package tournament

import (
	"testing"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/episode"
)

func TestANewVersionReplaysOnlyTheGamesThatItBearsOn(t *testing.T) {
	dir, first := t.TempDir(), episode.Version{Rules: 1, Players: 1}
	open := func(version episode.Version) *Tournament {
		plan := Plan{Terms: Terms{Game: "paintvolley", Version: version, GamesPerPair: 2}}
		for _, spec := range []agent.Spec{{Name: "a", Kind: agent.Command, Source: "exit"}, {Name: "b", Kind: agent.Command, Source: "exit"}, agent.Player("random")} {
			plan.Entries = append(plan.Entries, bundle.Submission{Entry: bundle.Entry{Spec: spec}})
		}
		contest, err := Open(t.Context(), dir, plan)
		if err == nil {
			t.Cleanup(func() { _ = contest.Close() })
			_, err = contest.Trial(t.Context(), episode.Local{})
		}
		if err != nil {
			t.Fatal(err)
		}
		return contest
	}
	if err := open(first).Play(t.Context(), episode.Local{}, func() {}); err != nil {
		t.Fatal(err)
	}
	for version, want := range map[episode.Version]int{first: 0, {Rules: 1, Players: 2}: 4, {Rules: 2, Players: 1}: 6} {
		if forecast, err := open(version).Forecast(t.Context()); err != nil || forecast.Missing != want {
			t.Errorf("under %v, %d games are to play, want %d; %v", version, forecast.Missing, want, err)
		}
	}
}
