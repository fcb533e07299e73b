package game

import (
	"errors"
	"slices"
	"testing"
)

// stepLog is a game of two seats that writes down its steps. It refuses action 9, and action 8 after its third step.
type stepLog struct {
	State
	steps        []Action
	last, cutOff int
}

func (l *stepLog) Shape() Shape            { return Shape{Seats: 2} }
func (l *stepLog) Turn() int               { return len(l.steps) % 2 }
func (l *stepLog) Over() bool              { return len(l.steps) == l.last }
func (l *stepLog) CutOff(actions int) bool { return actions >= l.cutOff }

func (l *stepLog) Step(a Action) error {
	if a == 9 || a == 8 && len(l.steps) >= 3 {
		return UnknownAction
	}
	l.steps = append(l.steps, a)
	return nil
}

func TestRepeatsLetOtherSeatsActInBetween(t *testing.T) {
	for name, c := range map[string]struct {
		moves []Move
		want  []Action
	}{
		"one seat repeats":            {[]Move{{1, 3}, {2, 1}, {3, 1}}, []Action{1, 2, 1, 3, 1}},
		"both repeat":                 {[]Move{{1, 2}, {2, 3}, {3, 1}}, []Action{1, 2, 1, 2, 3, 2}},
		"the game ends in a repeat":   {[]Move{{1, 90}, {2, 90}}, []Action{1, 2, 1, 2, 1, 2, 1, 2}},
		"a refusal ends the repeat":   {[]Move{{8, 90}, {2, 2}, {3, 1}, {4, 1}}, []Action{8, 2, 8, 2, 3, 4}},
		"a refused move owes nothing": {[]Move{{9, 5}, {1, 1}, {2, 1}}, []Action{1, 2}},
	} {
		l := &stepLog{last: 8, cutOff: 99}
		run := Run{State: l}
		for _, m := range c.moves {
			if err := run.Apply(m); (err != nil) != (m.Action == 9) {
				t.Errorf("%s: %v gave %v", name, m, err)
			}
		}
		if !slices.Equal(l.steps, c.want) || run.Steps != len(c.want) {
			t.Errorf("%s: took %v, counted as %d; want %v", name, l.steps, run.Steps, c.want)
		}
	}
}

func TestTheCutOffCountsMovesAndIsApartFromAnEnding(t *testing.T) {
	for last, truncated := range map[int]bool{6: false, 7: true} {
		run := Run{State: &stepLog{last: last, cutOff: 2}}
		if err := errors.Join(run.Apply(Move{1, 3}), run.Apply(Move{2, 3})); err != nil {
			t.Fatal(err)
		}
		if !run.Over() || run.Truncated() != truncated || len(run.LegalActions()) != 0 {
			t.Errorf("a game of %d steps: over %v, truncated %v", last, run.Over(), run.Truncated())
		}
		if err := run.Apply(Move{1, 1}); truncated && !errors.Is(err, GameOver) {
			t.Error("a run that was cut off took another move")
		}
	}
}
