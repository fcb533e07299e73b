package eval

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/playfield/playfield/internal/contest/stats"
)

func TestTheBoardSaysWhoIsBetterAndHowSureThatIs(t *testing.T) {
	// Its own scores vary so much that only a paired comparison can tell it from a rival.
	varied := func(name string, more float64) made {
		return made{name: name, score: func(seed uint64) float64 { return float64(seed%2)*80 + more }}
	}
	lucky := made{name: "b", score: func(seed uint64) float64 { return 60 * float64(min(41/seed, 1)) }}
	for _, c := range []struct {
		seeds         int
		agents        []made
		ranks         string
		verdict, next string
	}{
		{40, []made{steady("a", 50)}, "1 a", "It is better than random, and worse than best.", ""},
		{40, []made{steady("a", 150)}, "1 a", "It is better than best.", ""},
		{40, []made{steady("a", -50)}, "1 a", "It is worse than random.", ""},
		{40, []made{steady("a", 100)}, "1 a", "too few seeds to tell it from best.", "--seeds 1-160"},
		{2, []made{steady("a", 0)}, "1 a", "too few seeds to tell it from random.", "--seeds 1-8"},
		{40, []made{varied("a", 0), varied("b", 12)}, "1 b 2 a", "b is better than a. On the same seeds b leads a by 0.120;", ""},
		{2, []made{steady("a", 40), steady("b", 50)}, "1 b 2 a", "There are too few seeds to tell b from a.", "--seeds 1-8"},
		{40, []made{steady("a", 50), steady("b", 50), steady("c", 0)}, "1 a 1 b 3 c", "a and b are tied;", "--seeds 1-160"},
		{
			40, []made{steady("a", 0), steady("b", 20), steady("c", 40), steady("d", 60), steady("e", 80)},
			"1 e 2 d 3 c 4 b 5 a", "e is better than d, c and 2 others.", "",
		},
		{40, []made{steady("a", 90), steady("b", 11), steady("c", 10)}, "1 a 2 b 3 c", "too few seeds to tell b from c.", "--seeds"},
		{40, []made{steady("a", 90).on(0, 0), steady("b", 50)}, "1 b - a", "b scores 0.500", "Episodes are missing for a,"},
		{40, []made{steady("a", 90).on(0, 0)}, "- a", "Nobody can be ranked yet", "Episodes are missing for a,"},
		{40, []made{steady("a", 90).on(1, 20), steady("b", 9).on(21, 40)}, "1 a 2 b", "a cannot be compared with b", "a and b"},
		{80, []made{steady("a", 40).on(1, 40), lucky}, "1 a 2 b", "a has the highest score, but is worse than b", "missing"},
	} {
		f := madeFolder(t, "classic", c.seeds, c.agents...)
		board := f.Board(f.Results())
		var ranks []string
		for _, s := range board.Standings {
			ranks = append(ranks, s.RankWords(), s.Agent)
		}
		advice := strings.Join(board.Advice, " ")
		rightAdvice := strings.Contains(advice, c.next) && (advice == "") == (c.next == "")
		if strings.Join(ranks, " ") != c.ranks || !strings.Contains(board.Verdict, c.verdict) || !rightAdvice {
			t.Errorf("want %q, %q and %q; got %v\n%s\n%s", c.ranks, c.verdict, c.next, ranks, board.Verdict, advice)
		}
	}
}

func TestSecretSeedsAreAddedToByTheirOwnFlag(t *testing.T) {
	f := madeFolder(t, "classic", 2, steady("a", 0))
	f.Secret = true
	if advice := fmt.Sprint(f.Board(f.Results()).Advice); !strings.Contains(advice, "--secret-seeds 8") {
		t.Error(advice)
	}
}

func TestAComparisonIsTheBootstrapOfItsDifferences(t *testing.T) {
	agents := crowd(5)
	agents[1], agents[2], agents[3] = agents[1].on(1, 8), agents[2].on(5, 12), agents[3].on(1, 8)
	for _, suite := range []string{"classic", "quick"} {
		f := madeFolder(t, suite, 12, agents...)
		var row []Result
		for _, r := range f.Results().Results { // and a second game, with other gaps
			second := slices.Clone(r.scaled[0])
			second[0], second[6] = math.NaN(), second[6]*3
			r.scaled = append(r.scaled, second)
			row = append(row, r)
		}
		comparisons := f.compare(row)
		for _, c := range comparisons {
			a, b := row[c.A[1]-'0'].scaled, row[c.B[1]-'0'].scaled
			differences := [][]float64{floats.SubTo(make([]float64, 12), a[0], b[0]), floats.SubTo(make([]float64, 12), a[1], b[1])}
			want := stats.Bootstrap(f.sample(differences), -1, 1)
			if !floats.EqualApprox([]float64{c.Difference, c.Low, c.High}, []float64{want.Value, want.Low, want.High}, 2e-9) {
				t.Errorf("%s: got %+v, want %+v", suite, c, want)
			}
		}
		if len(comparisons) != 10 {
			t.Errorf("%s: %d pairs", suite, len(comparisons))
		}
	}
}
