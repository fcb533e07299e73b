package intricacy

import (
	"errors"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/generate"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
)

func TestTheGradedSetKeepsToItsBandsAndSizes(t *testing.T) {
	for _, grade := range generate.Grades() {
		for seed := range uint64(4) {
			l, err := standIn(seed, grade.Name)
			if err != nil {
				t.Fatal(err)
			}
			if n := len(l.Solution()); n < grade.Least || n > grade.Most || l.file.Lock.Size != grade.Size {
				t.Errorf("%s has size %d and takes %d moves", l.Title(), l.file.Lock.Size, n)
			}
		}
	}
}

// A search for the seed that runs out of work would take too long, so the work is cut instead.
func TestABuiltInLockStandsInOnlyAtTheUsualSize(t *testing.T) {
	order := generate.Order{Seed: 6, Grade: generate.Grades()[2], Size: 7, Work: 10}
	if l, err := fulfil(t.Context(), order); err != nil || l.String() != locktest.BuiltIn(t, "hard-3") {
		t.Errorf("got %v, %v", l, err)
	}
	order.Size = 4
	if _, err := fulfil(t.Context(), order); !errors.Is(err, ErrNoLock) {
		t.Errorf("at another size, got %v", err)
	}
	order.Size, order.With.Gaps = 7, true
	if _, err := fulfil(t.Context(), order); !errors.Is(err, ErrNoLock) {
		t.Errorf("with an extra rule, got %v", err)
	}
}

func TestTheOptionWithGivesTheGeneratorsLock(t *testing.T) {
	for option, with := range map[string][]string{`[]`: nil, `["gaps", "tracks", "gaps"]`: {"tracks", "gaps"}} {
		want, err := Generate(t.Context(), 7, "easy", 0)
		if with != nil {
			want, err = GenerateWith(t.Context(), 7, "easy", 0, with)
		}
		if err != nil {
			t.Fatal(err)
		}
		s, err := start(t.Context(), game.Setup{Seed: 7, Options: []byte(`{"with": ` + option + `}`)})
		if err != nil {
			t.Fatal(err)
		}
		if seen := s.Observe(0).(Observation); seen.Picture != want.Begin().Picture() || !slices.Equal(seen.With, with) {
			t.Errorf("%s gives\n%swant\n%s", option, seen.Picture, want)
		}
		if score := finish(t, s, &best{}).State.Score(0); score != 1000-len(want.Solution()) || s.Shape().Features != 940 {
			t.Errorf("%s: best scores %d, and there are %d features", option, score, s.Shape().Features)
		}
	}
}
