package rating

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var known = []float64{1200, 1380, 1500, 1520, 1600, 1800} // they average 1500

func simulate(r *rand.Rand, matchesPerPair int) (matches []Match) {
	for b := range known {
		for a := range b {
			for range matchesPerPair {
				m := Match{A: a, B: b}
				for range 2 {
					if r.Float64() < 1/(1+math.Pow(10, (known[b]-known[a])/400)) {
						m.PointsA++
					} else {
						m.PointsB++
					}
				}
				matches = append(matches, m)
			}
		}
	}
	return matches
}

func TestKnownStrengthsAreRecovered(t *testing.T) {
	for i, got := range Fit(len(known), simulate(rand.New(rand.NewPCG(1, 1)), 3000)) {
		if math.Abs(got-known[i]) > 8 {
			t.Errorf("player %d: got %.1f, want %v", i, got, known[i])
		}
	}
}

func TestIntervalsCoverKnownStrengths(t *testing.T) {
	const contests = 25
	r, covered := rand.New(rand.NewPCG(2, 2)), 0
	for seed := range uint64(contests) {
		for i, e := range Rate(len(known), simulate(r, 10), seed) {
			if e.Low <= known[i] && known[i] <= e.High && e.High-e.Low < 250 {
				covered++
			}
		}
	}
	if share := float64(covered) / float64(contests*len(known)); share < 0.9 || share > 0.99 {
		t.Errorf("%.3f of the intervals hold the truth", share)
	}
}

func TestApproximateIntervalsCoverKnownStrengthsAndAreAsWideAsTheBootstraps(t *testing.T) {
	const contests = 200
	r, covered := rand.New(rand.NewPCG(3, 3)), 0
	for range contests {
		for i, e := range Approximate(len(known), simulate(r, 2)) {
			if e.Low <= known[i] && known[i] <= e.High {
				covered++
			}
		}
	}
	if share := float64(covered) / float64(contests*len(known)); share < 0.93 || share > 0.98 {
		t.Errorf("%.3f of the intervals hold the truth", share)
	}
	matches := simulate(r, 40)
	quick := Approximate(len(known), matches)
	for i, e := range Rate(len(known), matches, 1) {
		if ratio := (quick[i].High - quick[i].Low) / (e.High - e.Low); quick[i].Value != e.Value || ratio < 0.85 || ratio > 1.15 {
			t.Errorf("player %d: got %v, and the bootstrap %v", i, quick[i], e)
		}
	}
}

func TestOrderDoesNotMatter(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	matches := simulate(r, 2)
	want := Rate(len(known), matches, 1)
	r.Shuffle(len(matches), func(i, j int) { matches[i], matches[j] = matches[j], matches[i] })
	matches[0] = Match{matches[0].B, matches[0].A, matches[0].PointsB, matches[0].PointsA}
	if got := Rate(len(known), matches, 1); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnUnbeatenPlayerIsFiniteAndOneWhoNeverPlayedIsInTheMiddle(t *testing.T) {
	e := Rate(3, slices.Repeat([]Match{{0, 1, 2, 0}}, 50), 1)
	if top := e[0]; top.Value < 1800 || top.Value > 2500 || top.Low >= top.Value || top.High > 9999 || math.Abs(e[2].Value-1500) > 0.1 {
		t.Errorf("got %+v", e)
	}
}
