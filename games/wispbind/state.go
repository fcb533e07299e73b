package wispbind

import "github.com/playfield/playfield/game"

type phase int8

const (
	waiting phase = iota
	playing
	breather
	done
)

func (p phase) String() string { return [...]string{"waiting", "playing", "breather", "done"}[p] }

const (
	maxShades = 4 // in sight at once

	// In actions. An endless run needs a cut-off, since a careful player never dies.
	defaultCutOff = 20_000
	maxCutOff     = 2_000_000 // the most that a replay holds
)

// state holds no pointer, so a copy is a clone.
type state struct {
	lastStage int // 0 for an endless run
	cutOff    int // actions, of an endless run; 0 for no limit

	phase         phase
	tick          int
	stage         int
	stageTick     int // ticks since the stage began
	theta         int // AU, a multiple of turnStep
	binding       binding
	sparks        int
	sparkSpent    bool // in this stage
	chain         int
	score         int
	mercy         int // ticks
	breatherTicks int
	shadesLeft    int // of the stage, whether they have appeared or not
	shadeCount    int
	shades        [maxShades]shade // innermost first
	looks         [maxShades]look  // which follow from them

	// Hidden from the player.
	seed   uint64
	newest passage // of the last shade to appear
	next   arrival // meaningful while one is pending
}

func newState(seed uint64, lastStage int) *state {
	return &state{
		seed: seed, lastStage: lastStage, cutOff: defaultCutOff,
		stage: 1, binding: bindingOf(seed, 1), sparks: maxSparks, shadesLeft: shadesPerStage,
	}
}

func (s *state) Shape() game.Shape {
	return game.Shape{Seats: 1, Actions: int(actionCount), Features: featureCount}
}

func (s *state) Turn() int     { return 0 }
func (s *state) Over() bool    { return s.phase == done }
func (s *state) Score(int) int { return s.score }

func (s *state) CutOff(actions int) bool {
	return s.lastStage == 0 && s.cutOff > 0 && actions >= s.cutOff
}

// MostActions bounds the actions of a run that has an end and has not started, or is 0 for an endless one.
func (s *state) MostActions() int {
	if s.lastStage == 0 {
		return 0
	}
	actions := 1 + (s.lastStage-s.stage)*breatherLength
	for stage := s.stage; stage <= s.lastStage; stage++ {
		b := bindingOf(s.seed, stage)
		var after passage
		for range shadesPerStage {
			after = generate(s.seed, stage, &b, after).passage
		}
		actions += after.lastTick + 1
	}
	return actions
}

func (s *state) Legal(dst []game.Action) []game.Action {
	for a, legal := range &masks[s.phase] {
		if legal != 0 {
			dst = append(dst, game.Action(a))
		}
	}
	return dst
}

// Glance answers all of a batch's questions in one call.
func (s *state) Glance(mask []int8, actions int) (score int, over, cutOff bool) {
	*(*[actionCount]int8)(mask) = masks[s.phase]
	return s.score, s.Over(), s.CutOff(actions)
}

// masks has a 1 for each action that a phase allows. It is never written to.
var masks = func() (t [done + 1][actionCount]int8) {
	for p := range t {
		for a := range actionCount {
			if s := (state{phase: phase(p)}); s.refusal(a) == nil {
				t[p][a] = 1
			}
		}
	}
	return t
}()

func (s *state) Clone(into game.State) game.State {
	clone, ok := into.(*state)
	if !ok {
		clone = new(state)
	}
	*clone = *s
	return clone
}

func (s *state) Redraw(rng *game.Rand) {
	s.seed = rng.Uint64()
	s.prepareNext()
	if late := s.stageTick + 1 - s.next.due; late > 0 && s.pending() {
		s.next.due += late
		s.next.passage.lastTick += late
	}
}
