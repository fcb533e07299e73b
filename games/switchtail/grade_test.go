package switchtail

import (
	"testing"
)

func TestGradesRiseThroughThePars(t *testing.T) {
	for i, p := range pars {
		third := (p.best - p.greedy) / 3
		below := "botched"
		for j, score := range []int{p.random, p.greedy, p.greedy + third, p.greedy + 2*third, p.best} {
			want := []string{"poor", "fair", "good", "excellent", "masterly"}[j]
			if grade(i+1, score-1) != below || grade(i+1, score) != want {
				t.Errorf("rank %d: %d is %s and one less is %s", i+1, score, grade(i+1, score), grade(i+1, score-1))
			}
			below = want
		}
	}
}
