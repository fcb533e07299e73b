package grade

import (
	"reflect"
	"testing"

	"github.com/playfield/playfield/games/conveyor"
)

func measure(t *testing.T, level conveyor.Level, options Options) Report {
	t.Helper()
	report, err := Measure(t.Context(), level, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func generate(t *testing.T, seed uint32, difficulty conveyor.Difficulty) conveyor.Level {
	t.Helper()
	level, err := conveyor.Generate(t.Context(), conveyor.GenerateOptions{Seed: seed, Colors: 6, Difficulty: difficulty})
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func TestWilsonIntervals(t *testing.T) {
	for _, want := range []Rate{{"", 10, 0, 0, 0, 0.2775}, {"", 100, 50, 0.5, 0.4038, 0.5962}, {"", 10, 10, 1, 0.7225, 1}} {
		if got := rateOf("", want.Wins, want.Games); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestAGradeIsSeeded(t *testing.T) {
	level, options := generate(t, 1, conveyor.Expert), Options{Games: 25, Positions: 1}
	first := measure(t, level, options)
	if *first.HintPeak != 5 || first.Difficulty != conveyor.Expert || first.Taps != len(level.Solution) ||
		*first.Minimum.BenchPeak != 5 || first.Minimum.Minimal {
		t.Errorf("got %+v", first)
	}
	if !reflect.DeepEqual(first, measure(t, level, options)) {
		t.Error("one seed gave two grades")
	}
	options.Seed = 1
	if reflect.DeepEqual(first.Players, measure(t, level, options).Players) {
		t.Error("two seeds gave the same games")
	}
}

func TestHarderBandsAreWonLessOften(t *testing.T) {
	last := 1 << 30
	for _, difficulty := range conveyor.Difficulties() {
		wins := 0
		for seed := range uint32(10) {
			wins += measure(t, generate(t, seed, difficulty), Options{Games: 8, Positions: 1}).Overall.Wins
		}
		if wins >= last {
			t.Errorf("%s: %d wins, after %d", difficulty, wins, last)
		}
		last = wins
	}
}

// The gold shooter can land its second shot only if the red one, behind it, clears the way meanwhile.
func TestSeveralRidersWinWhatOneAtATimeCannot(t *testing.T) {
	config := conveyor.Config{
		Width: 2, Height: 1, Cells: []conveyor.Cell{{X: 0, Color: "red"}, {X: 1, Color: "gold", Hits: 2}},
		Columns: [][]conveyor.Shooter{{{ID: "gold", Color: "gold", Ammo: 2}, {ID: "red", Color: "red", Ammo: 1}}},
		Rules:   conveyor.Rules{Bench: new(0), Speed: 2, Track: conveyor.TrackOptions{Firing: []conveyor.Side{conveyor.Bottom, conveyor.Left}}},
	}
	report := measure(t, conveyor.Level{Config: config}, Options{Games: 20})
	careful, hasty := report.Players[0], report.Players[3]
	if report.HintPeak != nil || report.Minimum.Result != conveyor.VerdictNone || careful.Wins > 0 || hasty.Wins == 0 {
		t.Errorf("got %+v", report)
	}
}
