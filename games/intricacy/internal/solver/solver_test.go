package solver_test

import (
	"context"
	"flag"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
	"github.com/playfield/playfield/games/intricacy/internal/search"
	"github.com/playfield/playfield/games/intricacy/internal/solver"
)

var mostStates = flag.Int("states", 50_000, "solve the published locks whose proofs take up to this many states")

// The recorded searches tried moves in the same order, so even their counts of states must agree.
func TestPublishedProofsAreReproduced(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(locktest.Text(t, locktest.Shared(t, "solutions.tsv"))), "\n")
	for _, row := range rows[1:] {
		columns := strings.Split(row, "\t")
		name, length, proved := columns[0], columns[1], columns[2] != "no"
		states, _ := strconv.Atoi(columns[4])
		if !proved || states > *mostStates {
			continue
		}
		l := locktest.Published(t, name)
		r := solver.Solve(t.Context(), l, l.Start, solver.Budget{Memory: 1 << 30, Cores: 2})
		got := strconv.Itoa(len(r.Moves))
		if r.Status == search.Exhausted {
			got = "none"
		} else if _, ok := physics.New(l).Opens(r.Moves); !ok || !r.Shortest {
			t.Errorf("%s: %+v is not a proved solution", name, r)
		}
		if got != length || r.States != states {
			t.Errorf("%s: got %s after %d states, want %s after %d", name, got, r.States, length, states)
		}
	}
}

func TestAProvedAnswerIsTheSameOnAnyNumberOfCores(t *testing.T) {
	for _, text := range []string{locktest.BuiltIn(t, "hard-2"), strings.Replace(locktest.BuiltIn(t, "roll"), "With: rolling\n", "", 1)} {
		l := locktest.Read(t, text)
		want := solver.Solve(t.Context(), l, l.Start, solver.Budget{Memory: 1 << 30, Cores: 1})
		if !want.Shortest && want.Status != search.Exhausted {
			t.Fatalf("%+v is not proved", want)
		}
		for _, cores := range []int{2, 7} {
			if got := solver.Solve(t.Context(), l, l.Start, solver.Budget{Memory: 16 << 20, Cores: cores}); !reflect.DeepEqual(got, want) {
				t.Errorf("%d cores give %+v, and one gives %+v", cores, got, want)
			}
		}
	}
}

// roomy is an open room full of balls, which make very many states. Its bolt is fixed, or is sprung
// and held by a catch.
func roomy(t *testing.T, spring string) *lock.Lock {
	text := locktest.Framed("", "O O", "", "#"+spring+"%%", "    o-%", " O  / ", "    O  O", "  O", " O  O")
	return locktest.Read(t, strings.Replace(text, "% %     \"", "% % % % \"", 1))
}

func TestWhenMemoryRunsOutTheGuidedSearchTakesOver(t *testing.T) {
	l, stages := roomy(t, "SSSS"), map[string]bool{}
	progress := func(stage string, _, _ int) { stages[stage] = true }
	r := solver.Solve(t.Context(), l, l.Start, solver.Budget{Memory: 4 << 20, Cores: 1, Progress: progress})
	if _, ok := physics.New(l).Opens(r.Moves); !ok || r.Shortest || r.AtLeast > len(r.Moves) || len(stages) != 3 {
		t.Errorf("got %+v after the stages %v, want an unproved solution after all three", r, stages)
	}
}

func TestABudgetThatRunsOutProvesNothing(t *testing.T) {
	l := roomy(t, "    ")
	short, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	for _, r := range []solver.Result{
		solver.Solve(short, l, l.Start, solver.Budget{Memory: 1 << 30, Cores: 2}),
		solver.Solve(t.Context(), l, l.Start, solver.Budget{Memory: 4 << 20, Cores: 2}),
	} {
		if r.Status != search.Unfinished || r.Shortest || r.Moves != nil || r.States == 0 || r.AtLeast == 0 {
			t.Errorf("got %+v, want an unfinished search", r)
		}
	}
}
