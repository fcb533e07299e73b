package local

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/play/replay"
)

type mapVault map[string][]byte

func (v mapVault) Get(key string) ([]byte, error) { return v[key], nil }

func (v mapVault) Put(key string, value []byte) error {
	v[key] = value
	return nil
}

func (v mapVault) Remove(key string) error {
	delete(v, key)
	return nil
}

func (v mapVault) All(prefix string) (values [][]byte, _ error) {
	for key, value := range v {
		if strings.HasPrefix(key, prefix) {
			values = append(values, value)
		}
	}
	return values, nil
}

func TestBestsAreOrderedAsOnAServer(t *testing.T) {
	s := shelf{mapVault{"score:paintvolley:damaged": []byte("{")}, pages.Of}
	for i, step := range []struct {
		scores         []int
		end            replay.End
		opponent       string
		assisted, best bool
	}{
		{[]int{0, 9}, replay.Ended, "greedy@1", false, true},
		{[]int{50, 9}, replay.Ended, "greedy@1", true, true},
		{[]int{20, 9}, replay.Ended, "greedy@1", false, true},
		{[]int{90, 9}, replay.Ended, "greedy@1", true, false},
		{[]int{20, 9}, replay.Ended, "greedy@1", false, false},
		{[]int{90, 9}, replay.Unfinished, "greedy@1", false, false},
		{[]int{90, 9}, replay.Ended, "", false, false},
		{[]int{21, 9}, replay.Ended, "greedy@1", false, true},
		{[]int{1, 0}, replay.Ended, "best@1", false, true},
	} {
		_, best, err := s.Keep(live.Finished{
			Replay:  &replay.Replay{Game: "paintvolley", Version: 1, Scores: step.scores, End: step.end},
			Variant: json.RawMessage(`{"opponent":"` + step.opponent + `"}`), Opponent: step.opponent, Assisted: step.assisted,
		})
		if best != step.best || err != nil {
			t.Errorf("game %d: best is %v; %v", i, best, err)
		}
	}
}

func TestOnlyGamesUnderWayPileUp(t *testing.T) {
	vault := mapVault{}
	s := shelf{vault, pages.Of}
	for _, id := range []string{"a", "b", "c"} {
		_ = s.Save(id, []byte(id+" under way"), 1)
	}
	_, _ = s.Save("a", []byte("a over"), 0), s.Save("b", []byte("b over"), 0)
	for id, want := range map[string]string{"a": "", "b": "b over", "c": "c under way"} {
		if got, _ := s.Load(id); string(got) != want || len(vault) != 2 {
			t.Errorf("%s loads as %q, from %q", id, got, vault)
		}
	}
}
