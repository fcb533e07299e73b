package gametest

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

// This file checks that Redraw replaces what is hidden. The check that players do not peek relies on that.
//
// Not all that an observation leaves out is hidden: a count of moves, say, is known from the past, and Redraw may
// keep it. So the checks work on twins: two states that have looked the same to every seat for as long as they have
// differed. No seat can know which twin it is in, so what sets them apart is hidden.

const (
	seedsCompared = 12
	wordBytes     = 4    // of a snapshot, copied from one start to another at a time
	bytesSearched = 1024 // at each end of a snapshot
	mostTwins     = 8    // of a start, found in each of the two ways
	redraws       = 32   // of one state, which must not all be equal

	walks, walkSteps = 4, 2000 // in search of a visible difference between two states
)

// checkHiddenAtStart finds twins of a game's start with no help from Redraw, and so catches one that does nothing.
func (s *suite) checkHiddenAtStart(t *testing.T, options string) {
	rng := game.NewRand(0, "seeds")
	starts := make([]game.State, seedsCompared)
	for i := range starts {
		starts[i] = start(t, s.game, game.Setup{Seed: rng.Uint64() & game.MaxSeed, Options: []byte(options)})
	}
	pairs := slices.Concat(twinsBySeed(starts), s.twinsBySnapshot(starts))
	for _, pair := range pairs {
		pair.checkRedraw(t)
	}
	for _, pair := range pairs {
		if !identical(pair.a, pair.b) && pair.diverge(t) {
			checkRedrawVaries(t, pair.a)
			return
		}
	}
}

// twins are two states that no seat can tell apart. Their methods leave them as they are.
type twins struct{ a, b game.State }

// twinsBySeed pairs the starts that look the same although their seeds differ.
func twinsBySeed(starts []game.State) []twins {
	var pairs []twins
	for i, state := range starts {
		j := slices.IndexFunc(starts[:i], func(other game.State) bool { return lookAlike(state, other) })
		if j >= 0 && len(pairs) < mostTwins {
			pairs = append(pairs, twins{starts[j], state})
		}
	}
	return pairs
}

// twinsBySnapshot serves games in which every seed looks different. It gives the first start a word of the second's
// snapshot, and keeps the result if it loads and looks as before. It copies only words that look random, which leaves
// out counters and small numbers worked out from what is in sight.
func (s *suite) twinsBySnapshot(starts []game.State) []twins {
	snapshots := make([][]byte, len(starts))
	shortest := math.MaxInt
	for i, state := range starts {
		snapshots[i] = state.Snapshot(nil)
		shortest = min(shortest, len(snapshots[i]))
	}
	var pairs []twins
	// Where snapshots differ in length, the fields near either end still line up.
	for offset := 0; offset+wordBytes <= min(shortest, bytesSearched) && len(pairs) < mostTwins; offset++ {
		fromStart := func(snapshot []byte) []byte { return snapshot[offset:][:wordBytes] }
		fromEnd := func(snapshot []byte) []byte { return snapshot[len(snapshot)-offset-wordBytes:][:wordBytes] }
		for _, word := range []func([]byte) []byte{fromStart, fromEnd} {
			if !looksRandom(snapshots, word) {
				continue
			}
			mixed := slices.Clone(snapshots[0])
			copy(word(mixed), word(snapshots[1]))
			if twin, err := s.game.Load(mixed); err == nil && lookAlike(starts[0], twin) {
				pairs = append(pairs, twins{starts[0], twin})
			}
		}
	}
	return pairs
}

// looksRandom reports that a word is different in every snapshot, and that in the first it has no zero byte, as a
// small number would.
func looksRandom(snapshots [][]byte, word func(snapshot []byte) []byte) bool {
	values := map[string]bool{}
	for _, snapshot := range snapshots {
		values[string(word(snapshot))] = true
	}
	return len(values) == len(snapshots) && !slices.Contains(word(snapshots[0]), 0)
}

// checkRedraw requires that redrawing both twins with the same draws leaves no difference that play can show. One that
// it cannot show, such as a seed that is no longer used, may stay. States that have ceased to look alike pass.
func (p twins) checkRedraw(t *testing.T) {
	after := twins{redrawn(p.a, 0), redrawn(p.b, 0)}
	if !identical(after.a, after.b) && lookAlike(p.a, p.b) && after.diverge(t) {
		t.Fatalf("broken: Redraw replaces all that is hidden\n"+
			"two states that look the same to every seat still play differently after the same redraw\n%.1000x\n%.1000x",
			after.a.Snapshot(nil), after.b.Snapshot(nil))
	}
}

// diverge reports that some random actions, taken in both twins, led to a difference that a seat can see.
func (p twins) diverge(t *testing.T) bool {
	var legal, other []game.Action
	for walk := range walks {
		a, b, rng := p.a.Clone(nil), p.b.Clone(nil), game.NewRand(0, "diverge", walk)
		for steps := 1; steps <= walkSteps && !a.Over(); steps++ {
			legal, other = a.Legal(legal[:0]), b.Legal(other[:0])
			if !slices.Equal(legal, other) {
				return true
			}
			action := legal[rng.IntN(len(legal))]
			step(t, a, action)
			step(t, b, action)
			if powerOfTwo := steps&(steps-1) == 0; powerOfTwo && !lookAlike(a, b) {
				return true
			}
		}
		if !lookAlike(a, b) {
			return true
		}
	}
	return false
}

// checkRedrawVaries is for a state that is known to hide something. It catches a Redraw that sets a constant.
func checkRedrawVaries(t *testing.T, state game.State) {
	first := redrawn(state, 0)
	for stream := 1; stream < redraws; stream++ {
		if !identical(first, redrawn(state, stream)) {
			return
		}
	}
	t.Fatalf("broken: Redraw draws from its rng\nthe game hides something, yet %d redraws all gave one state", redraws)
}

// redrawn is a clone that has been redrawn from the numbered stream.
func redrawn(state game.State, stream int) game.State {
	clone, rng := state.Clone(nil), game.NewRand(0, "redraw", stream)
	clone.Redraw(&rng)
	return clone
}

func identical(a, b game.State) bool { return bytes.Equal(a.Snapshot(nil), b.Snapshot(nil)) }

// lookAlike reports that two states have the same [view]. Most that do not are told apart by one observation.
func lookAlike(a, b game.State) bool {
	return bytes.Equal(wire.Marshal(a.Observe(0)), wire.Marshal(b.Observe(0))) &&
		reflect.DeepEqual(visible(a), visible(b))
}
