package gametest

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

// future is how many steps two states must agree for.
const future = 40

// view is all that the seats can see of a state.
type view struct {
	Turn         int
	Over         bool
	Legal        []game.Action
	Scores       []int
	Observations []string
	Texts        []string
	Features     [][]float32
}

func visible(state game.State) view {
	v := view{Turn: state.Turn(), Over: state.Over(), Legal: state.Legal(nil)}
	for seat := range state.Shape().Seats {
		features := slices.Repeat([]float32{math.MaxFloat32}, state.Shape().Features)
		state.Features(seat, features)
		v.Scores = append(v.Scores, state.Score(seat))
		v.Observations = append(v.Observations, string(wire.Marshal(state.Observe(seat))))
		v.Texts = append(v.Texts, state.Text(seat))
		v.Features = append(v.Features, features)
	}
	return v
}

// record is all of a state.
type record struct {
	Fingerprint []int64
	View        view
	Snapshot    []byte
}

func whole(state game.State) record {
	return record{state.Fingerprint(nil), visible(state), state.Snapshot(nil)}
}

// probe runs every check that is about one state, and leaves it as it was.
func (s *suite) probe(t *testing.T, state game.State) {
	before := whole(state)
	s.checkView(t, before.View)
	s.checkActions(t, state, before)
	checkBatches(t, state)
	checkClones(t, state, before)
	checkAllocations(t, state)

	resumed, err := s.game.Load(before.Snapshot)
	if err != nil {
		t.Fatalf("loading a snapshot: %v", err)
	}
	same(t, "a snapshot resumes exactly", before, whole(resumed))
	later := whole(wander(t, state.Clone(nil), future))
	same(t, "a snapshot has the same future", later, whole(wander(t, resumed, future)))

	twin := redrawn(state, 0)
	same(t, "redrawing what is hidden changes no observation", before.View, visible(twin))
	wander(t, twin, future)
	same(t, "a state is independent of its clones", before, whole(state))
}

func (s *suite) checkView(t *testing.T, v view) {
	same(t, "there is a legal action until the game is over", v.Over, len(v.Legal) == 0)
	for seat, observation := range v.Observations {
		fits(t, s.schemas.observation, []byte(observation))
		if v.Texts[seat] == "" {
			t.Fatal("the text picture is empty")
		}
		for i, x := range v.Features[seat] {
			if inRange := -1 <= x && x <= 1; !inRange {
				t.Fatalf("feature %d is %v: not written, or outside -1 … 1", i, x)
			}
		}
	}
}

func (s *suite) checkActions(t *testing.T, state game.State, before record) {
	var accepted []game.Action
	var trial game.State
	for a := game.Action(-1); int(a) <= state.Shape().Actions; a++ {
		trial = state.Clone(trial)
		err := trial.Step(a)
		if err == nil {
			accepted = append(accepted, a)
			continue
		}
		if _, ok := errors.AsType[game.Refusal](err); !ok {
			t.Fatalf("action %d: %v is not a Refusal", a, err)
		}
		same(t, "a refusal changes nothing", before.Snapshot, trial.Snapshot(nil))
	}
	same(t, "legal actions are those that a step accepts", before.View.Legal, accepted)

	for _, a := range accepted {
		move := game.Move{Action: a, Count: 1}
		action := state.FormatMove(move)
		fits(t, s.schemas.action, action)
		parsed, err := state.ParseMove(action)
		if err != nil || parsed != move || a < 0 || int(a) >= state.Shape().Actions {
			t.Fatalf("action %d, written %s, reads back as %+v, %v", a, action, parsed, err)
		}
	}
}

// checkBatches repeats each action that can be repeated, while other seats take their first.
func checkBatches(t *testing.T, state game.State) {
	const count = 7
	seat := state.Turn()
	for _, a := range state.Legal(nil) {
		move, err := state.ParseMove(state.FormatMove(game.Move{Action: a, Count: count}))
		if err != nil || move.Count != count {
			continue
		}
		batch := game.Run{State: state.Clone(nil)}
		err = batch.Apply(move)
		for err == nil && !batch.Over() && batch.State.Turn() != seat {
			err = batch.Apply(game.Move{Action: batch.State.Legal(nil)[0], Count: 1})
		}
		same(t, "a batch of a legal action is accepted", nil, err)

		singles := state.Clone(nil)
		for range count {
			if err := singles.Step(a); err != nil {
				break
			}
			for !singles.Over() && singles.Turn() != seat {
				step(t, singles, singles.Legal(nil)[0])
			}
		}
		same(t, "a batch equals its single steps", singles.Snapshot(nil), batch.State.Snapshot(nil))
	}
}

func checkClones(t *testing.T, state game.State, before record) {
	parent := state.Clone(nil)
	child, observation := parent.Clone(nil), parent.Observe(0)
	after := whole(wander(t, parent, future))
	same(t, "a clone is independent of its parent", before, whole(child))
	same(t, "an observation is independent of later play", before.View.Observations[0], string(wire.Marshal(observation)))
	same(t, "a clone has the same future", after, whole(wander(t, child, future)))

	reused := state.Clone(child)
	same(t, "a clone into a used state is whole", before, whole(reused))
	same(t, "a clone into a used state has the same future", after, whole(wander(t, reused, future)))
}

func checkAllocations(t *testing.T, state game.State) {
	trial, legal, features := state.Clone(nil), state.Legal(nil), make([]float32, state.Shape().Features)
	allocations := testing.AllocsPerRun(3, func() {
		for _, a := range state.Legal(legal[:0]) {
			trial = state.Clone(trial)
			_ = trial.Step(a) // checkActions has shown that it is accepted
		}
		state.Features(0, features)
	})
	same(t, "the fast side does not allocate", 0, allocations)
}
