package intricacy

import (
	"errors"
	"testing"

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
}
