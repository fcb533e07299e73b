package conveyor

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestEveryGeneratedLevelReplaysToAWin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		between := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "n") }
		options := GenerateOptions{
			Seed: rapid.Uint32().Draw(t, "seed"), Width: between(4, 14), Height: between(4, 14), Colors: between(2, 7),
			Style: Styles()[between(0, 3)], Difficulty: Difficulties()[between(0, 3)], Columns: between(1, 6),
			Ammo: []int{between(1, 9), between(5, 40)}, Links: float64(between(0, 2)) / 2, Rules: anyRules(t), Attempts: between(1, 4),
		}
		level, err := Generate(t.Context(), options)
		if errors.Is(err, ErrNoLevel) {
			t.Skip()
		}
		must(level, err)(t)
		end := must(Replay(level.Config, level.Solution))(t)
		if !end.Won || end.BenchPeak != level.BenchPeak || len(level.Config.Columns) != options.Columns {
			t.Fatalf("%s replays to %+v", jsonOf(level), end)
		}
		if hint := must(Play(level.Config, PlayOptions{}))(t); hint.Won && !slices.Equal(hint.Launches, level.Solution) {
			t.Fatalf("the hint wins by %v, and the solution is %v", hint.Launches, level.Solution)
		}
		if longest := mustNew(t, level.Config).longestColumn(); longest > options.deepestDeal() {
			t.Fatalf("a column of %d is deeper than the options allow for", longest)
		}
		checkAmmo(t, level.Config, options.Ammo)
	})
}

// checkAmmo wants each colour armed exactly, with at most one shooter whose count is not listed.
func checkAmmo(t failer, config Config, counts []int) {
	colors, hits := hitsByColor(config.Cells)
	odd := make([]int, len(colors))
	for _, s := range slices.Concat(config.Columns...) {
		i := slices.Index(colors, s.Color)
		hits[i] -= s.Ammo
		if !slices.Contains(counts, s.Ammo) {
			odd[i]++
		}
	}
	if count(hits, 0) < len(hits) || slices.Max(odd) > 1 {
		t.Fatalf("hits unarmed %v, odd shooters %v", hits, odd)
	}
}

// eachBand gives default-sized options for every style and difficulty, with six colours for expert.
func eachBand(visit func(name string, options GenerateOptions)) {
	for _, style := range Styles() {
		for _, difficulty := range Difficulties() {
			options := GenerateOptions{Style: style, Difficulty: difficulty}
			if difficulty == Expert {
				options.Colors = 6
			}
			visit(fmt.Sprint(style, "/", difficulty), options)
		}
	}
}

func landsInItsBand(t failer, options GenerateOptions) bool {
	end := must(Play(mustGenerate(t, options).Config, PlayOptions{}))(t)
	return end.Won && DifficultyOf(end.BenchPeak, 5) == options.Difficulty
}

func TestNineLevelsInTenLandInTheirBand(t *testing.T) {
	const seeds = 50
	eachBand(func(name string, options GenerateOptions) {
		landed := 0
		for options.Seed = range uint32(seeds) {
			if landsInItsBand(t, options) {
				landed++
			}
		}
		if landed*10 < seeds*9 {
			t.Errorf("%s: %d of %d", name, landed, seeds)
		}
	})
}

func TestBands(t *testing.T) {
	for peak, want := range []Difficulty{Easy, Easy, Medium, Medium, Hard, Expert} {
		if got := DifficultyOf(peak, 5); got != want {
			t.Errorf("a peak of %d of 5 is %s, want %s", peak, got, want)
		}
	}
	if DifficultyOf(0, 0) != Easy {
		t.Error("a bench of 0 is easy")
	}
}

func TestAMissedBandGivesTheNearestLevel(t *testing.T) {
	level := mustGenerate(t, GenerateOptions{Colors: 2, Style: Stripes, Difficulty: Expert, Attempts: 5, Rules: Rules{Bench: new(16)}})
	if level.Difficulty != Expert || level.BenchPeak < 1 || DifficultyOf(level.BenchPeak, 16) == Expert {
		t.Errorf("got %s with a peak of %d", level.Difficulty, level.BenchPeak)
	}
}

func TestLinksJoinTwoShootersOfAColour(t *testing.T) {
	for chance, wantSome := range map[float64]bool{0: false, 1: true} {
		groups := map[string][]string{}
		for _, s := range slices.Concat(mustGenerate(t, GenerateOptions{Seed: 1, Links: chance}).Config.Columns...) {
			groups[s.Link] = append(groups[s.Link], s.Color)
		}
		delete(groups, "")
		if len(groups) > 0 != wantSome {
			t.Errorf("a chance of %v gave the links %v", chance, groups)
		}
		for link, colors := range groups {
			if len(colors) != 2 || colors[0] != colors[1] {
				t.Errorf("%s joins %v", link, colors)
			}
		}
	}
}

func TestGenerateSaysWhyItCannot(t *testing.T) {
	_, err := Generate(t.Context(), GenerateOptions{Ammo: []int{999}, Rules: Rules{Bench: new(0)}})
	if !errors.Is(err, ErrNoLevel) {
		t.Errorf("a bench of 0 with large shots: got %v", err)
	}
	_, err = Generate(t.Context(), GenerateOptions{Ammo: []int{10, 0}})
	wantError(t, err, "ammo[1]: found 0, want a whole number from 1 to 999")
}

// Replays name the generator's version, so a seed may give another level only if that moves too.
func TestGeneratorVersion1(t *testing.T) {
	sum := sha256.New()
	for seed := range 48 {
		fmt.Fprint(sum, jsonOf(mustGenerate(t, GenerateOptions{
			Seed: uint32(seed), Style: Styles()[seed%4], Difficulty: Difficulties()[seed/4%3], Colors: 2 + seed%11,
			Width: 8 + seed/2, Links: float64(seed%3) / 2, Attempts: 3,
		})))
	}
	if got, want := fmt.Sprintf("%d %.8x", generatorVersion, sum.Sum(nil)), "1 daa277b67a910830"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
