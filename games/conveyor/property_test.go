package conveyor

import (
	"encoding/json"
	"flag"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// TestMain fixes the properties' seed. The flags -rapid.seed and -rapid.checks explore further.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func TestAnyCutOfTimeGivesTheSameEvents(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := anyPosition(t)
		cut, stepped := whole.Clone(), whole.Clone()
		pieces := rapid.SliceOfN(rapid.IntRange(0, 250), 1, 40).Draw(t, "milliseconds")
		got, total := []Event{}, 0
		for _, piece := range pieces {
			got, total = append(got, must(cut.Advance(float64(piece)/1000))(t)...), total+piece
		}
		want := must(whole.Advance(float64(total) / 1000))(t)
		wantJSON(t, got, jsonOf(want))

		got = []Event{}
		for stepped.tick < whole.tick {
			got = append(got, stepped.Tick()...)
		}
		wantJSON(t, got, jsonOf(want))
		if gap := cut.carry - whole.carry; max(gap, -gap) > 1e-9 {
			t.Fatalf("the carries are %v and %v", cut.carry, whole.carry)
		}
		cut.carry, stepped.carry = whole.carry, whole.carry
		wantJSON(t, cut.State(), jsonOf(whole.State()))
		wantJSON(t, stepped.State(), jsonOf(whole.State()))
	})
}

func TestSavingAndRestoringAtAnyStepChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plain := mustNew(t, anyConfig(t))
		saved := plain.Clone()
		for range rapid.IntRange(1, 25).Draw(t, "actions") {
			action := anyAction(t, plain)
			wantJSON(t, action(saved), jsonOf(action(plain)))
			var state State
			if err := json.Unmarshal([]byte(jsonOf(saved.State())), &state); err != nil {
				t.Fatalf("%v", err)
			}
			saved = mustNew(t, plain.Config())
			if err := saved.Restore(state); err != nil {
				t.Fatalf("%v", err)
			}
			wantJSON(t, saved.State(), jsonOf(plain.State()))
		}
	})
}

func TestALapIsALoneRidersRealLap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyPosition(t)
		s.Settle()
		for _, choice := range s.Available() {
			if !choice.OK || len(choice.Group) > 1 {
				continue
			}
			before := jsonOf(s.State())
			lap, _ := s.Lap(choice.ID)
			wantJSON(t, s.State(), before)

			rider, ridden := s.Clone(), Lap{Cells: []Position{}}
			rider.Launch(choice.ID)
			quick := rider.Clone()
			for rider.Busy() > 0 && rider.Status() == Playing {
				for _, e := range rider.Tick() {
					ridden.Spent = ridden.Spent || e.Type == EventSpent
					if e.Type == EventShot {
						ridden.Hits, ridden.Cells = ridden.Hits+1, append(ridden.Cells, Position{e.X, e.Y})
					}
				}
			}
			wantJSON(t, lap, jsonOf(ridden))
			quick.settle()
			wantJSON(t, quick.State(), jsonOf(rider.State()))
		}
	})
}

// naiveStep is one step as the rules word it, on a State, with no table and no shortcut.
func naiveStep(config Config, track Track, s *State, steps map[string]int) {
	rules, colors := config.WithDefaults(), map[string]string{}
	for _, shooter := range slices.Concat(config.Columns...) {
		colors[shooter.ID] = shooter.Color
	}
	s.Tick++
	if len(s.Staging) > 0 && (len(s.Belt) == 0 || s.Belt[len(s.Belt)-1].Pos >= rules.Spacing) {
		steps[s.Staging[0]] = 0
		s.Belt, s.Staging = append(s.Belt, Rider{ID: s.Staging[0]}), s.Staging[1:]
	}
	for i := 0; i < len(s.Belt) && s.Status == Playing; i++ {
		r := &s.Belt[i]
		steps[r.ID]++
		r.Pos = float64(steps[r.ID]) * rules.Speed / float64(rules.TickRate)
		for ; r.Next < len(track.Stations) && track.Stations[r.Next].At <= r.Pos && s.Ammo[r.ID] > 0 && s.Status == Playing; r.Next++ {
			for shot := 0; shot < rules.Burst && track.Stations[r.Next].Fires && s.Ammo[r.ID] > 0; shot++ {
				naiveShot(config, track.StationLine(track.Stations[r.Next]), s, r.ID, colors[r.ID])
			}
		}
		switch slot := slices.Index(s.Bench, ""); {
		case s.Ammo[r.ID] == 0:
		case r.Pos < track.Length || s.Status == Won:
			continue
		case slot < 0:
			s.Status, s.Held = Lost, Slot(r.ID)
		default:
			s.Bench[slot] = Slot(r.ID)
			s.BenchPeak = max(s.BenchPeak, len(s.Bench)-count(s.Bench, ""))
		}
		s.Belt = slices.Delete(s.Belt, i, i+1)
		i--
	}
}

func naiveShot(config Config, line []int, s *State, id, color string) {
	for _, cell := range line {
		if s.Hits[cell] == 0 {
			continue
		}
		cube := config.Cells[slices.IndexFunc(config.Cells, func(c Cell) bool { return c.Y*config.Width+c.X == cell })]
		if cube.Color == color {
			s.Hits[cell]--
			s.Ammo[id]--
			s.Shots++
			if slices.Max(s.Hits) == 0 {
				s.Status = Won
			}
		}
		if cube.Color == color || config.LineOfFire != FirstMatch {
			return
		}
	}
}

func TestStepsAreThoseOfTheNaiveRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config, steps := anyConfig(t), map[string]int{}
		s := mustNew(t, config)
		for range 12 {
			if choices := s.Available(); len(choices) > 0 {
				s.Launch(rapid.SampledFrom(choices).Draw(t, "choice").ID)
			}
			want, n := s.State(), rapid.IntRange(1, 60).Draw(t, "steps")
			for i := 0; i < n && want.Status == Playing; i++ {
				naiveStep(config, s.track, &want, steps)
			}
			s.run(int64(n))
			wantJSON(t, s.State(), jsonOf(want))
		}
	})
}

func TestFollowingTheHintNeverLoses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := mustNew(t, anyConfig(t))
		for range 40 {
			before := jsonOf(s.State())
			hint, found := s.Hint()
			wantJSON(t, s.State(), before)
			refused := found && !s.Launch(hint.ID).Valid
			if refused {
				t.Fatalf("the hint %+v is refused", hint)
			}
			must(s.Advance(rapid.Float64Range(0, 1).Draw(t, "pause")))(t)
			if s.Status() == Lost {
				t.Fatalf("lost after %s", before)
			}
		}
	})
}

// naivePeak tries every launch from every position. It is nil if none wins.
func naivePeak(s *Sort, seen map[string]bool) (least *int) {
	state := s.State()
	state.Tick, state.Launches = 0, 0
	slices.Sort(state.Bench)
	key := jsonOf(state)
	if state.Status == Won {
		return &state.BenchPeak
	} else if seen[key] {
		return nil
	}
	seen[key] = true
	for _, choice := range s.Available() {
		next := s.Clone()
		if result := next.Launch(choice.ID); result.Valid {
			next.Settle()
			if peak := naivePeak(next, seen); peak != nil && (least == nil || *peak < *least) {
				least = peak
			}
		}
	}
	return least
}

func TestTheSolverAgreesWithTryingEverything(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := anyConfig(t)
		checkSolved(t, config, naivePeak(mustNew(t, config), map[string]bool{}))
	})
}
