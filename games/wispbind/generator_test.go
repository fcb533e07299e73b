package wispbind

import (
	"fmt"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
)

// sighting is one shade as a player saw it. Ticks count from the start of the stage.
type sighting struct {
	spawn        Shade
	appeared     int
	first, last  int   // tested ticks
	holds, exits []int // rotations that seat every wisp on all tested ticks, and on the last
	offsets      []int
	narrowest    int
}

// watch runs a stage under endless mercy, and knows it only by its observations.
func watch(t *testing.T, seed uint64, stage int) []*sighting {
	s := newState(seed, 0)
	s.binding = bindingOf(seed, stage)
	s.beginStage(stage)
	var seen []*sighting
	for s.phase == playing {
		s.mercy = mercyLength
		_ = s.Step(Hold)
		o, inSpan, inner := s.observation(), 0, 0
		for _, shade := range o.Shades {
			index := (shade.ID - 1) % shadesPerStage
			if index == len(seen) {
				seen = append(seen, &sighting{spawn: shade, appeared: o.Tick, offsets: append([]int{0}, o.Offsets...), narrowest: fullTurn})
			}
			if shade.R <= inner {
				t.Fatalf("seed %d: shade %d overlaps the one before", seed, shade.ID)
			}
			inner = shade.R + shade.Thick
			if shade.R <= 516 {
				inSpan++
				seen[index].tested(t, shade, o.Tick)
			}
		}
		if inSpan > 1 {
			t.Fatalf("seed %d, stage %d: two shades in their spans", seed, stage)
		}
	}
	return seen
}

func (s *sighting) tested(t *testing.T, shade Shade, tick int) {
	if s.first == 0 {
		s.first = tick
		for rotation := range 50 {
			s.holds = append(s.holds, rotation)
		}
	}
	if shade.Iris != 0 || shade.TicksToImpact != 0 || s.first != s.appeared+s.spawn.TicksToImpact {
		t.Fatalf("shade %d is tested as %+v, having appeared as %+v", shade.ID, shade, s.spawn)
	}
	s.last = tick
	s.holds = slices.DeleteFunc(s.holds, func(rotation int) bool { return !s.seats(shade, rotation) })
	for rotation := 0; rotation < 50 && shade.R+shade.Thick-shade.V < 444; rotation++ {
		if s.seats(shade, rotation) {
			s.exits = append(s.exits, rotation)
		}
	}
	for _, seam := range shade.Seams {
		s.narrowest = min(s.narrowest, seam.Width)
	}
}

// seats is the containment test as the spec words it.
func (s *sighting) seats(shade Shade, rotation int) bool {
wisps:
	for _, offset := range s.offsets {
		for _, seam := range shade.Seams {
			if (rotation*72+offset-seam.Start-34+7200)%3600 <= seam.Width-68 {
				continue wisps
			}
		}
		return false
	}
	return true
}

// unfair says how a shade breaks the guarantee, given where the wisps may be and since when.
func (s *sighting) unfair(from []int, since int) string {
	seams := s.spawn.Seams
	for i, seam := range seams {
		if next := seams[(i+1)%len(seams)]; norm(next.Start-seam.Start-1)+1-seam.Width < 250 {
			return "two seams are too close"
		}
	}
	if s.spawn.R != 784 || s.spawn.V < 4 || s.spawn.V > 8 || s.narrowest < 108 {
		return "a number is out of range"
	}
	for _, rotation := range from {
		if !slices.ContainsFunc(s.holds, func(to int) bool {
			return 5*min((to-rotation+50)%50, (rotation-to+50)%50) <= 4*(s.first-since)
		}) {
			return fmt.Sprintf("no rotation that holds is in reach of %d", rotation)
		}
	}
	return ""
}

func TestTheGuarantee(t *testing.T) {
	t.Parallel()
	seeds := 2000
	if testing.Short() {
		seeds = 100
	}
	var anywhere []int
	for rotation := range 50 {
		anywhere = append(anywhere, rotation)
	}
	for stage := 1; stage <= 30; stage++ {
		t.Run(fmt.Sprint("stage ", stage), func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(seeds) {
				seen := watch(t, seed, stage)
				expect(t, "shades in a stage", len(seen), 12)
				from, since := anywhere, seen[0].appeared
				for _, s := range seen {
					if reason := s.unfair(from, since); reason != "" {
						t.Fatalf("seed %d: %s: %+v", seed, reason, *s)
					}
					from, since = s.exits, s.last
				}
			}
		})
	}
}

func TestStageOneIsPlainAndEverythingComesByStageTwelve(t *testing.T) {
	met := map[string]int{}
	for stage := 12; stage >= 1; stage-- {
		for seed := range uint64(20) {
			for _, s := range watch(t, seed, stage) {
				for what, has := range map[string]bool{
					"speed 8": s.spawn.V == 8, "spin": s.spawn.Spin != 0, "iris": s.spawn.Iris > 0,
					"thick glass": s.spawn.Thick > 24, "a seam of 108": s.narrowest == 108,
					"a decoy": len(s.spawn.Seams) > len(s.offsets), "a shared seam": len(s.spawn.Seams) < len(s.offsets),
					"three wisps": len(s.offsets) == 3, "four wisps": len(s.offsets) == 4,
				} {
					if has {
						met[what] = stage
					}
				}
			}
		}
	}
	expect(t, "kinds of difficulty met", len(met), 9)
	for what, stage := range met {
		if stage == 1 {
			t.Errorf("stage 1 has %s", what)
		}
	}
}

func TestShadesAndOffsetsDoNotDependOnPlay(t *testing.T) {
	type spawn struct {
		tick    int
		shade   shade
		binding binding
	}
	record := func(p game.Player) (spawns []spawn) {
		s, offsets := newState(3, 13), bindingOf(3, 1)
		finish(t, s, p, func() {
			s.sparks = maxSparks
			if last := s.shadeCount - 1; last >= 0 && s.shades[last].age == 0 {
				spawns = append(spawns, spawn{s.stageTick, s.shades[last], s.binding})
			}
			if s.binding != offsets && s.breatherTicks != breatherLength && s.phase != done {
				t.Fatalf("offsets changed on tick %d, which begins no breather", s.tick)
			}
			offsets = s.binding
		})
		return spawns
	}
	careful := record(&best{})
	expect(t, "shades", len(careful), 13*12)
	expect(t, "a careless player's shades", record(spinner{}), careful)
}

type spinner struct{}

func (spinner) Choose(s game.State, _ *game.Rand) game.Action {
	if s.(*state).phase == waiting {
		return Start
	}
	return Clockwise
}
