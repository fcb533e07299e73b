package conveyor

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
)

// recordedCase is a small level with the exact end of some launches, made one at a time.
type recordedCase struct {
	Name        string
	Config      Config
	Launches    []string
	Won         bool
	BenchPeak   int
	Shots       int
	Tick        int64
	MinimalPeak *int
}

func recordedCases(t testing.TB) []recordedCase {
	data, err := os.ReadFile("testdata/cases.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var cases []recordedCase
	for line := range bytes.Lines(data) {
		var c recordedCase
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func TestRecordedCasesEndAsRecorded(t *testing.T) {
	ways := map[string]func(s *Sort){
		"at one go": (*Sort).settle,
		"by leaps":  func(s *Sort) { s.Settle() },
		"by steps": func(s *Sort) {
			for s.Busy() > 0 && s.Status() == Playing {
				s.Tick()
			}
		},
	}
	for _, c := range recordedCases(t) {
		for way, settle := range ways {
			s := mustNew(t, c.Config)
			for _, id := range c.Launches {
				if result := s.Launch(id); !result.Valid {
					t.Fatalf("%s, %s: %s is refused: %s", c.Name, way, id, result.Reason)
				}
				settle(s)
			}
			if won := s.Status() == Won; won != c.Won || s.benchPeak != c.BenchPeak || s.shots != c.Shots || s.tick != c.Tick {
				t.Errorf("%s, %s: won %v, peak %d, shots %d, tick %d; want %v, %d, %d, %d",
					c.Name, way, won, s.benchPeak, s.shots, s.tick, c.Won, c.BenchPeak, c.Shots, c.Tick)
			}
		}
	}
}

func TestRecordedCasesHaveTheirMinimalPeak(t *testing.T) {
	for _, c := range recordedCases(t) {
		t.Run(c.Name, func(t *testing.T) { checkSolved(t, c.Config, c.MinimalPeak) })
	}
}

// checkSolved wants a proof of the given least peak, or, for nil, that there is no win.
func checkSolved(t failer, config Config, peak *int) {
	t.Helper()
	got, err := Solve(t.Context(), config, SolveOptions{})
	if err != nil {
		t.Fatalf("%v", err)
	}
	if peak == nil {
		if got.Result != VerdictNone || got.BenchPeak != nil || len(got.Launches) > 0 {
			t.Fatalf("got %+v, want no win", got)
		}
		return
	}
	if got.Result != VerdictWon || !got.Minimal || *got.BenchPeak != *peak {
		t.Fatalf("got %s, want a minimal peak of %d", jsonOf(got), *peak)
	}
	if end, err := Replay(config, got.Launches); err != nil || !end.Won || end.BenchPeak != *peak {
		t.Fatalf("its launches replay to %+v, %v", end, err)
	}
}
