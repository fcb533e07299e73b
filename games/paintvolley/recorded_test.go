package paintvolley

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
)

// recording is a game played by the original engine, with a letter for each action.
type recording struct {
	Name        string
	Rules       string
	Players     int
	Seed        *big.Int
	Actions     []string
	Checkpoints []checkpoint
	FinalScores []int `json:"final_scores"`
}

type checkpoint struct {
	Tick    int
	Players []recordedPlayer
	Balls   []Ball
	Scores  []int
	Grid    []string
}

type recordedPlayer struct {
	X, Lift, VY       float64
	Resting, Carrying bool
}

func checkpointOf(s *state) checkpoint {
	c := checkpoint{Tick: s.ticks, Balls: s.balls}
	for seat, p := range s.players {
		c.Players = append(c.Players, recordedPlayer{p.x, p.lift, p.vy, p.resting, p.carrying})
		c.Scores = append(c.Scores, s.Score(seat))
	}
	for _, row := range s.tiles {
		var line strings.Builder
		for _, owner := range row {
			line.WriteString(strings.Replace(strconv.FormatInt(int64(owner), 36), "-1", ".", 1))
		}
		c.Grid = append(c.Grid, line.String())
	}
	return c
}

func TestASampleOfTheOriginalsGamesMatchesToTheBit(t *testing.T) {
	matchRecordings(t, "testdata/physics.jsonl.gz")
}

func TestAllOfTheOriginalsGamesMatchToTheBit(t *testing.T) {
	const path = "../../../shared/paintvolley/physics.jsonl.gz"
	if _, err := os.Stat(path); err != nil {
		t.Skip("the full set of recordings is not beside this checkout")
	}
	matchRecordings(t, path)
}

func matchRecordings(t *testing.T, path string) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for decoder := json.NewDecoder(text); decoder.More() || count == 0; count++ {
		var r recording
		if err := decoder.Decode(&r); err != nil {
			t.Fatal(err)
		}
		t.Run(r.Name, r.match)
	}
	t.Logf("%d games", count)
}

func (r recording) match(t *testing.T) {
	started, err := Start(r.Seed, fmt.Appendf(nil, `{"players": %d, "rules": %q}`, r.Players, r.Rules))
	if err != nil {
		t.Fatal(err)
	}
	s := started.(*state)
	for _, want := range r.Checkpoints {
		for s.ticks < want.Tick {
			if err := s.Step(game.Action(strings.IndexByte(".lrJLR", r.Actions[s.turn][s.ticks]))); err != nil {
				t.Fatal(err)
			}
		}
		// Printed floats differ whenever their bits do, the sign of zero included.
		if got, want := fmt.Sprintf("%+v", checkpointOf(s)), fmt.Sprintf("%+v", want); got != want {
			t.Fatalf("\n got %s\nwant %s", got, want)
		}
		// Going on from a snapshot shows that it loses nothing, tied catches included.
		resumed, err := load(s.Snapshot(nil))
		if err != nil {
			t.Fatal(err)
		}
		s = resumed.(*state)
	}
	if scores := checkpointOf(s).Scores; !s.Over() || !slices.Equal(scores, r.FinalScores) {
		t.Errorf("over: %v, with scores %v; want %v", s.Over(), scores, r.FinalScores)
	}
}
