package conveyor

import (
	"testing"
)

func TestBestReachesTheMinimalPeak(t *testing.T) {
	for _, c := range recordedCases(t) {
		s := begin(t, 0, `{"level": `+jsonOf(c.Config)+`}`)
		finish(t, s, Game().Best())
		if won := s.Status() == Won; won != (c.MinimalPeak != nil) || won && s.benchPeak != *c.MinimalPeak {
			t.Errorf("%s: %s with a peak of %d, want the peak %s", c.Name, s.Status(), s.benchPeak, jsonOf(c.MinimalPeak))
		}
	}
}

func TestGreedyPlaysTheLevelsOwnSolution(t *testing.T) {
	level, s := mustGenerate(t, GenerateOptions{Seed: 3}), begin(t, 3, "")
	if jsonOf(level.Config) != string(s.Level()) {
		t.Fatal("the game's seed gives another level than Generate's")
	}
	finish(t, s, Game().Greedy())
	if s.Status() != Won || s.benchPeak != level.BenchPeak || s.launches != len(level.Solution) {
		t.Errorf("%s with a peak of %d in %d launches, want %+v", s.Status(), s.benchPeak, s.launches, level.Solution)
	}
}
